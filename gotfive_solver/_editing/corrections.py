"""Applying a command to a game's record, which gives a new game.

Nothing here saves or shows anything, so live games and transcript files share this code.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gotfive_solver._editing import edits
from gotfive_solver._editing.clue_positions import by_colour
from gotfive_solver._editing.commands import (
    AddNote,
    Cross,
    Delete,
    Edit,
    Enter,
    Favourite,
    GameChange,
    Mend,
    RecordChange,
    Rename,
    Retile,
    SetCentre,
    SetColours,
    SetEntries,
    SetFirst,
    SetHelp,
    SetPlayers,
    SetRack,
    SetRules,
    Suppose,
    SwapRacks,
)
from gotfive_solver._editing.mistyped_tiles import (
    Draft,
    carried_from_clue,
    carried_from_home,
    drafted,
    with_room_made,
)
from gotfive_solver._editing.prompts import MustAsk, Option, Prompt, Replies
from gotfive_solver._editing.value_changes import changed
from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._game.mentions import mentions_of
from gotfive_solver._game.physical_checks import Untrue, check_truth, could_be_true, existing_tile
from gotfive_solver._game.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Pool,
    Seen,
    event_pointer,
    tiles_shown,
    true_answer,
)
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import first_events, redacted
from gotfive_solver._text.json_node import clean_name
from gotfive_solver._text.message import joined, tr


class NamesHiddenTile(InvalidInput):
    """The command names a tile that is recorded in the sender's own rack.

    No other refusal depends on the sender's hidden tiles.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(tr("that names a tile which is recorded in your own rack"))
        self.game = game
        """The game as the command would have left it."""


def stated(game: Game, command: GameChange, seat: str) -> Game | None:
    """The unchecked game after a command that affects no other entry. None for other commands."""
    match command:
        case Cross(player=player):
            return edits.with_marks(game, player or seat, command)
        case Favourite() | Suppose():
            return edits.with_marks(game, seat, command)
        case SetHelp(level):
            return edits.with_player(game, seat, help=level)
        case SetEntries(entries):
            return replace(game, entries=entries)
        case AddNote(text):
            return replace(game, note=" ".join(filter(None, [game.note, text])) or None)
        case SetRules(rules):
            return replace(game, rules=rules)
        case Mend(changes):
            return changed(game, changes)
        case SetRack(player, tiles) if player == seat:
            return edits.with_player(game, seat, tiles=tiles)
        case SetColours(player, colours) if game.player(player).tiles is not None:
            return edits.with_player(game, player, colours=colours)
    return None


def as_entered(game: Game, events: Sequence[Event], seat: str) -> tuple[Event, ...]:
    """In a game that is recorded without turns, turns each draw into a `Seen` event."""
    is_light = game.are_entries_light
    return tuple(Seen(seat, (e.tile,)) if is_light and isinstance(e, Draw) else e for e in events)


def edited(
    game: Game,
    command: GameChange,
    replies: Replies,
    seat: str | None = None,
    *,
    trusts_racks: bool = False,
) -> Game:
    """The checked game after a command from the player `seat`, who is `me` by default.

    Raises `MustAsk` where a reply is missing, and `InvalidInput` for what can't be true. With
    `trusts_racks`, a tile that is in a rack and elsewhere too is refused, and not asked about.
    """
    seat = seat or game.me
    if after := stated(game, command, seat):
        if isinstance(command, RecordChange):
            _check(game, after, seat, after)
        return after
    if isinstance(command, Enter | Edit):
        command = replace(command, events=as_entered(game, command.events, seat))
    typed = command.events if isinstance(command, Enter | Edit) else ()
    for tile in _tiles_given(command):
        existing_tile(game.deck, tile)
    draft = _draft(game, command, replies, seat)
    seat = edits.seat_in(draft.game, game, seat)
    try:
        after = with_room_made(draft, seat, replies, trusts_racks=trusts_racks)
    except MustAsk:
        if replies.can_ask:
            raise
        after = draft.game  # The check names the entry that is in the way.
    after = _with_racks_in_order(game, after)
    if after.players != game.players:  # No answer can be worked out from a rack that isn't one.
        _check(game, replace(after, events=()), seat)
    after = edits.with_answers_anew(game, after, typed)
    _check(game, after, seat)
    # Last of all, so that an ordinary slip gives nothing away.
    if after.player(seat).tiles is not None and not could_be_true(after):
        raise NamesHiddenTile(after)
    return after


def _tiles_given(command: GameChange) -> Iterator[int]:
    match command:
        case Enter() | Edit():
            for event in command.events:
                yield from event.tiles if isinstance(event, Guess) else tiles_shown(event)
        case SetRack() | SetCentre():
            yield from command.tiles
        case Retile():
            yield from (command.old, command.new)


def _check(before: Game, after: Game, seat: str, checked: Game | None = None) -> None:
    """By default, only what the seat can see is checked."""
    is_hidden = after.player(seat).tiles is not None
    try:
        check_truth(checked or (redacted(after, seat) if is_hidden else after), seat)
    except Untrue as error:
        raise edits.refusal_of(error, before, after) from None


