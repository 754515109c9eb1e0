"""What the phone app adds to the page: the list of games, and links."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from gotfive_solver._browser.game_list import listed_game
from gotfive_solver._browser.links import day_in, fragment_of, read_link
from gotfive_solver._browser.storage import Storage, StoredGame
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.read import read_game
from gotfive_solver._page.actions import Action
from gotfive_solver._page.device_view import DeviceView
from gotfive_solver._page.host import Host
from gotfive_solver._page.page import Page
from gotfive_solver._table.mode import Mode
from gotfive_solver._table.puzzle import check_is_out
from gotfive_solver._table.puzzle_log import PuzzleLog
from gotfive_solver._text.message import tr

# A denser code can't be read off a phone's screen.
_LONGEST_IN_A_CODE = 1200


class AppHost(Host):
    """The `Host` for the phone app. It saves games in the browser, and `site` is the app's URL."""

    package = "gotfive_solver._browser"
    lists_games = True

    def __init__(self, storage: Storage, site: str) -> None:
        self.storage, self.site = storage, site
        self.now = datetime.now().astimezone()
        """The phone's time at the tap that is being answered."""
        self.puzzle_log = PuzzleLog(storage.days, lambda: self.now)

    @property
    def has_played(self) -> bool:
        return bool(self.storage.games) or super().has_played

    @property
    def last_players(self) -> tuple[str, ...]:
        summaries = (row.summary for row in self.storage.newest_first)
        return tuple(
            next((s.get("players", ()) for s in summaries if s.get("mode") == Mode.SOLO), ())
        )

    def new_store(self) -> StoredGame:
        return self.storage.new_game()

    def link_to(self, seen: DeviceView) -> str:
        if seen.puzzle and seen.puzzle.day and not seen.puzzle.is_early:
            return f"{self.site}#day={seen.puzzle.day}"
        return self._link_with_the_game(seen)

    def _link_with_the_game(self, seen: DeviceView) -> str:
        assert seen.view is not None
        is_puzzle = seen.mode is Mode.PUZZLE
        # A puzzle's note is its name.
        note = seen.whole_game.note if is_puzzle and seen.whole_game else None
        return f"{self.site}#{fragment_of(replace(seen.view, note=note), is_puzzle=is_puzzle)}"

    def act(self, action: Action, page: Page) -> None:
        match action.name:
            case "resume game":
                stored = self.storage.find(action["game"].text())
                if stored is not page.store:
                    resume(page, stored)
            case "delete game":
                self._delete(self.storage.find(action["game"].text()), action, page)
            case "open link":
                shared = read_link(action["link"].text())
                page.begin(shared.game, Mode.PUZZLE if shared.is_puzzle else None)
            case _:
                super().act(action, page)

    def panel(self, name: str, query: Mapping[str, str], seen: DeviceView) -> dict[str, Any] | None:
        match name:
            case "games":
                return {"games": [listed_game(row) for row in self.storage.newest_first]}
            case "game":
                return {"game": listed_game(self.storage.find(query.get("game", "")).row)}
            case "share" if seen.view:
                link = self._link_with_the_game(seen)
                return {"link": link, "fits_a_code": len(link) <= _LONGEST_IN_A_CODE}
            case "link":
                return self._offer(query.get("link", ""))
            case "paste":
                return {}
        return None

    def _offer(self, link: str) -> dict[str, Any]:
        try:
            if day := day_in(link):
                check_is_out(self.puzzle_log, day)
                return {"template": "day_link", "day": day}
            return {"link": link, "shared": read_link(link), "fault": None}
        except InvalidInput as error:
            return {"fault": error.message}

    def _delete(self, stored: StoredGame, action: Action, page: Page) -> None:
        action.replies.confirm(
            "delete", tr("Delete this game?"), tr("This can't be undone."), tr("Delete")
        )
        if stored is page.store:
            page.leave()
        del self.storage.games[stored.row.id]


def resume(page: Page, stored: StoredGame) -> None:
    page.resume(read_game(stored.row.text), stored)
