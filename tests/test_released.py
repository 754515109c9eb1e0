"""What has been released keeps working."""

import json

from tests import released


def _with_old_keys_only(now, then):
    if isinstance(now, dict) and isinstance(then, dict):
        return {key: _with_old_keys_only(now[key], then[key]) for key in then if key in now}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return list(map(_with_old_keys_only, now, then))
    return now


def test_the_released_surface_gives_what_it_gave(tmp_path):
    then = json.loads((released.HERE / "results.json").read_bytes())
    now = _with_old_keys_only(released.results(tmp_path), then)
    for part in then:
        for name in then[part]:
            assert now[part].get(name) == then[part][name], name
