"""What opens over the page at a tap. A panel that no longer applies has no HTML, and closes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from gotfive_solver._game.view import View
from gotfive_solver._page import screens
from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.host import Host
from gotfive_solver._page.panels import advising, entering, general, helping, mending
from gotfive_solver._page.panels.query import Query, Values
from gotfive_solver._page.staleness import panel_rests_on
from gotfive_solver._text.message import Language, tr

Maker: TypeAlias = Callable[[DeviceView, Board, Query], Values]


def _as_it_is(*_: object) -> Values:
    return {}


_FOR_ANYONE: dict[str, Callable[[DeviceView, Query], Values]] = {
    "home": general.home,
    "open": general.home,
    "new": general.new,
    "calendar": general.home,
    "menu": _as_it_is,
    "legend": _as_it_is,
    "seats": general.seats,
    "move": general.move,
    "rules": general.rules,
    "alerts": general.news,
}
_FOR_A_SEAT: dict[str, Maker] = {
    "options": _as_it_is,
    "download": _as_it_is,
    "setup": mending.setup,
    "players": mending.setup,
    "swap": mending.setup,
    "centre": mending.setup,
    "colours": mending.setup,
    "rack": mending.rack,
}
_IN_PLAY: dict[str, Maker] = {
    "log": _as_it_is,
    "racks": _as_it_is,
    "clue": entering.clue,
    "key": entering.key,
    "pad": entering.pad,
    "pool": entering.pool,
    "turn": entering.turn,
    "guess": entering.guess,
    "tile": mending.tile,
    "event": mending.event,
    "mend": mending.mend,
    "steps": helping.steps,
    "hint": helping.hint,
    "sheet": helping.sheet,
    "advice": advising.advice,
    "review": advising.review,
    "retry": advising.retry,
    "real": mending.real,
}


def panel(
    name: str, asked: Mapping[str, str], host: Host, seen: DeviceView, language: Language
) -> dict[str, Any]:
    query, values = Query(asked), None
    if name in _FOR_ANYONE:
        values = _FOR_ANYONE[name](seen, query)
    elif name not in _FOR_A_SEAT | _IN_PLAY:
        values = host.panel(name, asked, seen)
    elif seen.board and (name in _FOR_A_SEAT or seen.screen != "setup"):
        if _has_moved_on(name, asked, seen.earlier, seen.board.view):
            return {"said": language.say(tr("That has just been changed, so look again."))}
        values = (_FOR_A_SEAT | _IN_PLAY)[name](seen, seen.board, query)
    if values is None:
        return {}
    template = f"panels/{values.get('template', name)}"
    return screens.fragment(template, host, seen, language, **{"query": query, **values})


def _has_moved_on(name: str, asked: Mapping[str, str], then: View | None, now: View) -> bool:
    rests_on = panel_rests_on(name, asked, now)
    return rests_on != (panel_rests_on(name, asked, then) if then else [])
