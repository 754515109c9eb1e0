"""What every public object has in common: a short repr, and equality after pickling."""

import inspect
import pickle
import re
from functools import cache

import pytest

import gotfive_solver as g
from tests.files import EXAMPLES

STATE, SOLVED, SLIP, DESIGNER = (
    g.load_game(EXAMPLES / f"{name}.json") for name in ("state", "solved", "slip", "designer")
)
LARGE = g.parse_game({"deck": {"per_colour": 200}, "players": [{"name": "A", "colours": "gpbro"}]})


def _contradiction():
    with pytest.raises(g.Contradiction) as raised:
        g.possible(SLIP)
    return raised.value


def _own_bot(views):
    """Its class is local, so it can't be pickled."""

    class Watcher:
        ask, guess = g.bot("greedy").ask, g.bot("greedy").guess

        def draw(self, view):
            views.append(view)
            return view.drawable[0]

    return Watcher()


def _bots_view():
    views = []
    g.simulate([_own_bot(views), "greedy"], 1)
    return views[-1]


RESULTS = {
    "game": lambda: DESIGNER,
    "large game": lambda: LARGE,
    "bot's view": _bots_view,
    "player": lambda: DESIGNER.players[0],
    "deck": lambda: LARGE.deck,
    "tile": lambda: STATE.deck.tiles[0],
    "rules": lambda: g.Rules(0, "blind", "interval+points+higher+count", "points", True, 2),
    "kinds": lambda: g.Rules(clues="interval+points+higher+count").clues,
    "draw": lambda: g.Draw("Ana", 30),
    "clue": lambda: g.Clue("Ana", g.Points(12, 3), True),
    "seen": lambda: g.Seen("Ana", (1, 2)),
    "pool": lambda: g.Pool("Ana", (1, 2)),
    "guess": lambda: g.Guess("Ana", (1, 2, 3, 4, 5), False),
    "pass": lambda: g.Pass("Ana"),
    "interval": lambda: g.Interval(30),
    "points": lambda: g.Points(30, 1),
    "higher": lambda: g.Higher(30, 1),
    "count": lambda: g.Count(30),
    "possible": lambda: g.possible(LARGE),
    "possible, of a model": lambda: g.possible(g.build_model(STATE)),
    "slot": lambda: g.possible(LARGE).slots[2],
    "hands": lambda: g.hands(LARGE, limit=500),
    "why": lambda: g.why(STATE, 27),
    "walkthrough": lambda: g.walkthrough(SOLVED),
    "hint": lambda: g.hint(STATE, crossed=[], level=3),
    "advice": lambda: g.advise(STATE),
    "review": lambda: g.review(SOLVED),
    "slip": lambda: g.review(SLIP, tiles=[30, 31, 39, 42, 58]).slips[0],
    "repair": lambda: _contradiction().repairs[0],
    "check": lambda: g.check(DESIGNER, steps=True),
    "violation": lambda: g.check(g.generate()).violations[0],
    "any hand": lambda: g.check_any_hand(DESIGNER),
    "simulation": lambda: g.simulate(["greedy"] * 11, 3, rules=g.Rules(equal_turns=True)),
    "balance": lambda: g.balance({"centre": [5, 0]}, 4),
    "balance, of a bot": lambda: g.balance(games=2, strategy=_own_bot([]), skill=False),
    "variant": lambda: g.balance({"centre": [5, 0]}, 4).chosen,
}
OTHERS = {
    "model": lambda: g.build_model(STATE),
    "bot": lambda: g.bot("expert"),
    "contradiction": _contradiction,
    "invalid": lambda: g.InvalidInput("wrong"),
    "too large": lambda: g.TooLarge("slow"),
    "no such puzzle": lambda: g.NoSuchPuzzle("none"),
}


@cache
def _made(name):
    return (RESULTS | OTHERS)[name]()


def test_every_public_class_is_tried_here():
    classes = {each for name in g.__all__ if inspect.isclass(each := getattr(g, name))}
    tried = {base for name in RESULTS | OTHERS for base in type(_made(name)).__mro__}
    assert classes - tried == {g.Bot}  # A protocol has no instances of its own.


@pytest.mark.parametrize("name", RESULTS | OTHERS)
def test_a_repr_is_short_and_has_no_private_name(name):
    shown = repr(_made(name))
    assert len(shown) <= 300
    assert not re.search(r"\b_\w|View|Deduction| at 0x", shown)


def test_a_repr_hides_the_players_own_tiles():
    game = g.parse_game({"players": [{"name": "Ana", "tiles": [11, 22, 33, 44, 55]}]})
    shown = repr([game, game.players, g.possible(game, engine="count"), g.build_model(game)])
    assert not re.search(r"\b(11|22|33|44|55)\b", shown)
    assert repr(game) == "<Game me='Ana' names=('Ana',) events=0>"


def test_the_repr_of_rules_makes_the_same_rules():
    assert repr(g.Rules()) == "Rules()"
    assert eval(repr(_made("rules")), {"Rules": g.Rules}) == _made("rules")


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_equals_itself_after_pickling(name):
    result = _made(name)
    copy = pickle.loads(pickle.dumps(result))
    assert (copy, repr(copy)) == (result, repr(result))


def test_balances_are_equal_only_if_their_findings_are():
    result = _made("balance")
    copy = pickle.loads(pickle.dumps(result))
    assert (len({result, copy}), copy.to_html()) == (1, result.to_html())
    assert result != g.balance({"centre": [5, 0]}, 4, title="Another")
    assert result.variants[0] != g.balance({"centre": [5, 0]}, 4, seed=1).variants[0]
    assert result != result.variants[0] != result.variants[1]


@pytest.mark.parametrize("name", RESULTS | OTHERS)
def test_each_attribute_that_a_docstring_lists_exists(name):
    made = _made(name)
    texts = "\n".join(inspect.cleandoc(each.__doc__ or "") for each in type(made).__mro__)
    sections = "".join(re.findall(r"^Attributes:\n((?: .*\n?)+)", texts, re.M))
    assert [
        key for key in re.findall(r"^    (\w+):", sections, re.M) if not hasattr(made, key)
    ] == []
