"""Follows the manual's recipe for a new kind of clue, then uses it everywhere."""

import io
import json
import sys
from collections import Counter

import jsonschema
import pytest

from gotfive_solver import (
    Contradiction,
    advise,
    check,
    dump_game,
    hands,
    hint,
    parse_game,
    possible,
    simulate,
    why,
)
from gotfive_solver._engines.cp_sat.model import constraints_of
from gotfive_solver._formats.schema import json_schema
from gotfive_solver._game.record import Clue
from gotfive_solver._rules.clue_words import CLUE_WORDS, ClueWords, describe_slot, words_for
from gotfive_solver._rules.questions import KINDS, SlotQuestion, kind_of_clue
from gotfive_solver._text.message import tr
from tests import brute
from tests.files import solo

ODD = {"type": "odd", "tile": 12, "slot": 1, "odd": True}


def add_the_kind():
    @kind_of_clue
    class Odd(SlotQuestion):
        """Is the tile in a slot odd?"""

        kind = "odd"
        answer_key = "odd"
        since_version = 2

        def picked(self, deck):
            return deck.set_of(number for number in deck.numbers if number % 2)

    @constraints_of.register
    def _odd(question: Odd, is_odd, rack):
        return [rack.keep(question.slot, lambda tile: tile.number % 2 == is_odd)]

    @words_for(Odd)
    class OddWords(ClueWords):
        verbs = ("odd", "impair")
        usage = tr("an odd clue is `odd TILE SLOT y/n`")
        name = tr("Odd")

        def prompt(self, tile):
            return tr("Is it odd?")

        def asked(self, question, colours):
            return tr(
                "odd with {tile} on {slot}",
                tile=question.tile,
                slot=describe_slot(colours, question.slot),
            )

        def answered(self, question, answer, colours):
            return tr(
                "{slot} is {tag}", slot=describe_slot(colours, question.slot), tag=self.tag(answer)
            )

        def reason(self, question, answer, cited):
            values = {
                "source": cited.source,
                "colour": cited.colour(question.slot),
                "tag": self.tag(answer),
            }
            return tr("{source} says that your {colour} tile is {tag}", **values)

        def tag(self, answer):
            return tr("odd") if answer else tr("even")


@pytest.fixture
def odd():
    add_the_kind()
    yield
    del KINDS["odd"], CLUE_WORDS["odd"]


pytestmark = pytest.mark.usefixtures("odd")


def _fitting():
    return [
        hand
        for hand in brute.all_hands(solo(colours=brute.COLOURS), "Ana")
        if hand[0] % 2 and 12 not in hand
    ]


def test_every_kind_has_its_constraint_and_its_words():
    assert KINDS.keys() == CLUE_WORDS.keys()
    assert set(KINDS.values()) <= constraints_of.registry.keys()


def test_the_file():
    saved = json.loads(dump_game(parse_game(solo(ODD))))
    assert (saved["version"], saved["events"]) == (2, [ODD | {"player": "Ana"}])
    jsonschema.validate(saved, json_schema())
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(solo(ODD | {"slot": 0}), json_schema())
    for text in ["colours gpbro\nodd 12 green yes", "type,tile,slot,odd\nodd,12,1,yes"]:
        assert list(hands(parse_game(text, colours="gpbro"), engine="count").list) == _fitting()


@pytest.mark.parametrize("engine", ["count", "cp-sat"])
def test_both_engines_and_why(engine):
    game = parse_game(solo(ODD))
    assert list(hands(game, engine=engine).list) == _fitting()
    assert why(game, 6, engine=engine).steps == (
        "Event 1 says that your green tile is odd, so your green tile can't be 6.",
    )


def test_hints_and_check():
    assert hint(parse_game(solo(ODD)), crossed=[12], level=3).numbers == (6, 16, 26, 36, 46, 56)
    assert check(parse_game(solo(ODD))).hands == len(_fitting())


def test_repairs():
    with pytest.raises(Contradiction) as raised:
        possible(parse_game(solo({"type": "interval", "tile": 2, "gap": 1}, ODD | {"odd": False})))
    changes = [repair.to_dict()["changes"] for repair in raised.value.repairs]
    assert [{"path": "/events/1/odd", "value": True}] in changes
    assert [{"path": "/events/1/slot", "value": 2}] in changes


def test_play(cli, tmp_path, monkeypatch):
    (path := tmp_path / "game.json").write_text(json.dumps(solo()))
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(b"level none\n12 impair 12 green y\nodd 13"))
    )
    run = cli("play", path)
    assert "Event 2: Ana's clue: slot 1 (green) is odd" in run.text
    assert "12 odd" in run.text
    assert "an odd clue is" in run.err


def test_advice():
    game = parse_game(solo(ODD, centre=[12, 31]))
    rows = {(row["type"], row.get("slot")): row for row in advise(game).to_dict()["clues"]}
    groups = Counter(hand[2] % 2 for hand in _fitting() if 31 not in hand)
    assert rows["odd", 3]["worst_hands"] == max(groups.values())
    games = []
    simulate(["expert", "greedy", "random"], 8, on_game=games.append)
    assert any(
        event.question.kind == "odd"
        for game in games
        for event in game.events
        if isinstance(event, Clue)
    )
