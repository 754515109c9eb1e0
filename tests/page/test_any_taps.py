"""Players who tap whatever is on their screens."""

import json
import re
from html import unescape
from random import Random

import pytest

from gotfive_solver import load_game, parse_game
from tests.files import case
from tests.serving import Alone, assert_plain

_BUTTON = re.compile(r"""<button[^>]* data-(?:do='([^']*)'|open="([^"]*)"|tile="(\d+)")""")
_FORM = re.compile(r"<form[^>]* data-do='([^']*)'(.*?)</form>", re.S)
_ENDS_THE_GAME = re.compile('"(new|rematch|free)"|^(new|home)')


def _tap(player, shown, choices):
    """A button, or a form with any tiles. Returns what is then in front of the player."""
    html = shown["html"]
    if (forms := _FORM.findall(html)) and choices.random() < 0.5:
        sent, fields = choices.choice(forms)
        action, rows = json.loads(sent), {}
        for name, value in re.findall(r'name="(tiles\.\d+)" value="(\d+)"', fields):
            rows.setdefault(name, []).append(value)
        action.get("event", action).update(tiles=[choices.choice(row) for row in rows.values()])
        if 'name="correct"' in fields:
            action["event"]["correct"] = "no"
        action["name"] = choices.choice(["Ana", "Zoé", " "])
        return player.attempt(seen=shown, **action)
    buttons = [b for b in _BUTTON.findall(html) if not _ENDS_THE_GAME.search(b[0] or b[1])]
    keys, others = [b for b in buttons if b[2]], [b for b in buttons if not b[2]]
    if not buttons:
        return {}
    action, panel, tile = choices.choice(keys if keys and choices.random() < 0.3 else others)
    if panel:
        return player.get(f"panel/{unescape(panel)}")
    tool = {"do": choices.choice(["draw", "cross"]), "tile": tile}
    return player.attempt(seen=shown, **(json.loads(action) if action else tool))


def _tap_around(players, seed, taps):
    choices, panels, kinds = Random(seed), {}, set()
    for _ in range(taps):
        player = choices.choice(players)
        reply = _tap(player, panels.pop(player, None) or player.state, choices)
        assert "That failed" not in reply.get("error", "")
        assert_plain(
            reply.get("state", reply).get("html", ""), reply.get("said"), reply.get("error")
        )
        kinds.update(reply)
        if "html" in reply:
            panels[player] = reply
    assert {"html", "state"} <= kinds


@pytest.mark.parametrize("name", ["mid-game", "slip", "solved", "small-deck"])
def test_alone_nothing_fails_and_the_saved_game_is_the_game(name):
    player = Alone(parse_game(case(name)), "solo")
    _tap_around([player], seed=0, taps=150)
    assert parse_game(player.page.store.text) == player.page.game


def test_at_a_shared_table_nothing_fails_and_the_saved_game_is_the_game(table):
    _tap_around(list(table.start()), seed=0, taps=200)
    assert (load_game(table.path), table.told) == (table.page.game, [])
