"""What to simulate for a hot window. Light: a request is checked without loading numpy."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from simulation.streaks.checks import MOST_TRIALS

# Work is counted in random draws, one to a success; a core makes over 10^8 a second.
_MOST_DRAWS_A_REPEAT = 50_000_000
_MOST_DRAWS = 10**11
_USUAL_DRAWS = 600_000_000
_USUAL_REPEATS = 1_000_000
_MOST_HITS = 1_000_000


class WindowSimulation(BaseModel):
    """`repeats` is how many times all the trials are played. Default: a few seconds' worth."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    hits: int = Field(ge=1, le=_MOST_HITS)
    window: int = Field(ge=1, le=MOST_TRIALS)
    trials: int = Field(ge=0, le=MOST_TRIALS)
    p: float = Field(ge=0, le=1)
    repeats: int | None = Field(default=None, ge=1, le=MOST_TRIALS)

    @property
    def draws_a_repeat(self) -> int:
        return 1 + int(self.trials * self.p)

    @property
    def planned_repeats(self) -> int:
        usual = min(_USUAL_REPEATS, _USUAL_DRAWS // self.draws_a_repeat)
        return self.repeats or int(float(f"{usual:.1g}"))

    @model_validator(mode="after")
    def _within_reach(self) -> Self:
        if self.draws_a_repeat > _MOST_DRAWS_A_REPEAT:
            raise ValueError(
                f"these trials hold over {_MOST_DRAWS_A_REPEAT:,} successes, too many to simulate. "
                "Use the automatic method."
            )
        most = _MOST_DRAWS // self.draws_a_repeat
        if self.planned_repeats > most:
            raise ValueError(f"that would take too long. Ask for at most {most:,} repeats.")
        return self
