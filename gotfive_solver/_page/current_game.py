"""The game that the page is showing, and who may replace it or change its seats."""

from __future__ import annotations

from gotfive_solver._editing.commands import Save, SetEntries
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.read import read_game
from gotfive_solver._game.event_dicts import read_tiles
from gotfive_solver._game.game import Game
from gotfive_solver._game.physical_checks import EVERYONE
from gotfive_solver._game.record import colour_order, unknown_player
from gotfive_solver._page import actions, modes
from gotfive_solver._page.actions import Action
from gotfive_solver._page.host import Host
from gotfive_solver._page.lost_game import slips_against
from gotfive_solver._page.requests import MovedOn, NotUnderstood
from gotfive_solver._page.served_game import OpensPanel, ServedGame
from gotfive_solver._page.served_puzzle import ServedPuzzle
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rules import Rules
from gotfive_solver._table.autosave import check_fits
from gotfive_solver._table.mode import Mode
from gotfive_solver._table.outcome import Outcome
from gotfive_solver._table.puzzle import puzzle_game
from gotfive_solver._table.seats.kept import kept_seating
from gotfive_solver._table.seats.seating import Device, Seating, new_key
from gotfive_solver._table.store import NoStore, Store
from gotfive_solver._text.message import Language, tr

_SEAT_ACTIONS = ("claim", "withdraw", "decide", "free", "move", "read")
_GAME_ACTIONS = ("new", "rematch", "start", "save", "teach", "real")
ACTIONS = (*_SEAT_ACTIONS, *_GAME_ACTIONS, *actions.SET_UP, *actions.SETTINGS, *actions.IN_PLAY)


