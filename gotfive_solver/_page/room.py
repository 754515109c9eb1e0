"""What outlasts a single game on the page: the devices, their seats, and starting the next game."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gotfive_solver._advice.real_rack import mistakes
from gotfive_solver._editing.commands import GiveAway, Save
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.read import read_game
from gotfive_solver._formats.read_options import sound_rack
from gotfive_solver._game.event_dicts import read_tiles
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import EVERYONE
from gotfive_solver._game.record import colour_order, unknown_player
from gotfive_solver._page import actions, modes
from gotfive_solver._page.actions import Action
from gotfive_solver._page.host import Host
from gotfive_solver._page.requests import MovedOn, NotUnderstood
from gotfive_solver._page.taps import OpensPanel, Taps
from gotfive_solver._present.lesson import STEPS
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rules import Rules
from gotfive_solver._table.mode import Mode
from gotfive_solver._table.puzzle import PuzzleTable, puzzle_game
from gotfive_solver._table.seats.kept_seating import kept_seating
from gotfive_solver._table.seats.seating import Device, Seating, new_key
from gotfive_solver._table.store import Store, check_fits
from gotfive_solver._table.table import Outcome
from gotfive_solver._text.message import Language, tr

_SEAT_ACTIONS = ("claim", "withdraw", "decide", "free", "move", "read")
_GAME_ACTIONS = ("new", "rematch", "start", "save", "teach", "real", "give away")
ACTIONS = (*_SEAT_ACTIONS, *_GAME_ACTIONS, *actions.SET_UP, *actions.SETTINGS, *actions.IN_PLAY)


class Ending(NamedTuple):
    """The words of the question that is asked before the current game is replaced."""

    title: str
    warning: str
    yes: str


class Room:
    """Holds the current game and the seating, and decides which devices may change them.

    A new game is fully checked before it replaces the current one, so a refusal changes nothing.
    """

    def __init__(self, host: Host, deck: Deck, rules: Rules) -> None:
        self.host, self.deck, self.rules = host, deck, rules
        self.seating = Seating()
        self.taps: Taps | None = None
        self._earlier_players: tuple[str, ...] = ()
        self._lingering: dict[int, tuple[Game, str]] = {}
        """The game and the seat of each device that stays on the reviews after a rematch."""

    @property
    def last_players(self) -> tuple[str, ...]:
        if self.taps and not self.seating.mode.is_dealt:
            return self.taps.table.game.names
        return self._earlier_players or self.host.last_players

    def left_behind(self, device: Device) -> tuple[Game, str] | None:
        return self._lingering.get(id(device))

    @property
    def is_running(self) -> bool:
        """Whether a new game would cut one short."""
        taps = self.taps
        if taps is None or taps.is_over:
            return False
        game = taps.table.game
        has_racks = self.seating.racks or any(p.tiles or p.colours for p in game.players)
        return bool(game.events or game.centre or has_racks)

    def resume(self, game: Game, store: Store) -> None:
        seating = kept_seating(store)
        fits = seating is not None and modes.still_fits(seating, game, self.host)
        seating = seating or Seating()
        if not fits:
            seating.next_game(modes.mode_of(game, self.host), keep_seats=False)
            seating.started = not seating.mode.is_shared
        table = modes.table_for(seating.mode, game, store, self.host)
        self.leave()
        self.seating, self.taps = seating, modes.taps_for(table, seating)

    def leave(self) -> None:
        if self.taps:
            self._earlier_players = self.last_players
            self.taps.table.store.close()
        self.taps, self._lingering = None, {}

    def begin(self, game: Game, mode: Mode, *, keep_seats: bool = False) -> None:
        check_fits(game)
        modes.table_for(mode, game, Store(), self.host)
        table = modes.table_for(mode, game, self.host.new_store(), self.host)
        self.leave()
        self.seating.next_game(mode, keep_seats=keep_seats)
        self.taps = modes.taps_for(table, self.seating)
        table.save()

    def begin_from_file(self, game: Game, mode: Mode | None = None) -> None:
        if mode is None:
            mode = Mode.PUZZLE if modes.opens_as_puzzle(game) else modes.mode_of(game, self.host)
        self.begin(game if mode.has_turns else puzzle_game(game), mode)
        self.seating.started |= (
            mode.is_typed_alone and colour_order(game, game.player()) is not None
        )

    def open_file(self, device: Device, contents: bytes) -> None:
        """The game is copied to a new store, so that no file is overwritten."""
        with self._replacing(device):
            self.begin_from_file(read_game(contents, EVERYONE))
            if not self.seating.mode.is_shared:
                self._seat_as_me(device)

    def submit(self, device: Device, action: Action, language: Language) -> Outcome:
        # Whoever is still on the last game's reviews has a seat in this one all the same.
        is_for_their_seat = self.left_behind(device) and action.name in _SEAT_ACTIONS
        if action.name == "rematch" and self.left_behind(device):
            del self._lingering[id(device)]
        elif action.game != self.seating.games and not is_for_their_seat:
            raise MovedOn
        elif action.name == "new":
            self._new_game(device, action, language)
        elif self.taps is None:
            raise InvalidInput(tr("play has not started yet"))
        elif action.name == "rematch":
            self._rematch(self.taps, device, action, language)
        elif action.name in _SEAT_ACTIONS:
            self._seat_action(self.taps, device, action)
            self.taps.settle()
            seated = {id(each) for each in self.seating.devices.values() if each.seat}
            self._lingering = {key: self._lingering[key] for key in seated & set(self._lingering)}
        else:
            return self._game_action(self.taps, device, action)
        return Outcome()

    def _seat_action(self, taps: Taps, device: Device, action: Action) -> None:
        seating = self.seating
        match action.name:
            case "read":
                device.notices_read = min(action["notice"].integer(), seating.last_notice)
            case "withdraw":
                device.claim = None
            case "decide":
                claim, approves = action["claim"].integer(), action["approves"].yes_or_no()
                seating.decide(_seat(taps, device), claim, approves)
            case "move":
                _seat(taps, device)
                device.move_key = device.move_key or new_key()
                raise OpensPanel("move")
            case "claim":
                seat = _seat_named(taps, action)
                if device.seat is None and seat not in (device.claim, *seating.held):
                    taps.confirm_seat(seat, action)
                seating.claim(device, seat)
            case _:
                seat = _seat_named(taps, action)
                if seating.may_free(device, seat):
                    title = tr("Free {name}'s seat?", name=seat)
                    action.replies.confirm(
                        "free", title, tr("The whole table is told."), tr("Free it")
                    )
                seating.free(seat, device)

    def _game_action(self, taps: Taps, device: Device, action: Action) -> Outcome:
        if action.name == "save":
            if not self.seating.is_host(device):
                raise InvalidInput(tr("only the host can do that"))
            outcome = taps.table.do(Save())
            self.host.tell(*outcome.echo)
            return outcome
        seat = _seat(taps, device)
        if action.name == "start":
            taps.start()
        elif action.name == "teach":
            self.seating.teaches = action["teaches"].yes_or_no()
            self.seating.steps_back = (
                action["back"].integer(0, len(STEPS)) if "back" in action else 0
            )
            if "read" in action:
                self.seating.steps_read = action["read"].integer()
        elif action.name == "give away":
            taps.table.do(GiveAway(), seat, action.replies)
            raise OpensPanel("sheet?which=more")
        elif action.name == "real":
            self._note_real_rack(taps, read_tiles(action["tiles"]))
            raise OpensPanel("real")
        else:
            return taps.act(device, seat, action)
        return Outcome()

    def _note_real_rack(self, taps: Taps, tiles: tuple[int, ...]) -> None:
        if taps.table.game.player().tiles is not None:
            raise NotUnderstood
        hand = tuple(sorted(sound_rack(tiles, taps.table.game.deck)))
        had_slips = self.seating.had_slips and self.seating.real_rack == list(hand)
        self.seating.had_slips = had_slips or bool(mistakes(taps.table.view(), hand))
        self.seating.real_rack = list(hand)

    def _new_game(self, device: Device, action: Action, language: Language) -> None:
        with self._replacing(device):
            mode = Mode(action["mode"].choice(modes.modes_of(self.host)))
            deck = self.taps.table.game.deck if self.taps and "same_deck" in action else self.deck
            game = modes.new_game(mode, action, deck, self.rules, language, self.host)
            self._confirm_ending(action)
            self.begin(game, mode)
            self.seating.teaches = mode is Mode.PRACTICE and "teaches" in action
            self._seat_as_me(device)

    def _rematch(self, taps: Taps, device: Device, action: Action, language: Language) -> None:
        seating, was_over = self.seating, taps.is_over
        with self._replacing(device):
            game = modes.rematch(seating.mode, taps.table.game, language)
            self._confirm_ending(action)
            self.begin(game, seating.mode, keep_seats=True)
        if was_over and seating.mode.is_shared:
            for other in seating.devices.values():
                if other is not device and other.seat is not None:
                    self._lingering[id(other)] = taps.table.game, other.seat

    def _seat_as_me(self, device: Device) -> None:
        """Seats a phone as the game's `me`. The serving computer, which all can see, gets none."""
        if self.taps and not device.is_owner:
            self.seating.seat(device, self.taps.table.game.me)

    @contextmanager
    def _replacing(self, device: Device) -> Iterator[None]:
        """Checks that a device may replace the game, and tells a table whose game is cut short."""
        if not self.may_replace_game(device):
            raise InvalidInput(tr("only the host can do that"))
        # Where there are no files to move to, the player is asked, and can download it.
        if self.taps and self.taps.table.unsaved and self.host.has_seats:
            raise InvalidInput(tr("this game is not saved yet"))
        was_running, by = self.is_running and self.seating.mode.is_shared, device.seat
        yield
        if was_running:
            text = tr("{name} ended the game, and began another.", name=by or tr("The host"))
            self.seating.announce(text, for_lobby=True)
            device.notices_read = self.seating.last_notice

    def _confirm_ending(self, action: Action) -> None:
        if ending := self.ending:
            action.replies.confirm("end", *ending)

    @property
    def ending(self) -> Ending | None:
        """What to ask before this game is replaced. None if it is over or easy to reopen."""
        end, yes = tr("End the game in progress?"), tr("End it")
        if self.taps and self.taps.table.unsaved:
            return Ending(end, tr("This game is NOT SAVED, and would be lost."), yes)
        if not self.is_running or self.host.lists_games:
            return None
        if self.seating.mode.is_shared:
            warning = tr("This game ends for everyone, and the table is told. It stays saved.")
            return Ending(end, warning, yes)
        if self.taps and isinstance(table := self.taps.table, PuzzleTable) and table.progress.day:
            return None
        warning = tr("It stays saved on the computer, and can be opened again from its file.")
        return Ending(tr("Leave this game?"), warning, tr("Leave it"))

    def may_replace_game(self, device: Device) -> bool:
        taps = self.taps
        if (
            taps is None
            or self.seating.is_host(device)
            or not (self.seating.held or self.is_running)
        ):
            return True
        return taps.is_over and device.seat is not None


def _seat(taps: Taps, device: Device) -> str:
    if (seat := taps.seat_of(device)) is None:
        raise InvalidInput(tr("take a seat first"))
    return seat


def _seat_named(taps: Taps, action: Action) -> str:
    if (seat := action["seat"].text()) not in taps.seats:
        raise InvalidInput(unknown_player(seat, taps.seats))
    return seat