def _draft(game: Game, command: GameChange, replies: Replies, seat: str) -> Draft:
    match command:
        case Enter(events, before):
            number = len(game.events) + 1 if before is None else before
            longer = edits.inserted(game, number, events)
            if isinstance(guess := events[0], Guess) and reveals_a_rack(game, guess, seat):
                longer = edits.with_tiles(longer, guess.player, guess.tiles)
            return drafted(longer, _entries(number, events), seat)
        case Edit():
            return _edit(game, command, replies, seat)
        case Delete(number):
            return Draft(edits.replaced(game, number, []))
        case Retile():
            return _retile(game, command, seat)
        case SetColours():
            return Draft(_recoloured(game, command, replies))
        case SetRack(player, tiles):
            name = game.player(player).name
            racked = edits.with_tiles(game, name, tiles)
            return drafted(racked, [f"/players/{game.names.index(name)}"], seat)
        case SetCentre(tiles):
            draft = drafted(edits.with_centre(game, tiles), ["/centre"], seat)
            for own in game.deck.of_colour.values():
                was, now = game.deck.set_of(game.centre) & own, game.deck.set_of(tiles) & own
                match game.deck.numbers_in(was & ~now), game.deck.numbers_in(now & ~was):
                    case [old], [new]:
                        draft = carried_from_home(draft, old, new)
            return draft
        case SwapRacks(one, other):
            return Draft(
                edits.with_racks_swapped(game, *(_opponent(game, n, seat) for n in (one, other)))
            )
        case Rename(old, new):
            return Draft(edits.renamed(game, game.player(old).name, clean_name(new)))
        case SetPlayers(names):
            return Draft(edits.with_players(game, names))
        case SetFirst(player):
            return Draft(_restarted(game, game.player(player).name, replies))
    raise AssertionError(command)


def _restarted(game: Game, first: str, replies: Replies) -> Game:
    if game.events and first != game.names[0]:
        title = tr("Did {name} have the first turn of this game?", name=first)
        line = tr("The game is under way, and this changes where each round starts.")
        if game.rules.equal_turns:
            line = joined([line, tr("That decides who still has a turn after a right guess.")])
        replies.confirm("first", title, line, tr("Yes, correct it"))
    return edits.started_by(game, first)


def _entries(number: int, events: Sequence[Event]) -> list[str]:
    return [event_pointer(number - 1 + offset) for offset in range(len(events))]


def _opponent(game: Game, player: str, seat: str) -> str:
    if (name := game.player(player).name) == seat:
        raise InvalidInput(tr("you can't see your own tiles, so you can't enter them"))
    return name


def reveals_a_rack(game: Game, event: Event, seat: str) -> bool:
    """Whether this is an opponent's right guess that differs from the rack recorded for them."""
    if not isinstance(event, Guess) or event.player == seat:
        return False
    return event.answer is True and true_answer(game, event) is False


def _edit(game: Game, command: Edit, replies: Replies, seat: str) -> Draft:
    number, events = command.number, command.events
    was = edits.event_at(game, number)
    draft = drafted(edits.replaced(game, number, events), _entries(number, events), seat)
    if not events or isinstance(was, Clue) != isinstance(events[0], Clue) or isinstance(was, Pool):
        return draft
    before, now = set(tiles_shown(was)), set(tiles_shown(events[0]))
    if len(before - now) != 1 or len(now - before) != 1:
        return draft
    (old,), (new,) = before - now, now - before
    if isinstance(was, Clue):
        is_sure = (
            not edits.lacks_centre(game)
            and not GameState.after(first_events(game, number - 1)).pool_in_doubt
        )
        return carried_from_clue(draft, old, new, is_sure, replies)
    return carried_from_home(draft, old, new)


def _retile(game: Game, command: Retile, seat: str) -> Draft:
    own = f"/players/{game.names.index(seat)}/"
    places = [m for m in mentions_of(game, command.old) if not m.pointer.startswith(own)]
    if not places:
        raise InvalidInput(tr("no entry names {tile}", tile=command.old))
    # A tile that is in a rack and was seen face up too is wrong in the rack alone.
    return Draft(game).retyped(places[:1] if places[0].place == "rack" else places, command.new)


def _with_racks_in_order(before: Game, after: Game) -> Game:
    for player in after.players:
        if player.tiles and player.name in before.names and before.player(player.name) != player:
            after = edits.with_tiles(after, player.name, player.tiles)
    return after


def _recoloured(game: Game, command: SetColours, replies: Replies) -> Game:
    player = game.player(command.player)
    in_place = edits.with_player(game, player.name, colours=command.colours)
    if player.colours is None or player.name != game.me:
        return in_place
    moved = changed(in_place, by_colour(game, player.colours, command.colours))
    if moved == in_place:
        return in_place
    prompt = Prompt(
        tr("Some clues would read differently. Which is your rack?"),
        (),
        (
            Option("position", tr("The clues stay in their places"), in_place),
            Option("colour", tr("The clues go with their colours"), moved),
        ),
        unasked="position",
    )
    return moved if (command.reading or replies.to(prompt)) == "colour" else in_place
