"""Whatever slip is made in the set-up, no phone is sent a tile of its own under another name."""

import json
import re
from random import Random

import pytest

from gotfive_solver import parse_game
from gotfive_solver._rules.deck import BOXED
from tests.serving import CENTRE, Seated, actions_in, deal, phones_for, words_of

RACKS = {
    "Ann": [1, 7, 33, 44, 55],
    "Ben": [4, 16, 28, 42, 50],
    "Cat": [3, 10, 37, 39, 56],
    "Dan": [2, 9, 13, 15, 21],
}
_PANELS = ("setup", "players", "alerts", "centre", *(f"rack?seat={seat}" for seat in range(4)))


def _tiles_sent(phone):
    """Those that are drawn as tiles or ticked in a form, or are in the download."""
    shown = [phone.state, *(phone.open(name) for name in _PANELS)]
    html = "".join(reply.get("html", "") for reply in shown)
    drawn = re.findall(r'role="img" aria-label="(\d+) \(', html)
    ticked = re.findall(r'name="tiles[.\d]*" value="(\d+)"[^>]* checked', html)
    in_buttons = [n for reply in shown for a in actions_in(reply) for n in a.get("tiles", ())]
    file = json.loads(phone.get("download")["file"])
    racked = [tile for player in file["players"] for tile in player.get("tiles", ())]
    return {*map(int, drawn + ticked), *in_buttons, *racked, *file.get("centre", ())}


class _SetUp:
    """Each player does what their phone asks, and makes the slips that they are given."""

    def __init__(self, racks, slips, phoneless=(), careless=(), hasty=()):
        """`slips` has, for a rack or the centre, what its first reader taps.

        A `careless` player says yes to their first question, and a `hasty` one says no.
        """
        self.racks, self.slips = racks, dict(slips)
        self.first_answers = dict.fromkeys(careless, True) | dict.fromkeys(hasty, False)
        self.phones = phones_for(racks)
        for name in phoneless:
            self.phones.pop(name).do("free", seat=name, sure=True)
        self.page = next(iter(self.phones.values())).page

    def run(self, order):
        """Returns the game once it has begun."""
        for name in order.choices(list(self.phones), k=200):
            version = self.page.version
            self._step(name, self.phones[name])
            for seat, phone in self.phones.items() if self.page.version != version else ():
                its_own_taps = actions_in(phone.state) if "You tapped" in phone.text else ()
                echoed = {n for a in its_own_taps if a["do"] == "witness" for n in a["tiles"]}
                assert (_tiles_sent(phone) - echoed).isdisjoint(self.racks[seat]), seat
            if self.page.seating.started:
                return self.page.game
        raise AssertionError("the set-up never ends")

    def _step(self, name, phone):
        screen = phone.state
        asked = [a for a in actions_in(screen) if a["do"] not in ("read", "first")]
        match asked[:1]:
            case [{"do": "rack" | "repeat", "player": owner} as action]:
                phone.do(**action, tiles=self.slips.pop(owner, self.racks[owner]))
            case [{"do": "order", "player": owner, "colours": colours}]:
                is_right = tuple(colours) == BOXED.colours_of(self.racks[owner])
                phone.press(screen, "Yes" if self.first_answers.pop(name, is_right) else "No")
            case [{"do": "confirm", "player": owner, "tiles": tiles}]:
                do = "confirm" if tiles == self.racks[owner] else "rack"
                phone.do(do, player=owner, tiles=self.racks[owner])
            case [{"do": "centre"}]:
                reply = phone.attempt("centre", tiles=self.slips.pop("centre", CENTRE))
                assert "html" not in reply, "a question could change a rack"
            case [{"do": "witness", "player": sender, "tiles": tiles}] if sender != name:
                phone.press(screen, "Yes" if tiles == CENTRE else "No")
            case [{"do": "start"}]:
                phone.do("start")


def _ends_as_dealt(racks, slips, **players):
    game = _SetUp(racks, slips, **players).run(Random(str((slips, players))))
    assert {player.name: list(player.hand) for player in game.players} == racks


def _first(count):
    return dict(list(RACKS.items())[:count])


def _with(tile, tiles):
    """The tile takes the place of the one of its colour."""
    return sorted(tile if BOXED.colour[n] == BOXED.colour[tile] else n for n in tiles)


@pytest.mark.parametrize("careless", [(), ("Ben",)])
@pytest.mark.parametrize(("count", "read"), [(3, "Cat"), (4, "Cat"), (4, "Dan")])
def test_the_wrong_rack(count, read, careless):
    _ends_as_dealt(_first(count), {"Ben": RACKS[read]}, careless=careless)


@pytest.mark.parametrize("careless", [(), ("Ann",), ("Ben", "Cat")])
@pytest.mark.parametrize("count", [3, 4])
def test_the_wrong_neighbour_all_round(count, careless):
    names = list(_first(count))
    slips = {name: RACKS[names[place - 2]] for place, name in enumerate(names)}
    _ends_as_dealt(_first(count), slips, careless=careless)


@pytest.mark.parametrize(
    ("count", "other"), [(2, "Ann"), (3, "Ann"), (3, "Cat"), (4, "Ann"), (4, "Cat"), (4, "Dan")]
)
def test_a_wrong_tile_from_each_other_rack_the_readers_own_too(count, other):
    tile = Random(f"{count} {other}").choice(RACKS[other])
    _ends_as_dealt(_first(count), {"Ben": _with(tile, RACKS["Ben"])}, careless=["Ben"])


@pytest.mark.parametrize("tile", [37, 7, 47])
def test_a_wrong_tile_that_keeps_the_order_of_the_colours(tile):
    _ends_as_dealt(_first(3), {"Ben": _with(tile, RACKS["Ben"])})


