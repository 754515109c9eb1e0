"""A link holds one player's view, and is trusted no more than a file."""

import base64
import json
import tracemalloc
import zlib
from urllib.parse import quote

import pytest

from gotfive_solver import InvalidInput, dump_game, load_game, parse_game
from gotfive_solver._browser.links import fragment_of, read_link
from gotfive_solver._game.view import redacted
from tests.files import EXAMPLES

TABLE = {
    "note": "Ana holds 33",
    "players": [
        {"name": "Ana", "tiles": [1, 7, 33, 44, 55]},
        {"name": "Chloé", "tiles": [4, 16, 28, 42, 50]},
    ],
    "events": [{"type": "interval", "player": "Ana", "tile": 30}],
}


def packed(data):
    return "game=" + base64.urlsafe_b64encode(zlib.compress(data)).decode().rstrip("=")


@pytest.mark.parametrize("name", ["state", "solved", "slip", "custom-deck"])
@pytest.mark.parametrize("is_puzzle", [False, True])
def test_a_view_comes_back(name, is_puzzle):
    view = redacted(load_game(EXAMPLES / f"{name}.json"))
    shared = read_link(fragment_of(view, is_puzzle=is_puzzle))
    assert (dump_game(shared.game), shared.is_puzzle) == (dump_game(view), is_puzzle)


def test_the_sharers_own_tiles_make_no_difference():
    other = json.loads(json.dumps(TABLE).replace("33", "38"))
    assert fragment_of(redacted(parse_game(TABLE))) == fragment_of(redacted(parse_game(other)))


def test_no_cut_or_changed_letter_gives_another_game():
    view = redacted(parse_game(TABLE))
    link = fragment_of(view)
    assert dump_game(read_link(link + ").").game) == dump_game(view)
    for place in range(len(link) - 1):
        changed = link[:place] + ("A" if link[place] != "A" else "z") + link[place + 1 :]
        for broken in (link[:place], changed):
            with pytest.raises(InvalidInput, match="damaged or cut short"):
                read_link(broken)


def test_a_won_game_stops_short_of_the_sharers_tiles():
    def won_with(tile):
        guess = {"type": "guess", "player": "Ana", "tiles": [1, 7, 33, 44, 55]}
        game = json.dumps({**TABLE, "events": [*TABLE["events"], guess]})
        return fragment_of(redacted(parse_game(json.loads(game.replace("33", tile)))))

    assert won_with("33") == won_with("38") == fragment_of(redacted(parse_game(TABLE)))


ARRIVALS = {
    "among words": lambda link: f"My game = this one: {link} have a look",
    "in brackets": lambda link: f"<{link}>",
    "wrapped": lambda link: f"{link[:60]}\r\n{link[60:]}\nSent from my phone",
    "quoted": lambda link: f"> {link[:60]}\n> {link[60:90]}\u200b{link[90:]}",
    "with a slash": lambda link: f"{link}/",
    "tracked": lambda link: f"{link}?fbclid=IwAR0_x-1",
    "tracked before": lambda link: link.replace("#", "?game=1&fbclid=IwAR0#"),
    "escaped": lambda link: link.replace("=", "%3D"),
    "redirected": lambda link: f"https://out.test/l.php?u={quote(link, safe='')}&h=AT0",
}


@pytest.mark.parametrize("arrival", ARRIVALS.values(), ids=ARRIVALS)
def test_a_link_opens_as_it_arrives_unless_it_is_cut(arrival):
    for name in ("Ana", "Anna", "Annie", "Annick", "Annette"):  # Each length, in fours.
        view = redacted(parse_game(json.loads(json.dumps(TABLE).replace("Ana", name))))
        link = f"https://host.test/app/#{fragment_of(view)}"
        assert dump_game(read_link(arrival(link)).game) == dump_game(view)
        for lost in (2, 7, 40):
            with pytest.raises(InvalidInput, match="cut short"):
                read_link(arrival(link[:-lost]))


def test_the_files_checks_apply():
    twice = {"players": [{"name": "Ana", "colours": "gpbro"}], "centre": [6, 6]}
    with pytest.raises(InvalidInput) as in_a_file:
        parse_game(twice)
    with pytest.raises(InvalidInput) as in_a_link:
        read_link(packed(json.dumps(twice).encode()))
    assert in_a_link.value.message == in_a_file.value.message


def test_unpacking_stops_at_the_limit_of_a_file():
    link = packed(b" " * 50_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(InvalidInput, match="limit of 2 MB"):
            read_link(link)
        assert tracemalloc.get_traced_memory()[1] < 10_000_000
    finally:
        tracemalloc.stop()
