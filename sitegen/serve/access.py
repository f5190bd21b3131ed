"""Decide which requests the preview server may answer, by where they come from."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from werkzeug import Request


def names_this_machine(request: Request, host: str) -> bool:
    """Say whether the Host header is localhost, `host` or an IP address.

    Any other name may belong to a web site that has pointed its domain at this machine.
    """
    try:
        name = urlsplit(f"//{request.headers.get('Host', 'localhost')}").hostname
        return name in ("localhost", host) or bool(ip_address(name or ""))
    except ValueError:
        return False


def is_from_this_machine(request: Request) -> bool:
    """Say whether a request comes from this machine, and was not forwarded by a proxy on it."""
    if "Forwarded" in request.headers or "X-Forwarded-For" in request.headers:
        return False
    connection = request.environ.get("werkzeug.socket")
    address = request.remote_addr or "0.0.0.0"
    return ip_address(address).is_loopback or bool(
        connection and connection.getsockname()[0] == address
    )
