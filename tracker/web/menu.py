"""The navigation. A module in `routes` lists its pages in a `MENU` of its own."""

from dataclasses import dataclass
from typing import Literal

Section = Literal["review", "tools", "more"]


@dataclass(frozen=True)
class MenuItem:
    section: Section
    # Pages of one group stand together, under this heading, on the section's front page.
    group: str
    order: int
    endpoint: str
    label: str
    blurb: str = ""
