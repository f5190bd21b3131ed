"""Werkzeug's server, quiet, and with errors that a curator can act on."""

import errno
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from werkzeug import Request, Response
from werkzeug.serving import WSGIRequestHandler, make_server, select_address_family

from sitegen.errors import Problem, SiteError


class _Handler(WSGIRequestHandler):
    disable_nagle_algorithm = True  # It would hold back each reply's body for 40 ms.

    def log(self, type: str, message: str, *args: Any) -> None:
        """The terminal is for builds."""


@contextmanager
def serving(host: str, port: int, respond: Callable[[Request], Response]) -> Iterator[int]:
    """Answer requests in other threads until the block ends. Gives the port."""
    try:  # Werkzeug would print its own advice and exit.
        listener = socket.create_server((host, port), family=select_address_family(host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = Problem("", f"Port {port} is in use", "Choose another with --port")
        else:
            problem = Problem(
                "", f"Cannot serve on {host}:{port}: {error}", "Check --host and --port"
            )
        raise SiteError(problem) from None
    with listener:
        application = Request.application(respond)
        server = make_server(
            host, port, application, threaded=True, request_handler=_Handler, fd=listener.fileno()
        )
        threading.Thread(target=server.serve_forever, args=[0.1], daemon=True).start()
        try:
            yield listener.getsockname()[1]
        finally:
            server.shutdown()
