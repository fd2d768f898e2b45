"""The production server."""

import errno
import logging
import ssl
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from socket import create_server, socket
from threading import Thread
from typing import Any

from cheroot import wsgi
from cheroot.server import HTTPConnection
from cheroot.ssl.builtin import BuiltinSSLAdapter
from flask import Flask

from simulation.errors import InputError

_THREADS = 32
_LOOK_EVERY_SECONDS = 0.1
_LARGEST_HEADERS = 256 * 1024


class _LateHandshake(BuiltinSSLAdapter):
    """cheroot shakes hands on its one accepting thread, where a silent client stalls everyone."""

    def wrap(self, sock: socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        wrapped = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return wrapped, {"wsgi.url_scheme": "https", "HTTPS": "on"}


class _Connection(HTTPConnection):
    def communicate(self) -> Any:
        if isinstance(self.socket, ssl.SSLSocket) and self.socket.version() is None:
            try:
                self.socket.do_handshake()
            except OSError as error:
                logging.getLogger(__name__).debug("No TLS handshake: %s", error)
                return False
        return super().communicate()  # type: ignore[no-untyped-call]  # cheroot's stub is bare


def require_free_port(host: str, port: int) -> None:
    try:
        create_server((host, port)).close()
    except OSError as error:
        raise InputError(_why_not_listening(port, error)) from None


@contextmanager
def listening(
    app: Flask, host: str, port: int, tls: tuple[Path, Path] | None = None
) -> Iterator[wsgi.Server]:
    """Bind the port. `tls` is the certificate and its key. It serves nothing yet."""
    server = wsgi.Server(
        (host, port), app, numthreads=_THREADS, request_queue_size=128, server_name="Rollbook"
    )
    server.ConnectionClass = _Connection
    server.max_request_header_size = _LARGEST_HEADERS
    server.keep_alive_conn_limit = 100
    if tls:
        server.ssl_adapter = _tls_adapter(*tls)
    try:
        server.prepare()
    except OSError as error:
        raise InputError(_why_not_listening(port, error)) from None
    try:
        yield server
    finally:
        server.stop()


def serve_until(server: wsgi.Server, asked_to_stop: Callable[[], bool]) -> None:
    with ThreadPoolExecutor(1, "server") as pool:
        serving = pool.submit(server.serve)
        try:
            while not (asked_to_stop() or serving.done()):
                time.sleep(_LOOK_EVERY_SECONDS)
        finally:
            server.stop()
        serving.result()


@contextmanager
def in_background(listener: AbstractContextManager[wsgi.Server]) -> Iterator[int]:
    """Serve on another thread, and give the port."""
    with listener as server:
        Thread(target=server.serve, name="second-server", daemon=True).start()
        yield int(server.bind_addr[1])


def _tls_adapter(certificate: Path, key: Path) -> BuiltinSSLAdapter:
    try:
        return _LateHandshake(str(certificate), str(key))
    except OSError as error:
        raise InputError(
            f"{certificate} and {key} are not a PEM certificate and its key ({error})."
        ) from None


def _why_not_listening(port: int, error: OSError) -> str:
    if error.errno == errno.EADDRINUSE:
        return (
            f"Port {port} is already in use, perhaps by another Rollbook. "
            "Stop that, or choose another with --port."
        )
    return f"Cannot listen on port {port}: {error.strerror or error}. Choose another with --port."
