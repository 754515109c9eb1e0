"""The page's entry point, which a host calls with each request."""

from __future__ import annotations

import json
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from pathlib import Path
from traceback import extract_tb
from typing import Any

from gotfive_solver._editing.commands import Save
from gotfive_solver._editing.prompts import MustAsk
from gotfive_solver._errors import GotFiveError, InvalidInput
from gotfive_solver._game.game import Game
from gotfive_solver._page import panels, screens
from gotfive_solver._page.actions import Action, read_json
from gotfive_solver._page.device_view import DeviceView, device_view
from gotfive_solver._page.host import Host
from gotfive_solver._page.requests import NotUnderstood, Reply, Request, TurnedAway, UnknownToken
from gotfive_solver._page.room import ACTIONS, Room
from gotfive_solver._page.taps import OpensPanel
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._table.mode import Mode
from gotfive_solver._table.puzzle import PuzzleTable
from gotfive_solver._table.puzzle_progress import LARGEST_COUNT
from gotfive_solver._table.seats.seating import PART, Device, Seating
from gotfive_solver._table.store import SaveFailed, Store, file_text
from gotfive_solver._table.table import Outcome, Table
from gotfive_solver._text.languages import plain
from gotfive_solver._text.message import capitalised, joined, tr


class Page:
    """Answers each `Request` with a `Reply`, through `handle`, which any thread may call.

    It holds a lock while the game changes, and saves the seating after each change.
    """

    def __init__(self, host: Host, deck: Deck = BOXED, rules: Rules = BOXED_RULES) -> None:
        """The deck and the rules are those that a new game starts from."""
        self.host = host
        self._room = Room(host, deck, rules)
        self._only_device = Device(is_owner=True)
        self._kept: tuple[Store, str] | None = None
        self._seating_failure: str | None = None
        self._lock = threading.RLock()
        self._changes = 0
        self.started_at = time.time_ns()

    @property
    def version(self) -> str:
        """Changes whenever any device may have something new to see."""
        return f"{self.started_at}.{self._changes}"

    @property
    def seating(self) -> Seating:
        return self._room.seating

    @property
    def table(self) -> Table | None:
        return self._room.taps.table if self._room.taps else None

    @property
    def game(self) -> Game | None:
        return self.table.game if self.table else None

    @property
    def store(self) -> Store | None:
        return self.table.store if self.table else None

    @property
    def unsaved(self) -> str | None:
        if self.table is None:
            return None
        return self.table.unsaved.message if self.table.unsaved else self._seating_failure

    def handle(self, request: Request) -> Reply:
        """Answers one request. A refused entry has status 200, so that browsers log no error."""
        request = replace(request, language=plain(request.language))
        say = request.language.say
        try:
            return Reply(self._route(request))
        except TurnedAway as error:
            return Reply({"error": say(error.message)}, error.status)
        except GotFiveError as error:
            example = joined(error.example[1:], " / ") if isinstance(error, InvalidInput) else ""
            hint = [tr("A game is written like this: {lines}", lines=example)] if example else []
            return Reply({"error": say(joined([capitalised(error.message), *hint], ". "))})
        except Exception as error:
            # The error's own words may name a tile, so only its kind and its place are told.
            place = extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__}, {Path(place.filename).name}:{place.lineno}"
            self.host.tell(tr("That analysis failed ({error}). The game goes on.", error=fault))
            return Reply({"error": say(tr("That failed. The game goes on."))}, 500)

    def resume(self, game: Game, store: Store) -> None:
        """Goes on with a game that a store has."""
        with self._changing():
            self._room.resume(game, store)

    def begin(self, game: Game, mode: str | None = None) -> None:
        """Takes a game from elsewhere into a new store. A refusal changes nothing."""
        with self._changing():
            self._room.begin_from_file(game, Mode(mode) if mode else None)

    def leave(self) -> None:
        with self._changing():
            self._room.leave()

    def save(self) -> None:
        """Tries the store again, and shows whether that worked."""
        with self._changing():
            if self.table:
                self.table.save()

    def touch(self) -> None:
        """Changes `version`, so that screens are redrawn after a change in the host's own data."""
        self._changes += 1

    def close(self) -> str | None:
        """Rescues an unsaved game if any place will take it; if none does, says why."""
        with self._changing():
            if (table := self.table) and table.unsaved:
                with suppress(SaveFailed):
                    self.host.tell(*table.do(Save()).echo)
        if self.store:
            self.store.close()
        return self.unsaved if table and table.unsaved else None

    def _route(self, request: Request) -> dict[str, Any]:
        if request.path == "join" and self.host.has_seats:
            return {"token": self._join(request)}
        device = self._device(request)
        match request.path.split("/"):
            case ["state"]:
                return self._state(device, request)
            case ["panel", name]:
                return self._panel(device, request, name)
            case ["download"]:
                if (game := self._seen_by(device).download) is None:
                    raise TurnedAway(403, tr("take a seat first"))
                return {"file": file_text(game)}
            case ["do"]:
                return self._do(device, request)
            case ["open"]:
                with self._changing():
                    self._room.open_file(device, request.body)
                return {"state": self._state(device, request)}
        raise NotUnderstood

    def _join(self, request: Request) -> str:
        match read_json(request.body):
            case {"key": str(key)} as values if isinstance(values.get("token"), str | None):
                with self._changing():
                    if token := self.seating.join(key, values.get("token")):
                        return token
                raise UnknownToken
        raise NotUnderstood

    def _device(self, request: Request) -> Device:
        if not self.host.has_seats:
            return self._only_device
        if (device := self.seating.devices.get(request.token)) is None:
            raise UnknownToken
        return device

    def _seen_by(self, device: Device, since: str | None = None) -> DeviceView:
        """A snapshot, so that slow work on it holds no lock."""
        with self._lock:
            return device_view(self._room, device, self.version, self.unsaved, since)

    def _state(self, device: Device, request: Request) -> dict[str, Any]:
        return screens.state(self.host, self._seen_by(device), request.language)

    def _panel(self, device: Device, request: Request, name: str) -> dict[str, Any]:
        seen = self._seen_by(device, request.query.get("at"))
        if name == "first_check" and seen.puzzle and seen.puzzle.hints:
            name = "sheet"  # Only a result that has no hint yet is worth a warning.
        panel = panels.panel(name, request.query, self.host, seen, request.language)
        with self._lock:
            if panel and name in ("hint", "sheet") and isinstance(self.table, PuzzleTable):
                self.table.note_help()
        return panel

    def _do(self, device: Device, request: Request) -> dict[str, Any]:
        action, language = Action.read(request.body), request.language
        outcome = Outcome()
        try:
            with self._changing():
                self._note_time(action)
                if action.name in ACTIONS:
                    outcome = self._room.submit(device, action, language)
                else:
                    self.host.act(action, self)
                    self.touch()
        except OpensPanel as opened:
            there = replace(request, target=opened.panel)
            return {**self._panel(device, there, there.path), "path": opened.panel}
        except MustAsk as asked:
            return screens.question(
                self.host, self._seen_by(device), language, asked.prompt, action
            )
        said = language.say(joined(outcome.echo, ". "))
        return {"state": self._state(device, request), "said": said}

    def _note_time(self, action: Action) -> None:
        if isinstance(table := self.table, PuzzleTable):
            match action.clock:
                case [table.progress.attempt, int(seconds)] if seconds <= LARGEST_COUNT:
                    table.note_time(seconds)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Holds the lock during a change, then saves the seating and updates `version`.

        It does so after an error too, since a refused action may have added a notice.
        """
        with self._lock:
            before, was_unsaved = self._snapshot(), self.unsaved
            try:
                yield
            finally:
                if (store := self.store) is not None:
                    self._keep_seating(store)
                    while notice := store.take_notice():
                        self.host.tell(notice)
                self._changes += self._snapshot() != before
                if self.unsaved and not was_unsaved:
                    self.host.tell(tr("NOT SAVED: {cause}", cause=self.unsaved))

    def _keep_seating(self, store: Store) -> None:
        """Writes only what has changed, or what has moved to another store."""
        if self._kept != (store, text := json.dumps(asdict(self.seating))):
            try:
                store.keep(PART, text)
                self._kept, self._seating_failure = (store, text), None
            except SaveFailed as failure:
                self._kept, self._seating_failure = None, failure.message

    def _snapshot(self) -> tuple[object, ...]:
        table, taps = self.table, self._room.taps
        game = taps and (taps.table.game, taps.revision, dict(taps.held.by_sender))
        return asdict(self.seating), table, game, self.unsaved
