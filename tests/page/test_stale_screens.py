"""Phones that tap on screens which are out of date record what they meant, each thing once."""

from random import Random

import pytest

from gotfive_solver import Draw, Guess, Rules
from gotfive_solver._rules.deck import BOXED
from tests.serving import CENTRE, RACKS, deal, only_reply, phones_for

HOUSE_RULES = [
    {},
    {"centre": 0},
    {"centre": 2},
    {"draw": "blind"},
    {"clues": ["higher", "count"]},
    {"opening": "none"},
    {"opening": "points"},
    {"equal_turns": True},
    {"guesses": 2},
    {"guesses": 3, "equal_turns": True},
]
SEATS = RACKS | {"Dan": [2, 9, 13, 15, 21]}
"""Dan has no phone, so any of the others may enter his guess."""
_FACE_DOWN = [tile for tile in range(27, 61) if tile not in sum(SEATS.values(), CENTRE)]


class _Table:
    """What the record should hold, by what each entry is and not by where it stands."""

    def __init__(self, centre):
        self.draws, self.centre, self.guesses = [], centre, []

    def said_by(self, name):
        """The wrong guess that a player says aloud next. Everyone who hears it may enter it."""
        made = sum(player == name for player, _ in self.guesses)
        return (1 + 5 * made, 17, 23, 29, 60)


class _Intent:
    """A phone's open panel, and what its player means by the tap that they will make in it."""

    def __init__(self, name, phone, meant, choices):
        events, self.phone, self.meant = phone.page.game.events, phone, meant
        numbers = [n for n, event in enumerate(events, 1) if isinstance(event, Draw)][:3]
        kinds = ["draw", *["centre"] * bool(meant.centre), "guess"]
        self.kind = choices.choice(kinds + ["delete", "insert", "change"] * bool(numbers))
        # Few tiles, so that two phones often mean the same.
        self.tile = choices.choice([tile for tile in _FACE_DOWN if tile not in meant.draws][:4])
        number = choices.choice(numbers or [0])
        self.target = events[number - 1].tile if number else None
        self.guesser = choices.choices(["Dan", name], [4, 1])[0]
        self.hand, self.saw_centre = meant.said_by(self.guesser), meant.centre
        self.centre = sorted([choices.choice([6, 11, 26]), *CENTRE[1 : len(meant.centre)]])
        self.panel = phone.open(
            {
                "delete": f"event?number={number}",
                "insert": f"pad?purpose=draw&before={number}",
                "change": f"pad?purpose=draw&number={number}",
                "centre": "centre",
                "draw": "pad?purpose=draw",
                "guess": f"guess?seat={list(SEATS).index(self.guesser)}",
            }[self.kind]
        )

    def tap(self):
        """Returns whether it was taken. The player waves every warning aside."""
        if self.kind == "centre":
            reply = self.phone.attempt("centre", seen=self.panel, tiles=self.centre)
        elif self.kind == "guess":
            event = {"type": "guess", "player": self.guesser, "tiles": self.hand}
            reply = self.phone.attempt("enter", seen=self.panel, event=event)
        else:
            reply = self.phone.press(
                self.panel, "Delete" if self.kind == "delete" else str(self.tile)
            )
        for words in ("Enter it anyway", "Enter the draw anyway"):
            if words in reply.get("html", ""):
                reply = self.phone.press(reply, words)
        if self.kind == "guess" and (yes := only_reply(reply)):
            reply = self.phone.attempt(seen=reply, **yes)
        return "state" in self.phone.witnessed(reply)

    def apply(self):
        meant = self.meant
        if self.kind == "centre":
            assert meant.centre in (self.saw_centre, self.centre)
            meant.centre = self.centre
        elif self.kind == "guess":
            meant.guesses += {(self.guesser, self.hand)} - set(meant.guesses)
        elif self.kind == "draw":
            meant.draws += {self.tile} - set(meant.draws)
        else:
            place = meant.draws.index(self.target)
            middle = {"delete": [], "insert": [self.tile, self.target], "change": [self.tile]}
            meant.draws[place : place + 1] = middle[self.kind]


@pytest.mark.parametrize("rules", HOUSE_RULES, ids=str)
def test_three_phones_with_stale_panels_record_what_they_meant_each_once(rules):
    rules, choices, intents = Rules(**rules), Random(str(rules)), {}
    meant, done, void = _Table(CENTRE[: len(rules.centre_colours(BOXED))]), 0, 0
    phones = phones_for(SEATS, rules=rules)
    deal(phones, SEATS, meant.centre)
    phones["Ana"].do("free", seat="Dan", sure=True)
    page = phones.pop("Dan").page
    for _ in range(130):
        name, phone = choices.choice(list(phones.items()))
        if (intent := intents.pop(name, None)) is None:
            intents[name] = _Intent(name, phone, meant, choices)
        elif "html" not in intent.panel:
            void += 1
        elif choices.random() < 0.4:
            intent.panel = phone.refresh(intent.panel)
            intents[name] = intent
        elif intent.tap():
            intent.apply()
            done += 1
        events = page.game.events
        assert [event.tile for event in events if isinstance(event, Draw)] == meant.draws
        assert [(e.player, e.tiles) for e in events if isinstance(e, Guess)] == meant.guesses
        assert sorted(page.game.centre) == meant.centre
        if page.table.is_closed:
            break
    assert (done > 10, void > 0, len(meant.guesses) > 0) == (True, True, True)
