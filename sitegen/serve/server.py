"""Serve the output as GitHub Pages would, adding the reload script and any error on the way out."""

import errno
import mimetypes
import os
import sys
import threading
from html import escape
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, urlsplit
from uuid import uuid4

from sitegen.errors import Problem, SiteError

_OURS = "/__sitegen__/"
_BANNER = (
    '<pre id="sitegen-error" role="alert" style="position:fixed;inset:auto 0 0;z-index:9999;'
    "margin:0;padding:1rem;max-height:50vh;overflow:auto;white-space:pre-wrap;font:14px monospace;"
    'color:#fff;background:#8c1d18">The build failed. This is the last good site.\n\n{}</pre>'
)
_TYPES = mimetypes.MimeTypes()  # Python's own table: the system's may be wrong


class Preview(NamedTuple):
    output: Path | None = None
    base_path: str = "/"
    error: str = ""


class Server(ThreadingHTTPServer):
    allow_reuse_address = os.name != "nt"  # on Windows it would take a port that is in use

    def __init__(self, host: str, port: int, live: bool) -> None:
        try:
            super().__init__((host, port), _Handler)
        except OSError as error:
            busy = error.errno == errno.EADDRINUSE
            cause = f"Port {port} is in use" if busy else f"Cannot serve on {host}:{port}: {error}"
            raise SiteError(Problem("", cause, "Choose another with --port")) from None
        self.host, self.live = host, live
        self.preview, self.version = Preview(), ""
        self.changed = threading.Condition()

    @property
    def url(self) -> str:
        return f"http://{self.host}:{self.server_port}{quote(self.preview.base_path)}"

    def show(self, preview: Preview) -> None:
        with self.changed:
            self.preview, self.version = preview, uuid4().hex
            self.changed.notify_all()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), OSError):  # the browser, or the page, went away
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Server

    def do_GET(self) -> None:
        # The version first: if the site changes after this, the page reloads.
        self._version, self._preview = self.server.version, self.server.preview
        address, _, query = self.path.partition("?")
        path, base = unquote(address), self._preview.base_path
        if not self._host_is_ours():
            self.send_error(HTTPStatus.FORBIDDEN)
        elif self.server.live and path == f"{_OURS}reload.js":
            self._send_file(Path(__file__).with_name("reload.js"))
        elif self.server.live and path == f"{_OURS}events":
            self._send_event_after(query)
        elif file := self._find(path + "index.html" if path.endswith("/") else path):
            self._send_file(file)
        elif path == "/" != base:
            self._redirect(base)
        elif self._find(f"{path}/index.html"):
            self._redirect(f"{path}/", query)
        elif file := self._find(f"{base}404.html"):
            self._send_file(file, HTTPStatus.NOT_FOUND)
        else:
            page = b"<!doctype html><title>No site yet</title><body></body>"
            self._send(HTTPStatus.NOT_FOUND, "text/html", page)

    do_HEAD = do_GET  # noqa: N815

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal is for builds."""

    def _host_is_ours(self) -> bool:
        """Refuse a web page that has pointed its own domain at this machine."""
        try:
            host = urlsplit(f"//{self.headers.get('Host', 'localhost')}").hostname
            return host in ("localhost", self.server.host) or bool(ip_address(host or ""))
        except ValueError:
            return False

    def _find(self, path: str) -> Path | None:
        output, base = self._preview.output, self._preview.base_path
        if not output or not path.startswith(base) or "/." in path or "\\" in path:
            return None
        try:
            file = (output / path.removeprefix(base)).resolve()
            return file if file.is_relative_to(output) and file.is_file() else None
        except (OSError, ValueError):
            return None

    def _send_file(self, file: Path, status: HTTPStatus = HTTPStatus.OK) -> None:
        kind = _TYPES.guess_type(file.name)[0] or "application/octet-stream"
        self._send(status, kind, file.read_bytes())

    def _send(self, status: HTTPStatus, kind: str, body: bytes) -> None:
        if kind == "text/html" and self.server.live:
            extra = _BANNER.format(escape(self._preview.error)) if self._preview.error else ""
            extra += f'<script src="{_OURS}reload.js?{self._version}"></script>'
            end = body.rfind(b"</body>") if b"</body>" in body else len(body)
            body = body[:end] + extra.encode("ascii", "xmlcharrefreplace") + body[end:]
        self._send_headers(status, {"Content-Type": kind, "Content-Length": str(len(body))})
        if self.command == "GET":
            self.wfile.write(body)

    def _send_event_after(self, version: str) -> None:
        self._send_headers(HTTPStatus.OK, {"Content-Type": "text/event-stream"})
        while True:
            with self.server.changed:
                if self.server.changed.wait_for(lambda: self.server.version != version, 15):
                    break
            self.wfile.write(b":\n\n")  # fails once the page has closed, which ends this thread
        self.wfile.write(b"data: changed\n\n")

    def _redirect(self, path: str, query: str = "") -> None:
        location = quote(path) + (f"?{query}" if query else "")
        self._send_headers(HTTPStatus.FOUND, {"Location": location, "Content-Length": "0"})

    def _send_headers(self, status: HTTPStatus, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in (headers | {"Cache-Control": "no-cache"}).items():
            self.send_header(name, value)
        self.end_headers()
