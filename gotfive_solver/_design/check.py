"""`check`, `complete` and `minimise`: do the clues leave one hand, and which clues are needed?"""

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
    """Whether a player's clues leave exactly one hand, as `check` found.

    An attribute that does not apply is None. For example, `solution` is None if the clues are not
    enough, and `witnesses` is None if they are. A notebook shows the result as a report.

    Attributes:
        player: The name of the player whose clues were checked.
        solvable: Whether exactly one hand fits.
        hands: How many hands fit.
        solution: The one hand that fits.
        trace: How many hands fit at the start, and then after each event.
        solved_after: After how many events only one hand fitted.
        needed: JSON Pointers to a smallest set of clues whose answers leave one hand. All the
            visible tiles still count.
        redundant: JSON Pointers to the player's other clues, whose answers are not needed.
        difficulty: The grade: `"easy"`, `"medium"`, `"hard"`, `"tricky"` or `"fiendish"`.
        effort: A score for how much pencil work the solution takes.
        suppositions: How many times the walkthrough has to try a number and follow it to a dead
            end.
        shortcut: Whether this trick finds the solution: cross off what each clue rules out, then
            take the lowest numbers that are left, or the highest. The trick doesn't use the answers
            to `count` or to your own kinds of clue.
        spare_tiles: The tiles of `seen` events that are not needed, lowest first. Any one of them
            can be left out, but leaving out two may break the puzzle.
        witnesses: Two different hands that both fit.
        completion: The fewest further clues that would leave one hand, each as a dict in the form
            of a game file's events. It is None unless the game has the player's tiles.
        proved: False if time ran out before `needed` or `completion` was proved to be the smallest.
        legal: Whether the game could have been played by its rules. A puzzle could not.
        violations: The rules that the game breaks. Each has a `path`, which is a JSON Pointer, and
            a `message`.
        steps: With `steps=True`, a dict for each event, with the keys `event`, `hands` and
            `ruled_out`.
    """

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
        """Whether the game could have been played by its rules."""
        return not self.violations

    def to_dict(self) -> dict[str, Any]:
        """Give the result as `check --json` prints it.

        Returns:
            A dict with a key for each attribute. It has `steps` only if you asked for them.
        """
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
    """Check whether a player's clues leave exactly one hand, and grade the puzzle if they do.

    Guesses tell the player nothing here. They count only towards whether the game is legal.

    Args:
        game: The game, from `load_game` or `parse_game`.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        after: Use only this many events, from the start of the game. By default all are used.
        seconds: How long to spend on proving that the result's `needed` or `completion` is the
            smallest. After that you get clues that work, and `proved` is False.
        kinds: The kinds of clue that the result's `completion` may use, as a text such as
            `"interval+points"` or as a list of names or classes. By default they are those that the
            game's rules allow.
        steps: Whether to work out which numbers each event rules out.

    Returns:
        The verdict. It has the grade and the needed clues if one hand fits, and two of the hands if
        several do.

    Raises:
        InvalidInput: An argument does not fit the game, or the game lacks the player's colour
            order.
        Contradiction: No hand fits, so an entry of the game must be wrong.
        TooLarge: There is still no answer three seconds after `seconds` have passed.

    Examples:
        >>> from gotfive_solver import check, load_game
        >>> game = load_game("examples/designer.json")
        >>> check(game).difficulty
        'hard'
        >>> result = check(game, "Ben")
        >>> result.solvable, result.hands
        (False, 4)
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
    """Add the fewest clues that leave a player with exactly one hand.

    Args:
        game: The game. It must have the player's tiles, which answer the new clues.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        after: Keep only this many events, from the start of the game. By default all are kept.
        seconds: How long to spend on proving that no fewer clues would do. After that you get clues
            that work, but perhaps not the fewest.
        kinds: The kinds of clue that may be added, as a text such as `"interval+points"` or as a
            list of names or classes. By default they are those that the game's rules allow. A kind
            of your own must be in the game's rules too.

    Returns:
        A new game, with the clues at its end. A game that is already solvable gains none.

    Raises:
        InvalidInput: An argument does not fit the game, or the game lacks the player's tiles.
        Contradiction: No hand fits, so an entry of the game must be wrong.
        TooLarge: There is still no answer three seconds after `seconds` have passed.

    Examples:
        >>> from gotfive_solver import check, complete, load_game
        >>> game = load_game("examples/designer.json")
        >>> finished = complete(game, "Ben")
        >>> len(finished.events) - len(game.events), check(finished, "Ben").solvable
        (1, True)
    """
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
    """Remove the answers that a solvable puzzle does not need.

    Each needless clue becomes a `Seen` event, so that its tile stays in sight. Deleting the clue
    would hide the tile too, which usually breaks the puzzle.

    Args:
        game: A game in which the player's clues leave exactly one hand.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        after: Keep only this many events, from the start of the game. By default all are kept.
        seconds: How long to spend on proving that no fewer clues would do. After that the puzzle is
            still solvable, but may keep more clues than the fewest.

    Returns:
        A new game with the same solution.

    Raises:
        InvalidInput: Several hands fit, or an argument does not fit the game.
        Contradiction: No hand fits, so an entry of the game must be wrong.
        TooLarge: There is still no answer three seconds after `seconds` have passed.

    Examples:
        >>> from gotfive_solver import check, load_game, minimise
        >>> game = load_game("examples/designer.json")
        >>> bool(check(game).redundant), bool(check(minimise(game)).redundant)
        (True, False)
    """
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
