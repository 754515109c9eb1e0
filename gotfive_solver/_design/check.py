"""Is a clue sequence solvable, and by which of its clues?"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from typing import Any

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.trace import ruled_out_by_each, trace
from gotfive_solver._design.difficulty import Difficulty, difficulty_of, has_shortcut
from gotfive_solver._design.effort import effort_of, shortest_answers, suppositions_in
from gotfive_solver._design.request import kinds_in
from gotfive_solver._design.spare_tiles import spare_among
from gotfive_solver._engines import cross_checked
from gotfive_solver._engines.cp_sat.cover import fewest_clues
from gotfive_solver._engines.cross_checked import agreed
from gotfive_solver._engines.knowledge import Answered, Knowledge, allowed_by
from gotfive_solver._engines.time_limit import GRACE, countdown, time_limit
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.event_dicts import event_to_dict, read_event
from gotfive_solver._game.game import Game
from gotfive_solver._game.legality import Violation, violations
from gotfive_solver._game.record import Clue, Draw, Seen, event_pointer
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import View, first_events
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Question, checked_answer, questions_of
from gotfive_solver._text.in_notebooks import InNotebooks
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.message import figure, tr
from gotfive_solver._text.short_repr import short_repr
from gotfive_solver._text.words import option

PROOF_SECONDS = 10.0


@dataclass(frozen=True)
class Check(InNotebooks):
    """The keys of `check --json`. Those that don't apply are None."""

    player: str
    solvable: bool
    hands: int
    trace: tuple[int, ...]
    violations: tuple[Violation, ...]
    view: View = field(compare=False)
    """The game as the player sees it, which puts the pointers into words."""
    solution: Hand | None = None
    solved_after: int | None = None
    needed: tuple[str, ...] | None = None
    redundant: tuple[str, ...] | None = None
    difficulty: Difficulty | None = None
    witnesses: tuple[Hand, Hand] | None = None
    completion: tuple[dict[str, Any], ...] | None = None
    proved: bool = True
    effort: int | None = None
    steps: tuple[dict[str, Any], ...] | None = None
    suppositions: int | None = None
    shortcut: bool | None = None
    spare_tiles: tuple[int, ...] | None = None
    added_clues: tuple[Clue, ...] = ()
    """`completion`, as events."""

    def __repr__(self) -> str:
        return short_repr(
            "Check",
            player=self.player,
            solvable=self.solvable,
            hands=self.hands,
            difficulty=self.difficulty,
        )

    @property
    def legal(self) -> bool:
        return not self.violations

    def to_dict(self) -> dict[str, Any]:
        keys = (key.name for key in fields(self) if key.name not in ("view", "added_clues"))
        values = json_of(self, " ".join(keys))
        if self.steps is None:
            del values["steps"]
        return values | {"legal": self.legal}


def check(
    game: Game,
    player: str | None = None,
    *,
    after: int | None = None,
    seconds: float = PROOF_SECONDS,
    kinds: str | Sequence[str | type[Question]] | None = None,
    steps: bool = False,
) -> Check:
    """Whether a player's clues leave exactly one hand. Guesses count for legality only.

    After `seconds` it gives up proving that `needed` or `completion` is smallest. With no answer
    three seconds after that, it raises `TooLarge`. `kinds` keeps the completion to some kinds of
    clue. `steps` adds what each event rules out.
    """
    allowed_kinds, for_proof = kinds_in(kinds, game.rules, game.deck), countdown(seconds)
    with time_limit(for_proof() + GRACE):
        return _check(game, player, after, allowed_kinds, steps, for_proof)


