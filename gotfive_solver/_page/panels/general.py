"""Panels for any device: a new game, the seats, the rules."""

from __future__ import annotations

from gotfive_solver._design.difficulty import DIFFICULTY_NAMES
from gotfive_solver._page.alerts import alerts
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.panels.query import Query, Values
from gotfive_solver._present.how_to_play import how_to_play
from gotfive_solver._table.mode import Mode


def home(seen: DeviceView, query: Query) -> Values:
    return {} if seen.may_replace_game else None


def new(seen: DeviceView, query: Query) -> Values:
    if query.text("mode") not in seen.modes or not seen.may_replace_game:
        return None
    mode = Mode(query.text("mode"))
    return {"template": f"new/{mode}", "mode": mode, "difficulties": DIFFICULTY_NAMES}


def seats(seen: DeviceView, query: Query) -> Values:
    addresses = range(len(seen.invitations))
    chosen = query.number("address")
    return {"address": chosen if chosen in addresses else 0} if seen.has_seats else None


def move(seen: DeviceView, query: Query) -> Values:
    return {} if seen.move_key else None


def rules(seen: DeviceView, query: Query) -> Values:
    view = seen.view
    return {"rules": how_to_play(view.rules, view.deck) if view else how_to_play()}


def news(seen: DeviceView, query: Query) -> Values:
    return {} if alerts(seen, "en") else None
