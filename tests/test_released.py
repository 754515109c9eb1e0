"""What has been released keeps working."""

import json
import re

import pytest

from gotfive_solver._game.game_dicts import FORMAT_VERSION
from tests import released
from tests.released import release_1_1

_VERSION = r'"version": \d+'


def _with_old_keys_only(now, then):
    """A game is always written in the current version, so that is not held still."""
    if isinstance(now, str) and isinstance(then, str) and (old := re.search(_VERSION, then)):
        return re.sub(_VERSION, old[0], now)
    if isinstance(now, dict) and isinstance(then, dict) and "version" in then:
        now = now | {"version": then["version"]} if now.get("version") == FORMAT_VERSION else now
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: _with_old_keys_only(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(_with_old_keys_only, now, then))
    return now


@pytest.mark.parametrize(("version", "release"), [("1.0", released), ("1.1", release_1_1)])
def test_the_released_surface_gives_what_it_gave(version, release, tmp_path):
    then = json.loads((released.HERE / f"results-{version}.json").read_bytes())
    now = _with_old_keys_only(release.results(tmp_path), then)
    for part in then:
        for name in then[part]:
            assert now[part].get(name) == then[part][name], name
