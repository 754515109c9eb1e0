import copy

import pytest

from gotfive_solver import InvalidInput, parse_game, possible
from gotfive_solver._game.view import View, view_of
from tests import brute
from tests.files import case

ANA = [30, 31, 39, 42, 58]


@pytest.mark.parametrize("seed", range(12))
def test_nothing_shown_depends_on_the_players_own_tiles(seed, cli):
    game = brute.random_game(seed, turns=4)
    twin = copy.deepcopy(game)
    fitting = brute.fitting(game, "Ana")
    own = tuple(sorted(game["players"][0]["tiles"]))
    twin["players"][0]["tiles"] = list(next((hand for hand in fitting if hand != own), own))
    versions = (game, twin, brute.blind(game))
    assert len({view_of(parse_game(version)) for version in versions}) == 1
    for command, *rest in (["possible"], ["hands"], ["why", "--", own[0]]):
        runs = [cli(command, version, *rest) for version in versions]
        assert runs[0].status == 0
        assert runs[0] == runs[1] == runs[2]


def test_a_view_cannot_hold_its_players_tiles():
    game = parse_game(case("designer"))
    with pytest.raises(ValueError, match="own player's tiles"):
        View(game.deck, game.players, game.me)


def test_a_player_has_not_seen_their_own_tile_just_because_the_recorder_has():
    game = case("mid-game")
    game["events"].append({"type": "seen", "tiles": [8]})
    assert possible(parse_game(game), "Ben").chance(8) > 0


@pytest.mark.parametrize(
    "event",
    [
        {"type": "draw", "tile": 39},
        {"type": "seen", "tiles": [39]},
        {"type": "interval", "tile": 39},
        {"type": "interval", "tile": 1, "gap": 4},
    ],
)
def test_errors_name_none_of_the_players_own_tiles(event):
    with pytest.raises(InvalidInput) as raised:
        parse_game({"players": [{"name": "Ana", "tiles": ANA}], "events": [event]})
    assert not any(str(number) in raised.value.message for number in [*ANA, 0])


def test_errors_keep_the_chosen_players_secret_too(cli):
    game = case("mid-game")
    game["events"].append({"type": "draw", "tile": 41})
    assert "41" in cli("possible", game).err
    assert "41" not in cli("possible", game, "--player", "ben").err