def _check(
    game: Game,
    player: str | None,
    after: int | None,
    kinds: tuple[type[Question], ...],
    steps: bool,
    for_proof: Callable[[], float],
) -> Check:
    view, knowledge = consistent_view(game, player, after, guesses=False)
    record = first_events(game, after)
    hands = trace(view, knowledge)
    find = cross_checked.finder(knowledge)
    hand = find(knowledge.by_entry)
    other = find(knowledge.by_entry, other_than=hand)
    assert hand is not None
    agreed(other is None, hands[-1] == 1)
    result = Check(view.me, other is None, hands[-1], hands, violations(record), view)
    if steps:
        result = replace(result, steps=ruled_out_by_each(view, knowledge))
    if other is None:
        answers, in_sight = knowledge.answers, knowledge.with_answers_of(())
        used = knowledge.with_answers_of(shortest_answers(knowledge))
        result = replace(
            result,
            difficulty=difficulty_of(knowledge),
            effort=effort_of(used),
            suppositions=suppositions_in(used),
            shortcut=has_shortcut(knowledge, hand),
            spare_tiles=_spare_tiles(view, knowledge),
        )
        # The proof comes last, since it may use all the time that is left.
        cover = fewest_clues(in_sight, hand, answers, range(len(answers)), for_proof())
        needed = tuple(answers[index].entry for index in cover.chosen)
        return replace(
            result,
            solution=hand,
            solved_after=hands.index(1),
            needed=needed,
            redundant=tuple(fact.entry for fact in answers if fact.entry not in needed),
            proved=cover.proved,
        )
    result = replace(result, witnesses=(hand, other))
    if (true_hand := game.player(view.me).hand) is None:
        return result
    clues, proved = _completion(view, knowledge, true_hand, kinds, for_proof())
    completion = tuple(map(event_to_dict, clues))
    return replace(result, completion=completion, added_clues=tuple(clues), proved=proved)


def _spare_tiles(view: View, knowledge: Knowledge) -> tuple[int, ...]:
    """The tiles of `seen` events that could each be left out alone. One hand must fit."""
    rack, deck = view.rack, view.deck
    events = {event_pointer(i): e for i, e in enumerate(view.events) if isinstance(e, Seen)}
    seen = deck.set_of(tile for event in events.values() for tile in event.tiles)
    allowed = allowed_by(rack, (fact for fact in knowledge.facts if fact.entry not in events))
    return tuple(spare_among(rack, allowed, knowledge.ties, seen))


def _completion(
    view: View, knowledge: Knowledge, hand: Hand, kinds: tuple[type[Question], ...], seconds: float
) -> tuple[list[Clue], bool]:
    deck = view.deck
    state = GameState.after(view)
    taken = {*hand, *state.spent, *(tile for p in view.opponents for tile in p.tiles or ())}
    # The pool comes first, so that on a tie no new tile has to be drawn.
    tiles = dict.fromkeys([*state.pool, *(n for n in deck.numbers if n not in taken)])
    questions = (q for tile in tiles for kind in kinds for q in questions_of(kind, deck, tile))
    clues = [Answered("", q, checked_answer(q, deck, hand)) for q in questions]
    cover = fewest_clues(knowledge, hand, clues, [clue.question.tile for clue in clues], seconds)
    chosen = (clues[index] for index in cover.chosen)
    return [Clue(view.me, clue.question, clue.answer) for clue in chosen], cover.proved


def complete(
    game: Game,
    player: str | None = None,
    *,
    after: int | None = None,
    seconds: float = PROOF_SECONDS,
    kinds: str | Sequence[str | type[Question]] | None = None,
) -> Game:
    """A game with the fewest clues added that make it solvable. It needs the player's tiles."""
    result = check(game, player, after=after, seconds=seconds, kinds=kinds)
    return with_completion(first_events(game, after), result)


def with_completion(game: Game, result: Check) -> Game:
    if result.completion is None and not result.solvable:
        raise InvalidInput(
            tr(
                "a completion needs {name}'s tiles, in the file or in {option}",
                name=result.player,
                option=option("tiles"),
            ),
            f"/players/{game.names.index(result.player)}",
        )
    return game.with_events(*(read_event(Node(clue), game) for clue in result.completion or ()))


def is_clue_sequence(game: Game) -> bool:
    """Whether it is only a list of clues, and makes no claim to have been played."""
    has_draws = any(isinstance(event, Draw) for event in game.events)
    return len(game.players) == 1 or (bool(game.events) and not has_draws)


def minimise(
    game: Game,
    player: str | None = None,
    *,
    after: int | None = None,
    seconds: float = PROOF_SECONDS,
) -> Game:
    """A solvable game, with each of the player's redundant clues turned into a `seen`."""
    result = check(game, player, after=after, seconds=seconds)
    if not result.solvable:
        raise InvalidInput(unsolvable_message(result))
    return without_redundant(first_events(game, after), result)


def unsolvable_message(result: Check) -> str:
    return tr("{n} hands fit; only a solvable sequence can be minimised", n=figure(result.hands))


def without_redundant(game: Game, result: Check) -> Game:
    redundant = set(result.redundant or ())
    events = tuple(
        Seen(event.player, (event.tile,), event.note)
        if isinstance(event, Clue) and event_pointer(index) in redundant
        else event
        for index, event in enumerate(game.events)
    )
    return replace(game, events=events)
