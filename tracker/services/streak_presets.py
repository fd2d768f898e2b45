"""Ready-made window questions. A run is a window with no room for a failure."""

from dataclasses import dataclass

# Banker's share of the hands that are not ties, off the top of eight decks.
BANKER_SHARE = 0.506825


@dataclass(frozen=True)
class Preset:
    title: str
    hits: int
    window: int
    trials: int
    p: float


PRESETS = {
    "royal-flushes": Preset(
        "Six royal flushes within 5,000 hands, in 25 million", 6, 5000, 25_000_000, 1 / 40_000
    ),
    "banker-run": Preset(
        "Twelve Bankers in a row, in a shoe of 73 hands besides ties", 12, 12, 73, BANKER_SHARE
    ),
    "no-sevens": Preset("Thirty rolls in a row without a seven, in 500", 30, 30, 500, 5 / 6),
}
