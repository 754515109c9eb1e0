"""Checking that a recorded game kept the rules: the set-up, the order of turns and the pool."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from gotfive_solver._game.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Pass,
    Pool,
    Record,
    Seen,
    event_pointer,
)
from gotfive_solver._game.state import GameState, ending, last_guesses_due
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.questions import Question
from gotfive_solver._rules.rule_words import centre_rule
from gotfive_solver._rules.rules import PLAYER_COUNTS
from gotfive_solver._text.json_node import refusal
from gotfive_solver._text.message import listed, tr


@dataclass(frozen=True)
class Violation:
    """A broken rule, and the JSON Pointer of the entry that breaks it."""

    path: str
    message: str


def violations(game: Record) -> tuple[Violation, ...]:
    causes: list[tuple[str, str]] = []
    if len(game.players) not in PLAYER_COUNTS:
        causes.append(("/players", tr("a game has 2 to 4 players, not {n}", n=len(game.players))))
    if not game.rules.is_whole_centre(game.deck, game.centre):
        causes.append(("/centre", centre_rule(game.rules, game.deck)))
    state = GameState(game)
    for index, event in enumerate(game.events):
        causes += [(event_pointer(index), cause) for cause in _faults(state, event)]
        state.follow(event)
    return tuple(Violation(path, refusal(path, cause).message) for path, cause in causes)


def _faults(state: GameState, event: Event) -> Iterator[str]:
    name = event.player
    if state.is_over or (not isinstance(event, Seen | Pool) and not state.may_guess(name)):
        yield ending(state, name) or ""
    elif name in state.last_guessers and isinstance(event, Guess | Pass):
        return
    elif isinstance(event, Pass):
        yield tr("no last guess is awaited")
    elif due := last_guesses_due(state):
        yield due
    elif isinstance(event, Seen):
        if _shows_face_down_tile(state, event):
            yield tr("only a draw can show a face-down tile")
    elif isinstance(event, Pool):
        if set(event.tiles) != set(state.pool):
            yield tr("the draws and the clues leave another pool")
    elif isinstance(event, Draw):
        yield from _draw_faults(state, event)
    elif isinstance(event, Clue):
        yield from _clue_faults(state, event)


def _draw_faults(state: GameState, draw: Draw) -> Iterator[str]:
    if state.has_drawn:
        yield tr("{name} has drawn and must ask first", name=state.turn)
    elif draw.player != state.turn:
        yield _out_of_turn(state, draw)


def _clue_faults(state: GameState, clue: Clue) -> Iterator[str]:
    if clue.player != state.turn:
        yield _out_of_turn(state, clue)
    elif state.phase == "draw":
        yield tr("{name} must draw before asking", name=clue.player)
    yield from question_faults(state, clue.question)


def question_faults(state: GameState, question: Question) -> Iterator[str]:
    """The reasons why a question can't be asked on this turn, whoever's turn it is."""
    if type(question) not in state.kinds:
        kinds = listed((words_of(kind).name for kind in state.kinds), either=True)
        yield tr("by these rules, this turn may only ask: {kinds}", kinds=kinds)
    if question.tile in state.spent:
        yield tr("tile {tile} has been spent on a clue already", tile=question.tile)
    elif question.tile not in state.pool:
        yield tr("tile {tile} is not in the pool", tile=question.tile)


def _out_of_turn(state: GameState, event: Event) -> str:
    return tr("it is {due}'s turn, not {name}'s", due=state.turn, name=event.player)


def _shows_face_down_tile(state: GameState, seen: Seen) -> bool:
    """Whether a seen tile must be face down. False if an unrecorded rack could hold it."""
    game = state.game
    if any(player.tiles is None for player in game.players if player.name != seen.player):
        return False
    racked = {
        tile for player in game.players if player.name != seen.player for tile in player.tiles or ()
    }
    return not set(seen.tiles) <= {*state.pool, *state.spent, *racked}
