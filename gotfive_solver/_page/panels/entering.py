"""Panels that enter a tile, a clue, the pool or a guess."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from gotfive_solver._engines.own_answers import possible_answers
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.event_dicts import event_to_dict
from gotfive_solver._game.record import Clue, Draw, Event, Guess, Seen, tiles_shown
from gotfive_solver._game.state import GameState
from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.panels import mending
from gotfive_solver._page.panels.query import Query, Values
from gotfive_solver._page.turn_bar import asker
from gotfive_solver._present.checklist import CHECKLIST_TITLE, checklist_items
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.kind_words import yes_or_no
from gotfive_solver._rules.questions import Answer, Question, Value, questions_of
from gotfive_solver._table.puzzle_progress import Progress


class ClueButton(NamedTuple):
    """A button that enters one clue. `is_current` marks the clue that is being edited."""

    label: str
    description: str
    event: dict[str, Any]
    """As a game file has it."""
    is_current: bool


class Column(NamedTuple):
    """One question, with a button for each answer, or one button if the answer is worked out."""

    slot: int | None
    description: str
    choices: list[ClueButton]


class ClueForm(NamedTuple):
    """The part of the clue panel for one kind of clue, with a column for each question."""

    name: str
    prompt: str
    is_along_the_rack: bool
    """Whether the answers are the rack's gaps."""
    has_answers: bool
    columns: list[Column]


def clue_forms(
    board: Board,
    player: str,
    tile: int,
    kinds: Iterable[type[Question]],
    *,
    is_worked_out: bool,
    current: Event | None,
) -> Iterator[ClueForm]:
    deck, colours = board.view.deck, board.colours_of(player)

    def choice(question: Question, answer: Answer | None) -> ClueButton:
        words = words_of(question)
        is_current = (
            isinstance(current, Clue)
            and (current.player, current.question) == (player, question)
            and answer in (None, current.answer)
        )
        event = event_to_dict(Clue(player, question, answer))
        if answer is None:
            return ClueButton(words.prompt(tile), words.asked(question, colours), event, is_current)
        label = yes_or_no(answer) if isinstance(answer, bool) else str(answer)
        return ClueButton(label, words.answered(question, answer, colours), event, is_current)

    def column(question: Question) -> Column:
        slots = (
            getattr(question, key) for key, type in question.fields.items() if type is Value.SLOT
        )
        answers: Sequence[Answer | None] = (
            [None] if is_worked_out else possible_answers(question, deck, colours)
        )
        asked = words_of(question).asked(question, colours)
        return Column(next(slots, None), asked, [choice(question, answer) for answer in answers])

    for kind in kinds:
        words, is_gap = words_of(kind), kind.answer_type is Value.GAP and not is_worked_out
        columns = [column(question) for question in questions_of(kind, deck, tile)]
        yield ClueForm(words.name, words.prompt(tile), is_gap, not is_worked_out, columns)


def clue(seen: DeviceView, board: Board, query: Query) -> Values:
    view, tile = board.view, query.tile(board.view)
    if tile is None or not seen.mode.has_turns or (not query.place and tile in board.state.spent):
        return None
    if seen.dealing and seen.dealing.phase != "ask":
        raise InvalidInput(seen.dealing.due)
    current = query.event(view)
    player = query.player(view, current.player if current else asker(seen, board))
    kinds, is_worked_out = _kinds_to_offer(seen, board, query, player), seen.answers_for(player)
    step = seen.lesson and seen.lesson.step
    taught = step.move if step and isinstance(step.move, Question) else None
    if taught and taught.tile == tile:
        kinds = [type(taught)]
    forms = clue_forms(board, player, tile, kinds, is_worked_out=is_worked_out, current=current)
    return {
        "template": "clue",
        "tile": tile,
        "player": player,
        "place": query.place or _place_of_a_late_clue(seen, board, player, tile),
        "taught": taught and event_to_dict(Clue(player, taught)),
        "forms": list(forms),
    }


def _place_of_a_late_clue(seen: DeviceView, board: Board, player: str, tile: int) -> dict[str, int]:
    """A skipped clue goes back to its turn. At the log's end, it would take the current turn."""
    for skip in board.clues_just_skipped if seen.mode.is_typed_alone else ():
        since = board.view.events[skip.before - 1 :]
        if skip.player == player and not any(tile in tiles_shown(event) for event in since):
            return {"before": skip.before}
    return {}


def _kinds_to_offer(
    seen: DeviceView, board: Board, query: Query, player: str
) -> list[type[Question]]:
    """An entry in the log keeps its own kind, whatever the rules say."""
    view, state, current = board.view, board.state, query.event(board.view)
    # Alone, the first clue to be entered may come long after the first turn.
    is_first_turn = player == view.names[0] and state.rounds <= 1 and not view.are_entries_light
    is_due = not query.place and (is_first_turn or not seen.mode.is_typed_alone)
    kinds = state.kinds if is_due else view.rules.kinds_for(view.deck)
    own = [type(current.question)] if isinstance(current, Clue) else []
    return list(dict.fromkeys([*kinds, *own]))


