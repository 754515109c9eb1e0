"""The `serve` command: starts the web server, and prints the links that open the page."""

import io
import sys
from contextlib import closing, suppress
from typing import Annotated

import typer

from gotfive_solver._cli import context
from gotfive_solver._cli.options import (
    DeckFile,
    HouseRules,
    flag,
    number_option,
    text_option,
)
from gotfive_solver._cli.output import ClosedPipe, Status
from gotfive_solver._cli.screen import Screen
from gotfive_solver._cli.signals import on_termination
from gotfive_solver._text.message import tr

_FILE = typer.Argument(
    metavar="FILE",
    help=tr(
        "The file in which the game is saved. If it exists, that game is resumed. Without FILE, "
        "`serve` starts a new file. But if it saved a game in this folder in the last 12 hours, "
        "it resumes that game."
    ),
)
_HOST = text_option(
    "--host",
    "ADDRESS",
    tr(
        "The network address to listen on. Without this option or --lan, only this computer "
        "can connect."
    ),
)
_PORT = number_option(
    "--port", tr("The port to listen on. Give 0 to use any free port."), 0, 65_535
)
_LAN = flag(
    "--lan", tr("Let phones on the local network join, and show a QR code for them to scan.")
)


def command(
    file: Annotated[str | None, _FILE] = None,
    host: Annotated[str | None, _HOST] = None,
    port: Annotated[int, _PORT] = 8555,
    lan: Annotated[bool, _LAN] = False,
    deck: DeckFile = None,
    rules: HouseRules = None,
) -> Status:
    # Imported here, so that listing the commands doesn't load a web server.
    from gotfive_solver._server import network
    from gotfive_solver._server.app import Site
    from gotfive_solver._server.host import ServerHost
    from gotfive_solver._server.resuming import tonights_store

    screen, messages = context.screen(), context.screen(stderr=True)

    def tell(line: str) -> None:
        # The game matters more than a terminal that has gone.
        with suppress(OSError, ClosedPipe):
            messages.line(line)

    tiles = context.deck_in(deck)
    house_rules = context.rules_in(rules, deck=tiles)
    host = host or (network.EVERY_ADDRESS if lan else network.LOOPBACK)
    with network.listen(host, port) as listener, closing(tonights_store(file)) as store:
        addresses = network.lan_addresses(listener)
        page = ServerHost(store, tiles, addresses, tell, house_rules, context.puzzle_log()).page
        saving = tr("Saving to {path}", path=store.path)
        screen.line(tr("Resuming {path}", path=store.path) if page.game else saving)
        if page.game and rules:
            screen.say(tr("That game keeps its own rules; --rule is for the next."), "yellow")
        if addresses:
            _show_invitation(screen, [f"{at}/#{page.seating.invite_key}" for at in addresses])
        elif lan:
            screen.say(tr("No local network was found, so phones can't join."), "yellow")
        link = f"{network.local_address(listener)}/#{page.seating.host_key}"
        screen.line(tr("The host's link, for this computer: {link}", link=link))
        screen.say(tr("Ctrl-C stops the server; the same command carries on."), "dim")
        site = Site(page, screen.language, network.host_names(host))
        server = network.server_for(site.app, site.stop_waiting)
        with on_termination(server.stop):
            try:
                network.run(server, listener)
            finally:
                unsaved = page.close()
    if unsaved:
        tell(tr("NOT SAVED: {cause}", cause=unsaved))
    return Status.INVALID if unsaved else Status.DONE


def _show_invitation(screen: Screen, links: list[str]) -> None:
    import segno

    segno.make(links[0]).terminal(code := io.StringIO(), compact=True)
    if "▀".encode(sys.stdout.encoding, "ignore"):
        for line in code.getvalue().splitlines():
            screen.line(screen.styled(line, "bright_white on black"))
    else:
        screen.say(tr("This terminal can't draw the QR code; the host's page shows it."))
    for link in links:
        screen.line(tr("For the phones: {link}", link=link))
    screen.say(tr("This is plain HTTP: use it only on a network that you trust."), "yellow")
