"""The entry point: finds the command, and turns known failures into one message."""

import io
import keyword
import pkgutil
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from simulation.errors import InputError
from tracker.cli import commands
from tracker.errors import StorageError


class Refusal(click.ClickException):
    exit_code = 2


class Commands(click.Group):
    """Imports a command's module only when it is asked for, so that start-up stays quick."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        modules = pkgutil.iter_modules(commands.__path__)
        return sorted(module.name.rstrip("_").replace("_", "-") for module in modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = cmd_name.replace("-", "_") + ("_" if keyword.iskeyword(cmd_name) else "")
        command: click.Command = import_module(f"{commands.__name__}.{module}").command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (InputError, StorageError) as error:
            raise Refusal(str(error)) from None


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option(
    "--db",
    type=click.Path(dir_okay=False, path_type=Path),
    envvar="ROLLBOOK_DB",
    help="The database file. Default: ROLLBOOK_DB, else a file in your data folder.",
)
@click.version_option(package_name="rollbook")
def rollbook(db: Path | None) -> None:
    """Record dice rolls and baccarat shoes, and get a true answer about them."""


def main() -> None:
    # Output piped on Windows has a legacy encoding, which lacks signs such as the true minus.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    rollbook(prog_name="rollbook")