def key(seen: DeviceView, board: Board, query: Query) -> Values:
    """The panel for a tap on a tile that is already in sight.

    In a game entered without turns, a face-up tile opens the form for the player's clue.
    """
    if board.view.are_entries_light and query.tile(board.view) in board.face_up:
        return clue(seen, board, query)
    return mending.tile(seen, board, query)


def pad(seen: DeviceView, board: Board, query: Query) -> Values:
    view, purpose = board.view, query.text("purpose")
    old, current = query.tile(view, "old"), query.event(view)
    applies = {
        "draw": True,
        "seen": True,
        "clue": True,
        "retype": isinstance(current, Clue),
        "retile": old in board.in_sight,
    }
    if not applies.get(purpose):
        return None
    earlier = (
        view.events[: max(query.place["before"] - 1, 0)] if "before" in query.place else view.events
    )
    then = GameState.after(replace(view, events=earlier))
    due = then.turn if purpose == "clue" else then.next_to_draw
    player = query.player(view, current.player if current else due)

    def event_with(tile: int) -> dict[str, Any]:
        if purpose == "retype" and isinstance(current, Clue):
            answer = None if seen.answers_for(current.player) else current.answer
            return event_to_dict(Clue(current.player, replace(current.question, tile=tile), answer))
        return event_to_dict(Draw(player, tile) if purpose == "draw" else Seen(view.me, (tile,)))

    faint: Collection[int] = () if purpose in ("clue", "retype") else board.in_sight
    if purpose == "clue" and query.place and then.has_drawn:
        faint = set(view.deck.numbers).difference(then.pool)
    return {
        "purpose": purpose,
        "faint": faint,
        "player": player,
        "seat": view.names.index(player) if query.place and not view.are_entries_light else None,
        "old": old,
        "current": tiles_shown(current) if current else (old,),
        "event_with": event_with,
    }


def pool(seen: DeviceView, board: Board, query: Query) -> Values:
    current = query.event(board.view)
    if current:
        kind = "seen" if isinstance(current, Seen) else "pool"
        return {"kind": kind, "chosen": tiles_shown(current), "asks_what_is_gone": False}
    # It is quicker to tap the few tiles that have gone than the many that are left.
    state = board.state
    surplus = (
        len(board.face_up) - state.pool_size - (state.has_drawn or board.view.are_entries_light)
    )
    if state.pool_in_doubt and 0 <= surplus <= state.pool_size:
        return {"kind": "pool", "chosen": board.face_up, "asks_what_is_gone": True}
    chosen = () if state.pool_in_doubt else state.pool
    return {"kind": "pool", "chosen": chosen, "asks_what_is_gone": False}


def turn(seen: DeviceView, board: Board, query: Query) -> Values:
    """The panel that corrects whose turn it is, after a turn was not entered."""
    if board.view.are_entries_light:
        return None
    last = board.view.events[-1:]
    return {"draw": next((event for event in last if isinstance(event, Draw)), None)}


def guess(seen: DeviceView, board: Board, query: Query) -> Values:
    view, result = board.view, board.result
    current = query.event(view)
    if isinstance(current, Guess) and seen.mode.is_typed_alone:
        return _unaided_guess(current.player, sorted(current.tiles))
    if not seen.guessers or query.place:
        return None
    if (player := query.player(view, seen.guessers[0])) not in seen.guessers:
        return None
    if player != view.me:
        return _unaided_guess(player, ())
    offered: Sequence[int | None] = board.known
    if seen.puzzle:
        offered = _start_of_a_guess(board, seen.puzzle)
    # Only the advice fills in a gamble. Any other hand would pass for the best bet.
    if result and (advised := query.hand(view)) and set(advised) <= result.through.keys():
        offered = advised
    items = checklist_items(result) if result and seen.may_mend else []
    return {
        "player": player,
        "offered": offered,
        "result": result,
        "checklist": [(item.text, mending.correction(seen, board, item)) for item in items],
        "checklist_title": CHECKLIST_TITLE,
    }


def _unaided_guess(player: str, offered: Sequence[int]) -> Values:
    return {"player": player, "offered": offered, "result": None, "checklist": []}


def _start_of_a_guess(board: Board, puzzle: Progress) -> list[int | None]:
    """For each colour: the last number left, the one favourite, or else the last guess's number."""
    view = board.view
    last_tried = [n for hand in puzzle.tried[-1:] for n in hand if n not in board.ruled_out]

    def pick(colour: str) -> int | None:
        for numbers in (puzzle.marks.favourites, last_tried):
            if own := [number for number in numbers if view.deck.colour.get(number) == colour]:
                return None if own[1:] else own[0]
        return None

    slots = zip(board.known, view.rack.colours, strict=True)
    return [pick(colour) if known is None else known for known, colour in slots]
