"""Listening, and the addresses at which the table is reached."""

from __future__ import annotations

import asyncio
import errno
import ipaddress
import socket
from collections.abc import Callable

import ifaddr
import uvicorn
from starlette.applications import Starlette

from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import tr
from gotfive_solver._text.system import system_error

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
_MOST_CONNECTIONS = 500


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family)
    except (OSError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            message = tr("port {port} is in use; choose another with --port", port=port)
        else:
            message = tr("can't listen on {host}: {cause}", host=host, cause=system_error(error))
        raise InvalidInput(message) from None


def _origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def local_address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ipaddress.ip_address(host).is_unspecified:
        host = "::1" if ":" in host else LOOPBACK
    return _origin(host, port)


def lan_addresses(listener: socket.socket) -> list[str]:
    """The likeliest to be the home network's first; none on loopback."""
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if host == EVERY_ADDRESS:
        found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        hosts = [ip for ip in found if isinstance(ip, str)]
    addresses = [ipaddress.ip_address(host) for host in hosts]
    usable = [str(a) for a in addresses if not (a.is_loopback or a.is_link_local)]
    usable.sort(key=lambda host: (not host.startswith("192.168."), not host.startswith("10.")))
    return [_origin(host, port) for host in usable if host != "::"]


def host_names(host: str) -> set[str]:
    own = socket.gethostname().lower()
    return {"localhost", host.lower(), own, f"{own}.local"}


class _Server(uvicorn.Server):
    on_stop: Callable[[], None]

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.on_stop()
        await super().shutdown(sockets)


def run(app: Starlette, listener: socket.socket, on_stop: Callable[[], None]) -> None:
    """Until Ctrl-C. Nothing is logged, since a request's path may name a tile."""
    config = uvicorn.Config(
        app,
        log_level="critical",
        access_log=False,
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        date_header=False,
        limit_concurrency=_MOST_CONNECTIONS,
        timeout_keep_alive=30,
        timeout_graceful_shutdown=3,
    )
    server = _Server(config)
    server.on_stop = on_stop
    # Accepted sockets inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    asyncio.run(server.serve([listener]))
