"""A field that takes one of a few words."""

from collections.abc import Iterable
from typing import TypeVar

from simulation.errors import InputError
from tracker.web.forms import optional

Choice = TypeVar("Choice")


def chosen(name: str, choices: Iterable[Choice]) -> Choice | None:
    """The choice that the request spells out, or None if the field is blank."""
    by_word = {str(choice): choice for choice in choices}

    def parse(text: str) -> Choice:
        if text not in by_word:
            raise InputError(f"{text[:40]!r} is not one of {', '.join(by_word)}.")
        return by_word[text]

    return optional(name, parse)
