"""Finding the mistakes in a game's record, once the player's real rack is known."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from gotfive_solver._editing.clue_positions import by_colour
from gotfive_solver._editing.value_changes import Change, changed
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import mentions
from gotfive_solver._game.record import (
    Clue,
    Guess,
    Player,
    Record,
    answer_of,
    event_index,
    event_number,
    event_pointer,
)
from gotfive_solver._game.view import View, first_events
from gotfive_solver._game.wording import describe_answer, describe_entry, describe_event
from gotfive_solver._rules.colour_names import colour_names
from gotfive_solver._rules.deck import Hand
from gotfive_solver._rules.questions import Answer
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.message import tr
from gotfive_solver._text.short_repr import short_repr


@dataclass(frozen=True)
class Mistake:
    """An entry that the real rack contradicts."""

    path: str
    value: Answer | tuple[str, ...] | None
    """The true one, or None for a tile that was crossed off and is in the rack."""
    description: str

    def __repr__(self) -> str:
        return short_repr("Slip", path=self.path, value=self.value)

    def to_dict(self) -> dict[str, Any]:
        return json_of(self, "path value")


def revealed_rack(game: Record, name: str) -> Hand | None:
    for event in game.events:
        if isinstance(event, Guess) and event.player == name and answer_of(game, event):
            return tuple(sorted(event.tiles)) or None
    return None


def with_revealed_racks(game: Game, viewer: str) -> Game:
    """Adds the racks that right guesses revealed, since the viewer could see them all along.

    A rack that clashes with a recorded tile is left out.
    """
    named = {place.tile for place in mentions(game)}

    def revealed(player: Player) -> Player:
        hand = None if player.tiles else revealed_rack(game, player.name)
        if hand is None or not game.deck.is_rack(hand):
            return player
        if player.name == viewer:
            return replace(player, colours=player.colours or game.deck.colours_of(hand))
        return replace(player, tiles=hand, colours=None) if named.isdisjoint(hand) else player

    return replace(game, players=tuple(map(revealed, game.players)))


def mistakes(view: View, hand: Hand) -> tuple[Mistake, ...]:
    """In the order of the record.

    Where the colours are wrong, a clue may have been entered by its place or by its colour. It is
    blamed only if it is false both ways.
    """
    false_by_colour = _false_events(changed(view, _moved_with_colours(view, hand)), hand)
    answers = (m for m in _of_answers(view, hand) if event_number(m.path) in false_by_colour)
    found = [*_of_colours(view, hand), *_of_tiles(view, hand), *answers]
    return tuple(sorted(found, key=lambda mistake: event_number(mistake.path)))


def mending_colours(view: View, hand: Hand) -> tuple[Change, ...]:
    """Puts the colours in their true order, and makes no true clue false.

    A clue goes with its colour, as the page's buttons do, unless it is true only in its place.
    """
    moved = _moved_with_colours(view, hand)
    staying = _false_events(changed(view, moved), hand) - _false_events(view, hand)
    order = (Change(mistake.path, mistake.value) for mistake in _of_colours(view, hand))
    return (*order, *(change for change in moved if event_number(change.path) not in staying))


def _moved_with_colours(view: View, hand: Hand) -> tuple[Change, ...]:
    return by_colour(view, view.rack.colours, view.deck.colours_of(hand))


def _false_events(view: View, hand: Hand) -> set[int]:
    return {event_number(mistake.path) for mistake in _of_answers(view, hand)}


def _of_colours(view: View, hand: Hand) -> Iterator[Mistake]:
    if not view.rack.holds(hand):
        true = view.deck.colours_of(hand)
        words = tr(
            "the colours are {true}, not {old}",
            true=colour_names(true),
            old=colour_names(view.rack.colours),
        )
        yield Mistake(f"/players/{view.names.index(view.me)}/colours", true, words)


def _of_tiles(view: View, hand: Hand) -> Iterator[Mistake]:
    for mention in mentions(view):
        if mention.tile in hand:
            index = event_index(mention.entry)
            words = tr(
                "{entry}, but {tile} was in the rack",
                entry=describe_entry(view, mention.entry)
                if index is None
                else describe_event(view, view.events[index]),
                tile=mention.tile,
            )
            yield Mistake(mention.pointer, None, words)


def _of_answers(view: View, hand: Hand) -> Iterator[Mistake]:
    colours = view.deck.colours_of(hand)
    for index, event in enumerate(view.events):
        if event.player != view.me:
            continue
        pointer = event_pointer(index)
        if isinstance(event, Clue) and event.tile not in hand:
            question = event.question
            if (true := question.answer(view.deck, hand)) != event.answer:
                words = tr(
                    "recorded as {old}; in truth, {true}",
                    old=tr(
                        '"{text}"',
                        text=describe_answer(view.rack.colours, question, answer_of(view, event)),
                    ),
                    true=describe_answer(colours, question, true),
                )
                yield Mistake(f"{pointer}/{question.answer_key}", true, words)
        elif (
            isinstance(event, Guess)
            and event.tiles
            and (true := set(event.tiles) == set(hand)) != event.answer
        ):
            verdict = tr("right") if true else tr("wrong")
            words = tr("in truth, the guess was {verdict}", verdict=verdict)
            yield Mistake(f"{pointer}/correct", true, words)


def verdict_on_guess(view: View, had_slips: bool) -> str:
    """What to tell a player who guessed wrong, once every entry fits their real rack."""
    if had_slips:
        return tr("Everything now fits your real rack. The guess was made before that was mended.")
    for index, guess in enumerate(view.events):
        if isinstance(guess, Guess) and guess.player == view.me and guess.tiles:
            hand = tuple(sorted(guess.tiles))
            if not view.deck.is_rack(hand) or mistakes(first_events(view, index), hand):
                return tr("Everything fits your real rack, and rules out what was guessed.")
    return tr("Everything fits your real rack: the guess was a gamble that didn't come off.")
