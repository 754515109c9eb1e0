"""Whole games through the terminal and the page, over every pair of the choices for a game."""

import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

from gotfive_solver import Guess, Pass, advise, hands, parse_game, review
from gotfive_solver._formats import line_words
from gotfive_solver._game.state import GameState
from gotfive_solver._present.review import move_verdict, rated_moves
from gotfive_solver._rules.clue_words import CLUE_WORDS
from gotfive_solver._rules.kind_words import ClueWords
from gotfive_solver._rules.questions import KINDS
from tests.whole_games import faces
from tests.whole_games.games import game_and_steps
from tests.whole_games.settings import CHOICES, Near, Setting, covering_all_pairs, pairs_in

# The advice weighs the race only where every turn is recorded, which no pair of choices ensures.
_NO_COUNT_TO_ASK = Setting("solo", "boxed", "higher+count", "everything", "no points")
SETTINGS = [*covering_all_pairs(), _NO_COUNT_TO_ASK]
GAMES = [
    pytest.param(setting, face, id=f"{face}, {', '.join(setting)}")
    for setting in SETTINGS
    for face in ("terminal", "page")
    if (face, setting.mode) != ("terminal", "shared")
]


@pytest.fixture
def _new_kind(monkeypatch):
    def forget_the_kinds():
        line_words._verbs.cache_clear()

    monkeypatch.setitem(KINDS, "near", Near)
    monkeypatch.setitem(CLUE_WORDS, "near", ClueWords(Near))
    forget_the_kinds()
    yield
    forget_the_kinds()


def _is_over(game, racks):
    """From the guesses alone, with none of the package's rules of play."""
    guesses = [event for event in game.events if isinstance(event, Guess)]
    right = {g.player for g in guesses if g.answer or g.tiles == racks[g.player]}
    wrong = Counter(g.player for g in guesses if g.player not in right)
    out = {name for name, count in wrong.items() if count >= game.rules.guesses}
    passed = {event.player for event in game.events if isinstance(event, Pass)}
    if not right:
        return 0 < len(out) == len(game.names) - 1
    return not game.rules.equal_turns or right | out | passed == set(game.names)


def _check_advice(game):
    state, move = GameState.after(game), advise(game).move
    is_due = state.turn == game.me and not game.are_entries_light
    if not state.may_guess(game.me):
        assert move == {"type": "wait"}
    elif move["type"] == "guess":
        assert tuple(move["tiles"]) in hands(game).list
    elif state.last_guessers:
        pytest.fail(f"a last guess is due, and not {move}")
    elif move["type"] == "draw":
        assert move["colour"] in (("any",) if game.rules.draw == "blind" else state.drawable)
        assert state.phase == "draw" or not is_due
    elif move["type"] == "wait":
        assert state.winners
    elif move["type"] != "pool":
        assert is_due or game.are_entries_light
        assert any(question.to_dict().items() <= move.items() for question in state.legal_moves)


def _check_verdicts(game):
    reviewed = review(game)
    for move in rated_moves(reviewed):
        verdict = move_verdict(reviewed, move, shows_best=False)
        played, *best = map(int, re.findall(r"(?:of|gave|given) (?:about |<)?(\d+)%", verdict))
        lost = best[0] - played if best else None
        bands = {"slight": range(1, 5), "costly": range(5, 10), "mistake": range(10, 101)}
        assert lost in bands.get(move.grade, [None]), verdict
        assert bool(move.reason) == bool(best), verdict


def _checked(steps, face, undone):
    for number, step in enumerate(steps(face.table)):
        yield step
        saved, game = face.saved, face.table.game
        racks = {player.name: player.hand for player in game.players}
        assert face.says_over == {_is_over(game, racks)}, step
        assert GameState.after(parse_game(saved)).phase == face.table.state.phase, step
        yield "undo"
        undone.append(face.saved != saved)
        yield "redo"
        assert face.saved == saved, step
        if number % 5 == 1 or isinstance(step, Guess | Pass):
            yield "look"
        _check_advice(game)
    assert _is_over(game, racks)
    _check_verdicts(game)


@pytest.mark.usefixtures("_new_kind")
@pytest.mark.parametrize(("setting", "name"), GAMES)
def test_a_whole_game(setting, name, monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    game, steps = game_and_steps(setting, Random(str(setting)))
    if name == "page":
        face = faces.Page(game, setting.mode)
    else:
        face = faces.Terminal(game, setting.mode, monkeypatch, capsys)
    undone = []
    face.play(_checked(steps, face, undone))
    assert face.table.is_closed
    assert any(undone) == (setting.mode != "practice")


def test_the_games_hold_every_pair_of_choices():
    pairs = set().union(*map(pairs_in, SETTINGS))
    assert len(pairs) == sum(len(one) * len(other) for one, other in combinations(CHOICES, 2))
