"""Opening the server's socket, running uvicorn, and finding the addresses that phones can use."""

from __future__ import annotations

import asyncio
import errno
import ipaddress
import logging
import socket
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import ifaddr
import uvicorn
from starlette.applications import Starlette

from gotfive_solver._errors import InvalidInput
from gotfive_solver._text.message import tr
from gotfive_solver._text.system import system_error

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"
_MOST_CONNECTIONS = 500
_LINUX_ROUTES = Path("/proc/net/route")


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
    """The URLs at which other devices can reach the server, the likeliest first.

    The adapter with the default route comes first, since a virtual adapter has no such route.
    """
    host, port = listener.getsockname()[:2]
    hosts = [host]
    if host == EVERY_ADDRESS:
        route = default_route()
        found = sorted(
            (not {adapter.name, ip.ip} & route, _unlikeliness(ip.ip), ip.ip)
            for adapter in ifaddr.get_adapters()
            for ip in adapter.ips
            if isinstance(ip.ip, str)
        )
        hosts = [ip for *_, ip in found]
    addresses = [ipaddress.ip_address(host) for host in dict.fromkeys(hosts)]
    usable = (a for a in addresses if not (a.is_loopback or a.is_link_local or a.is_unspecified))
    return [_origin(str(address), port) for address in usable]


def _unlikeliness(address: str) -> tuple[bool, bool]:
    """A sort key that puts the usual addresses of a home network first."""
    return not address.startswith("192.168."), not address.startswith("10.")


def default_route() -> set[str]:
    """The words in the routing table's default row, which include its adapter's name or address."""
    rows = (line.split() for line in _routing_table().splitlines())
    for row in rows:
        # As macOS and Windows print it; Linux has the destination and the mask in hexadecimal.
        if row[:1] in (["default"], ["0.0.0.0"]) or row[1:8:6] == ["00000000"] * 2:
            return set(row)
    return set()


def _routing_table() -> str:
    with suppress(OSError):
        return _LINUX_ROUTES.read_text(encoding="utf-8")
    with suppress(OSError, subprocess.SubprocessError):
        listing = subprocess.run(["netstat", "-rn"], capture_output=True, timeout=3)
        return listing.stdout.decode(errors="replace")
    return ""


def host_names(host: str) -> set[str]:
    own = socket.gethostname().lower()
    return {"localhost", host.lower(), own, f"{own}.local"}


class Server(uvicorn.Server):
    """Uvicorn's server, which calls `on_stop` as it begins to shut down."""

    on_stop: Callable[[], None]

    def stop(self, number: int, frame: object) -> None:
        """A signal handler that only asks the server to exit.

        Uvicorn raises a signal again once it has stopped, and a terminal may send a second. With
        this handler, neither interrupts the last attempt to save the game.
        """
        self.should_exit = True

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self.on_stop()
        await super().shutdown(sockets)


def server_for(app: Starlette, on_stop: Callable[[], None]) -> Server:
    """Nothing is logged, since a request's path may name a tile."""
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
    server = Server(config)
    server.on_stop = on_stop
    return server


def run(server: uvicorn.Server, listener: socket.socket) -> None:
    # Accepted sockets inherit this. Without it, each answer waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # Windows' default loop stops listening for good if one phone drops while it is connecting.
    runner = asyncio.Runner(loop_factory=asyncio.SelectorEventLoop)
    logging.getLogger("asyncio").setLevel(logging.CRITICAL)  # It prints a traceback for each drop.
    with suppress(KeyboardInterrupt), runner:
        runner.run(server.serve([listener]))
