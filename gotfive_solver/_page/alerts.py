"""The warnings, notices and tips that are shown beside the game, the most urgent first."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, Literal, NamedTuple

from gotfive_solver._game.state import ending
from gotfive_solver._page.board import Board
from gotfive_solver._page.device_view import Claim, DeviceView
from gotfive_solver._page.held_entries import Waiting, are_tiles_there
from gotfive_solver._present import layout
from gotfive_solver._text.message import joined, listed, tr, tr_n

_CHARACTERS_IN_BRIEF = 130
_EVENTS_IN_A_TURN = 2


class Button(NamedTuple):
    """A button that sends `action` or opens `panel`. With neither, it downloads the game."""

    label: str
    action: dict[str, Any] | None = None
    panel: str = ""


class Alert(NamedTuple):
    """One message for the player, with the buttons that respond to it."""

    text: str
    buttons: tuple[Button, ...] = ()
    """The last button is the one that the player most likely wants."""
    kind: Literal["danger", "news", "notice", "tip"] = "news"
    earlier: tuple[str, ...] = ()
    """Other notices that its OK marks as read, the newest first."""
    in_brief: Button | None = None
    """Stands in for the buttons where there is room for only a few lines."""

    @property
    def headline(self) -> str:
        """The text to show where there is room for only a few lines."""
        is_long = self.in_brief and len(self.text) > _CHARACTERS_IN_BRIEF
        return tr("The table has news for you.") if is_long else self.text


def alerts(seen: DeviceView, language_code: str) -> list[Alert]:
    urgent = [*_unsaved(seen), *map(_claim, seen.claims)]
    if seen.waiting and seen.screen == "play":
        urgent.append(waiting_alert(seen, seen.waiting))
    notices = [*_notices(seen, language_code)]
    of_the_game = [*_of_the_game(seen, seen.board)] if seen.screen == "play" and seen.board else []
    if not _has_play_gone_on(seen):
        return [*urgent, *notices, *of_the_game]
    return urgent if seen.screen == "over" else [*urgent, *of_the_game, *notices]


def _has_play_gone_on(seen: DeviceView) -> bool:
    """Whether a turn has been played since the latest notice, which then gives way to news."""
    # Whoever lingers on the last game's reviews gets the next game's notices.
    then = seen.notices[-1].events if seen.notices and not seen.lingers else None
    return bool(
        seen.view and then is not None and len(seen.view.events) >= then + _EVENTS_IN_A_TURN
    )


def _unsaved(seen: DeviceView) -> Iterator[Alert]:
    if seen.unsaved:
        buttons = [Button(tr("Save elsewhere"), {"do": "save"})] if seen.is_host else []
        if seen.view:
            buttons.insert(0 if seen.has_seats else 1, Button(tr("Download")))
        yield Alert(tr("NOT SAVED: {cause}", cause=seen.unsaved), tuple(buttons), "danger")


def _claim(claim: Claim) -> Alert:
    if not claim.is_mine_to_decide:
        names = listed(claim.awaited)
        return Alert(
            tr("{seat}'s device waits for the approval of {names}.", seat=claim.seat, names=names)
        )
    text = tr(
        "A device asks for {name}'s seat. Is it theirs? It would see your tiles.", name=claim.seat
    )
    if claim.has_seen_the_rack:
        warning = tr("It has had another seat, and has seen {name}'s own rack.", name=claim.seat)
        text = joined([warning, text])
    decide = {"do": "decide", "claim": claim.number}
    return Alert(
        text,
        (
            Button(tr("Refuse"), {**decide, "approves": False}),
            Button(tr("Approve"), {**decide, "approves": True}),
        ),
    )


def waiting_alert(seen: DeviceView, waiting: Waiting) -> Alert:
    """What the sender of a held entry waits for, or what a witness is asked."""
    sender = waiting.sender
    no = {"do": "witness", "player": sender, "tiles": waiting.tiles, "agrees": False}
    if seen.view and sender == seen.view.me:
        return Alert(_awaited(waiting), (Button(tr("Take back"), no),))
    if waiting.is_draw:
        text = tr("{name} has tapped the drawn tile. Tap it too, as a check.", name=sender)
        return Alert(text, (Button(tr("Tap it"), panel="pad?purpose=draw"),))
    yes = Button(tr("Yes"), no | {"agrees": True})
    are_racks_done = all(rack.state == "confirmed" for rack in seen.racks)
    if seen.screen == "setup" and are_racks_done and not waiting.rack_owner:
        yes = Button(tr("Yes: start the game"), no | {"agrees": True, "starts": True})
    question = are_tiles_there(waiting.tiles, waiting.rack_owner)
    text = joined([tr("Check what {name} tapped.", name=sender), question])
    return Alert(text, (Button(tr("No"), no), yes), in_brief=Button(tr("Answer"), panel="alerts"))


def _awaited(waiting: Waiting) -> str:
    tiles, names = listed(waiting.tiles), listed(waiting.witnesses, either=True)
    if waiting.is_disputed:
        return tr("You tapped {tile}, and another player a different tile. Look again.", tile=tiles)
    if waiting.is_draw:
        return tr(
            "You tapped {tile}. In case you hit one of your own, another player must tap it too.",
            tile=tiles,
        )
    return tr("You tapped {tiles}. {names} must check that.", tiles=tiles, names=names)


def _notices(seen: DeviceView, language_code: str) -> Iterator[Alert]:
    """All the unread notices as one alert. The newest leads, since it may supersede the others."""
    unread = [notice for notice in reversed(seen.notices) if notice.number > seen.notices_read]
    if unread:
        text, *earlier = (n.words.get(language_code) or n.words["en"] for n in unread)
        read = Button(tr("OK"), {"do": "read", "notice": unread[0].number})
        is_cut = len(" ".join([text, *earlier])) > _CHARACTERS_IN_BRIEF
        in_brief = Button(tr("Read"), panel="alerts") if is_cut else None
        yield Alert(text, (read,), "notice", tuple(earlier), in_brief)


def _of_the_game(seen: DeviceView, board: Board) -> Iterator[Alert]:
    """Alerts about the record and the guesses. A player who is out still hears of the others."""
    state, me = board.state, board.view.me
    if not board.ending:
        yield from _of_the_record(seen, board)
    yield from (Alert(ending(state, name) or "") for name in state.winners if name != me)
    if board.ending:
        may_ask = me in state.out and not seen.own_tiles_recorded
        yield Alert(board.ending, (Button(tr("Why?"), panel="real"),) * may_ask)
    elif wrong := state.wrong_guesses[me]:
        text = tr_n(
            "You have {n} guess left.",
            "You have {n} guesses left.",
            board.view.rules.guesses - wrong,
        )
        yield Alert(text, kind="tip")
    if not seen.dealing:  # In practice, their rack says so.
        yield from (Alert(ending(state, n) or "", kind="tip") for n in state.out if n != me)
    if not board.ending and board.result and (warning := layout.unrecorded_warning(board.result)):
        yield Alert(warning, (Button(tr("Set-up"), panel="setup"),), "tip")


def _of_the_record(seen: DeviceView, board: Board) -> Iterator[Alert]:
    if board.contradiction:
        yield Alert(board.contradiction.message, (Button(tr("Mend"), panel="mend"),), "danger")
    for doubt in seen.doubts:
        yield Alert(doubt, (Button(tr("Log"), panel="log"),))
    if board.is_solved and seen.may_mend:
        text = tr("One slip can lead to a wrong hand. Check what this one rests on.")
        yield Alert(text, (Button(tr("Check"), panel="guess"),), "tip")
    # An older one matters until the player has said what is in the pool.
    skipped = board.skipped_clues if board.state.pool_in_doubt else board.clues_just_skipped
    for skip in skipped[:1] if seen.may_mend else ():
        add = Button(tr("Add it"), panel=f"pad?purpose=clue&before={skip.before}")
        yield Alert(skip.words, (add,), "tip")
