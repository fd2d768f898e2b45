"""Refusing an option that would otherwise be ignored in silence."""

from collections.abc import Iterable

import click
from click.core import ParameterSource

from simulation.errors import InputError


def refuse_given(names: Iterable[str], because: str) -> None:
    for name in names:
        if click.get_current_context().get_parameter_source(name) is not ParameterSource.DEFAULT:
            raise InputError(f"--{name.replace('_', '-')} {because}.")
