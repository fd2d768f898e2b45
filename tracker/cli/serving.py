"""What `serve` and `demo` share: their options, the printed links, and a clean stop."""

import io
import signal
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import click

from simulation.errors import InputError
from tracker.cli.option_groups import Decorator, option_group
from tracker.cli.output import say

if TYPE_CHECKING:
    from tracker.store.database import Database

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@dataclass(frozen=True)
class Serving:
    lan: bool
    port: int
    cert: Path | None
    key: Path | None

    def __post_init__(self) -> None:
        if bool(self.cert) != bool(self.key):
            raise InputError("--cert and --key go together: give both, or neither.")


def serving_options(default_port: int) -> Decorator:
    return option_group(
        "serving",
        Serving,
        click.option("--lan", is_flag=True, help="Let phones on your network connect."),
        click.option(
            "--port",
            type=click.IntRange(0, 65535),
            default=default_port,
            show_default=True,
            help="0 takes any free port.",
        ),
        click.option("--cert", type=_FILE, help="Serve HTTPS with this PEM certificate."),
        click.option("--key", type=_FILE, help="The certificate's PEM key."),
    )


def run_server(db: "Database", serving: Serving, *, demo: bool = False) -> None:
    from tracker.services.access import current_token
    from tracker.web.app import create_app
    from tracker.web.server import listen

    token = current_token(db)
    app = create_app(db, demo=demo)
    tls = (serving.cert, serving.key) if serving.cert and serving.key else None
    server = listen(app, "0.0.0.0" if serving.lan else "127.0.0.1", serving.port, tls)
    # A service manager stops the server as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with closing(app.extensions["rollbook"].jobs):
        try:
            with suppress(KeyboardInterrupt):
                say(
                    "A demo with simulated records. Nothing is kept."
                    if demo
                    else f"Database: {db.path}"
                )
                _print_links(serving, int(server.bind_addr[1]), token)
                server.serve()
        finally:
            server.stop()


def _print_links(serving: Serving, port: int, token: str) -> None:
    from tracker.web.addresses import lan_addresses

    def link(host: str) -> str:
        scheme = "https" if serving.cert else "http"
        return f"{scheme}://{host}:{port}/pair?{urlencode({'token': token})}"

    say(f"\nOn this computer, open:\n  {link('127.0.0.1')}\n")
    if not serving.lan:
        say("To record on a phone, start again with --lan.")
    elif addresses := lan_addresses():
        say("On a phone on the same network, scan the code or open:")
        for address in addresses:
            say(f"  {link(address)}")
        _print_qr_code(link(addresses[0]))
    else:
        say("This computer has no network address that a phone could reach. Is it on the Wi-Fi?")
    say("Anyone with a link can read and add to your record. Ctrl-C stops the server.")


def _print_qr_code(link: str) -> None:
    import segno

    drawing = io.StringIO()
    segno.make(link, error="L").terminal(drawing, border=2, compact=True)
    # Its own colours, since a scanner wants dark on light whatever the terminal's theme.
    for line in drawing.getvalue().splitlines():
        click.secho(line, fg="bright_white", bg="black")
