"""What is asked about streaks in a shoe. Light: checked without loading numpy."""

from pydantic import BaseModel, ConfigDict, Field

from simulation.baccarat.margin import Confidence
from simulation.baccarat.rules import Side
from simulation.baccarat.shoe import MOST_SIMULATED_DECKS, ShoeStudy

LONGEST_RUN_ASKED = 200
MOST_HANDS_A_SHOE = 200


class RunSeen(BaseModel):
    """So many wins in a row for one side, ties ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    length: int = Field(default=12, ge=1, le=LONGEST_RUN_ASKED)
    side: Side = Side.BANKER


class StreakQuestion(RunSeen):
    decks: int = Field(default=8, ge=1, le=MOST_SIMULATED_DECKS)
    hands: int | None = Field(default=None, ge=1, le=MOST_HANDS_A_SHOE)
    """In a shoe, ties included. By default ten for each deck."""


class StreakSettings(ShoeStudy, RunSeen):
    confidence: Confidence = 0.95
