import click

from tracker.cli.database import open_database
from tracker.cli.serving import Serving, run_server, serving_options


@click.command("serve")
@serving_options(default_port=8246)
def command(serving: Serving) -> None:
    """Run the app, and print the link that pairs a browser."""
    with open_database() as db:
        run_server(db, serving)
