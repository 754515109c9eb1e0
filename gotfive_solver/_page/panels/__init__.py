"""Panels: the dialogs that open over the page, such as a clue's form or the advice.

A function for each panel returns its template's values. It returns None if the panel no longer
applies, and the page then closes it.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from gotfive_solver._design.difficulty import DIFFICULTY_NAMES
from gotfive_solver._game.view import View
from gotfive_solver._page import screens
from gotfive_solver._page.alerts import alerts
from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.host import Host
from gotfive_solver._page.panels import advising, entering, mending
from gotfive_solver._page.panels.query import Query, Values
from gotfive_solver._page.staleness import panel_rests_on
from gotfive_solver._present.technique_lessons import technique_lesson
from gotfive_solver._table.mode import Mode
from gotfive_solver._text.message import Language, tr

Maker: TypeAlias = Callable[[DeviceView, Board, Query], Values]


_SET_UP = ("setup", "players", "swap", "centre", "colours")


def _as_it_is(*_: object) -> Values:
    return {}


_BEFORE_PLAY_TOO: dict[str, Maker] = {
    **dict.fromkeys(("options", "download", "house", *_SET_UP), _as_it_is),
    "rack": mending.rack,
}
_IN_PLAY: dict[str, Maker] = {
    "log": _as_it_is,
    "racks": _as_it_is,
    "first_check": _as_it_is,
    "clue": entering.clue,
    "key": entering.key,
    "pad": entering.pad,
    "pool": entering.pool,
    "turn": entering.turn,
    "guess": entering.guess,
    "tile": mending.tile,
    "event": mending.event,
    "mend": mending.mend,
    "steps": advising.steps,
    "hint": advising.hint,
    "sheet": advising.sheet,
    "advice": advising.advice,
    "review": advising.review,
    "retry": advising.retry,
    "real": mending.real,
}


def panel(
    name: str, asked: Mapping[str, str], host: Host, seen: DeviceView, language: Language
) -> dict[str, Any]:
    query, values = Query(asked), None
    if (make := (_BEFORE_PLAY_TOO | _IN_PLAY).get(name)) is None:
        values = _for_any_device(name, query, host, seen)
    elif seen.board and _applies(name, seen):
        if _has_moved_on(name, asked, seen.earlier, seen.board.view):
            return {"said": language.say(tr("That has just been changed, so look again."))}
        values = make(seen, seen.board, query)
    if values is None:
        return {}
    template = f"panels/{values.get('template', name)}"
    return screens.fragment(template, host, seen, language, **{"query": query, **values})


def _for_any_device(name: str, query: Query, host: Host, seen: DeviceView) -> Values:
    match name:
        case "menu" | "legend" | "rules" | "home":
            return {}
        case "technique" if (topic := query.text("name")) in ("counting", "supposing"):
            return {"lesson": technique_lesson("counting" if topic == "counting" else "supposing")}
        case "open" | "calendar" if seen.may_replace_game:
            return {}
        case "new" if seen.may_replace_game and (mode := query.text("mode")) in seen.modes:
            return {"template": f"new/{mode}", "mode": Mode(mode), "difficulties": DIFFICULTY_NAMES}
        case "seats" if seen.has_seats:
            chosen = query.number("address")
            return {"address": chosen if chosen in range(len(seen.invitations)) else 0}
        case "move" if seen.move_key:
            return {}
        case "alerts" if alerts(seen, "en"):
            return {}
    return host.panel(name, query.asked, seen)


def _applies(name: str, seen: DeviceView) -> bool:
    """Whether a panel may open on this screen. Practice games and puzzles can't be corrected."""
    if name in (*_SET_UP, "rack", "pad", "pool", "turn", "event"):
        return seen.may_mend and (name in _BEFORE_PLAY_TOO or seen.screen != "setup")
    if name == "house":
        return seen.may_change_rules
    if name in ("review", "retry"):
        return seen.screen == "over"
    return name in _BEFORE_PLAY_TOO or seen.screen != "setup"


def _has_moved_on(name: str, asked: Mapping[str, str], then: View | None, now: View) -> bool:
    rests_on = panel_rests_on(name, asked, now)
    return rests_on != (panel_rests_on(name, asked, then) if then else [])