@pytest.mark.parametrize("tile", [7, 42, 37])
def test_a_wrong_tile_in_the_centre(tile):
    _ends_as_dealt(_first(3), {"centre": _with(tile, CENTRE)})


@pytest.mark.parametrize("slips", [{}, {"Cat": RACKS["Dan"]}, {"Ann": RACKS["Cat"]}], ids=str)
def test_a_player_with_no_phone_and_a_hasty_no(slips):
    _ends_as_dealt(RACKS, slips, phoneless=["Cat"], hasty=["Ann"])


def test_a_seat_hears_the_same_of_a_slip_whatever_its_tiles():
    def heard(cats_tiles):
        set_up = _SetUp(_first(3) | {"Cat": cats_tiles}, {"Ben": cats_tiles})
        set_up.page.seating.invite_key, set_up.page.started_at = "the same link", 0
        set_up.phones["Cat"].heard.clear()
        set_up.run(Random(0))
        return set_up.phones["Cat"].heard

    assert heard(RACKS["Cat"]) == heard([8, 15, 27, 49, 51])


def _playing():
    phones = phones_for(_first(3))
    deal(phones, RACKS)
    phones["Ann"].do("draw", tile=30)
    return phones


def _every_way_through(phone, reply):
    """Gives each answer to each prompt, and so on to any prompt that follows."""
    yield reply
    for action in actions_in(reply) if reply.get("isPrompt") else ():
        yield from _every_way_through(phone, phone.attempt(seen=reply, **action))


@pytest.mark.parametrize(
    "slip",
    [
        {"do": "rack", "player": "Ben", "tiles": _with(37, RACKS["Ben"])},
        {"do": "rack", "player": "Ben", "tiles": RACKS["Cat"]},
        {"do": "centre", "tiles": _with(37, CENTRE)},
        {"do": "retile", "old": 42, "new": 37},
        {"do": "retile", "old": 30, "new": 37},
        {"do": "enter", "event": {"type": "draw", "player": "Ann", "tile": 37}, "number": 1},
        {"do": "enter", "event": {"type": "draw", "player": "Ben", "tile": 37}},
    ],
    ids=str,
)
def test_no_answer_to_a_prompt_moves_a_tile_out_of_a_rack(slip):
    phones = _playing()
    game = phones["Ann"].page.game
    assert list(_every_way_through(phones["Ann"], phones["Ann"].attempt(**slip)))
    assert phones["Ann"].page.game == game


def test_a_mis_tap_of_a_face_up_tile_asks_nothing_that_could_show_a_rack():
    ann = _playing()["Ann"]
    slip = ann.attempt("rack", sure=True, player="Ben", tiles=_with(30, RACKS["Ben"]))
    assert "30 is recorded as face up" in slip["error"]


def test_with_the_same_order_of_colours_the_table_is_told_to_deal_again():
    racks = {"Ann": [1, 2, 3, 4, 5], "Ben": [11, 17, 23, 29, 40], "Cat": [41, 42, 43, 44, 45]}
    phones = phones_for(racks)
    deal(phones, dict(zip(racks, [racks["Ben"], racks["Cat"], racks["Ann"]], strict=True)))
    asked = phones["Cat"].attempt("rack", player="Ben", tiles=racks["Ben"])
    assert "Does Ben really have 11, 17, 23, 29 and 40?" in words_of(asked["html"])
    assert "Deal again" not in phones["Ann"].text
    phones["Cat"].press(asked, "Yes: tell the table")
    for phone in phones.values():
        assert "Ben has been shown at least one of their own tiles. Deal again" in phone.text


def test_a_tile_that_moves_from_one_rack_to_another_calls_for_a_new_deal():
    ann, _, cat = _playing().values()
    ann.do("rack", sure=True, player="Cat", tiles=_with(32, RACKS["Cat"]))
    assert "Deal again" not in cat.panel("alerts")
    ann.do("rack", sure=True, player="Ben", tiles=_with(37, RACKS["Ben"]))
    assert "Ben has been shown at least one of their own tiles" in cat.panel("alerts")


def test_approving_a_seat_never_turns_one_racks_form_into_anothers():
    ann, *others = phones_for(_first(3)).values()
    for name in ("Ben", "Cat"):
        ann.do("free", seat=name, sure=True)
    ann.do("rack", player="Ben", tiles=RACKS["Ben"])
    for phone, name in zip(others, ("Ben", "Cat"), strict=True):
        phone.do("claim", seat=name)
    assert "Tap Cat's tiles" in ann.text
    ann.press(ann.state, "Approve")
    assert "Waiting for the others Cat asks for a seat." in ann.text
    assert "Tap " not in ann.text


def test_a_reading_that_is_held_back_outlasts_a_restart(tables):
    table = tables()
    ann, ben, _ = table.seat(*_first(3))
    ann.do("rack", player="Ben", tiles=RACKS["Ben"])
    table.page.close()
    ann.client = ben.client = tables(table.path).client
    ann.do("rack", player="Cat", tiles=RACKS["Cat"])
    ben.do("rack", player="Ann", tiles=RACKS["Ann"])
    assert "Look at your own rack" in ben.text
    assert not any(
        player.tiles for player in parse_game(table.path.read_text(), colours="gpbro").players
    )


def test_a_phone_that_joins_late_checks_its_colours_before_it_takes_a_seat():
    ann, _, cat = _playing().values()
    ann.do("free", seat="Cat", sure=True)
    late = Seated(cat.page)
    asked = late.press(late.state, "I am Cat")
    assert "Are your own colours blue orange pink red green" in words_of(asked["html"])
    assert "asks for" not in ann.text
    late.press(asked, "Yes")
    assert "asks for Cat's seat" in ann.text
