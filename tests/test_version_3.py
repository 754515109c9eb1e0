import json
from dataclasses import dataclass, replace

import jsonschema
import pytest

from gotfive_solver import InvalidInput, dump_game, load_game, parse_game
from gotfive_solver._formats.schema import json_schema
from gotfive_solver._rules.questions import Interval, Question
from gotfive_solver._rules.rule_words import RULE_KEYS
from gotfive_solver._rules.rules import Rules
from tests.files import ROOT, solo

FROZEN = ROOT / "tests" / "formats" / "version-3.json"
TRANSCRIPT = """players Ana Ben
rule centre=2
Règles : draw = blind, clues=interval+higher+count opening=higher
rule equal-turns=yes guesses=2  # both
colours gpbro
tiles Ben 4 16 28 42 50
centre 6 12
30 higher 30 pink n
41 i 41
35 count 12 2
Ben guess n
"""
SHEET = """rule centre=2 draw=blind clues=interval+higher+count
rule,opening=higher,equal_turns=yes,guesses=2
player,type,tile,slot,answer
Ana,higher,30,pink,no
Ana,combien,12,,2
Ben,guess,,,no
"""


@dataclass(frozen=True)
class Total(Question):
    kind = "total"

    def answer(self, deck, hand):
        return sum(hand) // self.tile


OWN = Rules(clues=(Interval, Total))


def _saved(game):
    return json.loads(dump_game(game))


def test_every_form_holds_all_that_is_new():
    game = load_game(FROZEN)
    assert parse_game(TRANSCRIPT) == replace(game, note=None, entries="all")
    sheet = parse_game(SHEET, "Ana", colours="gpbro")
    assert (sheet.rules, sheet.events) == (game.rules, tuple(game.events[i] for i in (1, 5, 6)))
    assert tuple(json_schema()["$defs"]["RulesFile"]["properties"]) == RULE_KEYS


@pytest.mark.parametrize(
    "rules", [{}, {"centre": 5, "clues": ["interval", "points"], "guesses": 1}]
)
def test_the_boxed_rules_are_not_written(rules):
    saved = _saved(parse_game(solo(rules=rules)))
    assert "rules" not in saved
    jsonschema.validate(saved, json_schema())


@pytest.mark.parametrize(
    "source",
    [
        solo({"type": "total", "tile": 30, "answer": 4}),
        "colours gpbro\nTotal 30 4",
        "type,tile,answer\ntotal,30,4",
    ],
)
def test_a_kind_of_ones_own_is_read_only_with_its_rules(source):
    game = parse_game(source, colours="gpbro", rules=OWN)
    assert [(event.question, event.answer) for event in game.events] == [(Total(30), 4)]
    assert parse_game(dump_game(game), rules=OWN) == game
    jsonschema.validate(_saved(game), json_schema(OWN))
    for unruled in (source, dump_game(game)):
        with pytest.raises(InvalidInput, match="unknown"):
            parse_game(unruled, colours="gpbro")


def test_given_rules_come_before_the_files():
    for source in (solo(rules={"guesses": 3}), "colours gpbro\nrule guesses=3"):
        assert parse_game(source).rules.guesses == 3
        assert parse_game(source, rules=OWN).rules == OWN


@pytest.mark.parametrize(
    ("line", "correct"),
    [("Ben has won", True), ("b: gagné !", True), ("Ben out", False), ("Ben est éliminé", False)],
)
def test_a_guess_that_nobody_heard(line, correct):
    (event,) = _saved(parse_game(f"players Ana Ben\ncolours gpbro\n{line}"))["events"]
    assert event == {"type": "guess", "player": "Ben", "correct": correct}


def test_a_name_may_be_won_or_rule():
    game = parse_game("players Won Rule\ncolours gpbro\nWon 30\nRule 31")
    assert [event.player for event in game.events] == ["Won", "Rule"]


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (solo(rules={"center": -1}), 'rules, "centre": expected a number from 0'),
        (solo(rules={"centre": 60}), 'rules, "centre": the racks and a centre'),
        (solo(rules={"gueses": 2}), 'did you mean "guesses"'),
        (solo(rules=[]), "rules: expected an object"),
        (solo({"type": "guess"}), '"tiles" is missing'),
        ("colours gpbro\nrule centre=60", "line 2: the racks and a centre"),
        ("colours gpbro\nrule draw=open", "line 2: unknown word"),
        ("colours gpbro\nrule centre 0", "line 2: a rule is written"),
        ("colours gpbro\ncount 12 6", "line 2: a count is 0 to 5"),
        ("colours gpbro\nrule guesses=2\nout", "line 3: by these rules, enter each"),
        ("rule centre=x\ntype,tile", "row 1: expected a whole number"),
        ("type,tile,count\ncount,12,6", 'row 2, column "count": expected a number from 0 to 5'),
    ],
)
def test_refusals(source, words):
    with pytest.raises(InvalidInput) as raised:
        parse_game(source, colours="gpbro")
    assert words in raised.value.message


def test_an_older_sheets_column_of_counts_is_still_ignored():
    with pytest.warns(UserWarning, match='"count" is not a key'):
        assert len(parse_game("type,tile,count\ndraw,30,792", colours="gpbro").events) == 1
