"""How the Pro Test is run: its level, and which of the three tests are on."""

from typing import Self

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from simulation.errors import InputError


class ProSettings(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    level: float = 0.01  # a score of this or less passes
    pro1: bool = True
    pro2: bool = True
    pro3: bool = True

    @field_validator("level")
    @classmethod
    def _level_is_a_test(cls, level: float) -> float:
        if not 0 < level < 0.5:
            raise InputError("it must be above 0% and below 50%; the usual level is 1%.")
        return level

    @model_validator(mode="after")
    def _some_test_is_on(self) -> Self:
        if not any(self.switches):
            raise InputError("at least one of the three Pro tests must stay on.")
        return self

    @property
    def switches(self) -> tuple[bool, bool, bool]:
        return self.pro1, self.pro2, self.pro3


DEFAULT_SETTINGS = ProSettings()