class CurrentGame:
    """Whatever replaces the game is checked whole before anything changes."""

    def __init__(self, host: Host, deck: Deck, rules: Rules) -> None:
        self.host, self.deck, self.rules = host, deck, rules
        self.seating = Seating()
        self.served: ServedGame | None = None
        self.finished: Game | None = None
        """The game before a rematch, for those who are still on its reviews."""

    @property
    def is_running(self) -> bool:
        """Whether a new game would cut one short."""
        served = self.served
        if served is None or served.is_over:
            return False
        game = served.table.game
        return bool(game.events or game.centre or any(p.tiles or p.colours for p in game.players))

    def resume(self, game: Game, store: Store) -> None:
        seating = kept_seating(store)
        fits = seating is not None and modes.still_fits(seating, game, self.host)
        seating = seating or Seating()
        if not fits:
            seating.next_game(modes.mode_of(game, self.host), keep_seats=False)
            seating.started = not seating.mode.is_shared
        table = modes.table_for(seating.mode, game, store, self.host)
        self.leave()
        self.seating, self.served = seating, modes.served(table, seating)

    def leave(self) -> None:
        if self.served:
            self.served.table.store.close()
        self.served = self.finished = None

    def begin(self, game: Game, mode: Mode, *, keep_seats: bool = False) -> None:
        check_fits(game)
        modes.table_for(mode, game, NoStore(), self.host)
        table = modes.table_for(mode, game, self.host.new_store(), self.host)
        self.leave()
        self.seating.next_game(mode, keep_seats=keep_seats)
        self.served = modes.served(table, self.seating)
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
        self._check_may_replace_game(device)
        was_running, by = self._is_shared_and_running, device.seat
        self.begin_from_file(read_game(contents, EVERYONE))
        self._after_replacing(device, by, was_running, takes_seat=not self.seating.mode.is_shared)

    def submit(self, device: Device, action: Action, language: Language) -> Outcome:
        if action.name == "rematch" and device.lingers:
            device.lingers = False
        elif action.game != self.seating.games:
            raise MovedOn
        elif action.name == "new":
            self._new_game(device, action, language)
        elif self.served is None:
            raise InvalidInput(tr("play has not started yet"))
        elif action.name == "rematch":
            self._rematch(self.served, device, action, language)
        elif action.name in _SEAT_ACTIONS:
            self._seat_action(self.served, device, action)
        else:
            return self._game_action(self.served, device, action)
        return Outcome()

    def _seat_action(self, served: ServedGame, device: Device, action: Action) -> None:
        seating = self.seating
        match action.name:
            case "read":
                device.notices_read = min(action["notice"].integer(), seating.last_notice)
            case "withdraw":
                device.claim = None
            case "decide":
                claim, approves = action["claim"].integer(), action["approves"].yes_or_no()
                seating.decide(_seat(served, device), claim, approves)
            case "move":
                _seat(served, device)
                device.move_key = device.move_key or new_key()
                raise OpensPanel("move")
            case "claim":
                seating.claim(device, _seat_named(served, action))
            case _:
                seat = _seat_named(served, action)
                if seating.may_free(device, seat):
                    title = tr("Free {name}'s seat?", name=seat)
                    action.confirm(title, tr("The whole table is told."), tr("Free it"))
                seating.free(seat, device)

    def _game_action(self, served: ServedGame, device: Device, action: Action) -> Outcome:
        if action.name == "save":
            if not self.seating.is_host(device):
                raise InvalidInput(tr("only the host can do that"))
            outcome = served.table.do(Save())
            self.host.tell(*outcome.echo)
            return outcome
        seat = _seat(served, device)
        if action.name == "start":
            served.start()
        elif action.name == "teach":
            self.seating.teaches = action["teaches"].yes_or_no()
            self.seating.steps_read = action["read"].integer() if "read" in action else 0
        elif action.name == "real":
            self._note_real_rack(served, read_tiles(action["tiles"]))
            raise OpensPanel("real")
        else:
            return served.act(device, seat, action)
        return Outcome()

    def _note_real_rack(self, served: ServedGame, tiles: tuple[int, ...]) -> None:
        if served.table.game.player().tiles is not None:
            raise NotUnderstood
        self.seating.had_slips = bool(slips_against(served.table.view(), tiles))
        self.seating.real_rack = sorted(tiles)

    def _new_game(self, device: Device, action: Action, language: Language) -> None:
        self._check_may_replace_game(device)
        mode = Mode(action["mode"].choice(modes.modes_of(self.host)))
        deck = self.served.table.game.deck if self.served and "same_deck" in action else self.deck
        game = modes.new_game(mode, action, deck, self.rules, language, self.host)
        self._confirm_ending(action)
        was_running, by = self._is_shared_and_running, device.seat
        self.begin(game, mode)
        self.seating.teaches = mode is Mode.PRACTICE and "teaches" in action
        if (
            self.served
            and "light" in action
            and action["light"].yes_or_no()
            and mode.is_typed_alone
        ):
            self.served.table.do(SetEntries(True))
        self._after_replacing(device, by, was_running, takes_seat=True)

    def _rematch(
        self, served: ServedGame, device: Device, action: Action, language: Language
    ) -> None:
        self._check_may_replace_game(device)
        seating, table, was_over = self.seating, served.table, served.is_over
        game = modes.rematch(seating.mode, table.game, language)
        self._confirm_ending(action)
        was_running = self._is_shared_and_running
        self.begin(game, seating.mode, keep_seats=True)
        if self.served and table.are_entries_light:
            self.served.table.do(SetEntries(True))
        if was_over and seating.mode.is_shared:
            self.finished = table.game
            for other in seating.devices.values():
                other.lingers = other is not device and other.seat is not None
        self._after_replacing(device, device.seat, was_running, takes_seat=False)

    def _after_replacing(
        self, device: Device, by: str | None, was_running: bool, *, takes_seat: bool
    ) -> None:
        """The computer that serves the table stands in view of all, so it is given no seat."""
        if self.served and takes_seat and not device.is_owner:
            self.seating.seat(device, self.served.table.game.me)
        if was_running:
            text = tr("{name} ended the game, and began another.", name=by or tr("The host"))
            self.seating.announce(text, for_lobby=True)
            device.notices_read = self.seating.last_notice

    @property
    def _is_shared_and_running(self) -> bool:
        return self.is_running and self.seating.mode.is_shared

    def _confirm_ending(self, action: Action) -> None:
        if warning := self.ending_warning:
            action.confirm(tr("End the game in progress?"), warning, tr("End it"))

    @property
    def ending_warning(self) -> str | None:
        """What to say before another game takes this one's place."""
        if self.served and self.served.table.unsaved:
            return tr("This game is NOT SAVED, and would be lost.")
        if isinstance(self.served, ServedPuzzle) and self.served.table.progress.day:
            return None
        if self._is_shared_and_running:
            return tr("This game ends for everyone, and the table is told. It stays saved.")
        return tr("This game stays saved.") if self.is_running else None

    def may_replace_game(self, device: Device) -> bool:
        served = self.served
        if (
            served is None
            or self.seating.is_host(device)
            or not (self.seating.held or self.is_running)
        ):
            return True
        return served.is_over and device.seat is not None

    def _check_may_replace_game(self, device: Device) -> None:
        if not self.may_replace_game(device):
            raise InvalidInput(tr("only the host can do that"))
        # Where there are no files to move to, the player is asked, and can download it.
        if self.served and self.served.table.unsaved and self.host.has_seats:
            raise InvalidInput(tr("this game is not saved yet"))


def _seat(served: ServedGame, device: Device) -> str:
    if (seat := served.seat_of(device)) is None:
        raise InvalidInput(tr("take a seat first"))
    return seat


def _seat_named(served: ServedGame, action: Action) -> str:
    if (seat := action["seat"].text()) not in served.seats:
        raise InvalidInput(unknown_player(seat, served.seats))
    return seat
