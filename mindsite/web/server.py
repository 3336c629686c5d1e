"""The web server, on loopback."""

import errno
import socket
from argparse import ArgumentParser, ArgumentTypeError
from typing import Any

import waitress
from django.conf import settings
from django.core.handlers.wsgi import WSGIHandler

from mindbase.refusals import Refusal
from mindsite.models import DEFAULT_PORT

THREADS = 8

BEHIND_PROXY: dict[str, Any] = {
    "trusted_proxy": "127.0.0.1",
    "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
}


def add_port_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_port, default=DEFAULT_PORT, help="0 takes any free one (%(default)s)"
    )


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def listen(port: int) -> socket.socket:
    """From here on a visitor is kept waiting, not turned away."""
    try:
        return socket.create_server(("127.0.0.1", port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is in use; choose another with --port, or, "
                "if the lab is already running, get a sign-in link with `mind link`."
            ) from error
        raise Refusal(f"Port {port} cannot be opened ({error.strerror}).") from error


def serve(listener: socket.socket) -> None:
    """Returns on Ctrl-C, after a moment for the requests in hand."""
    waitress.serve(
        WSGIHandler(),
        sockets=[listener],
        threads=THREADS,
        max_request_body_size=settings.MAX_UPLOAD_BYTES,
        ident="",
        **(BEHIND_PROXY if settings.PUBLIC_URL else {}),
    )
