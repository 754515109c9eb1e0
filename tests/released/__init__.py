"""Uses every public name, flag and JSON key of each release, and returns what they gave.

This file has release 1.0, and each later one a file of what it added. `results-1.0.json` and the
like are those releases' own output, and are never written again.
"""

import io
import json
import re
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

import gotfive_solver as g
from gotfive_solver._cli.app import main

HERE = Path(__file__).parent
# Wording, and the fitted expert's choices, may change; only their presence is frozen.
FREE = {"message", "description", "steps", "walkthrough", "summary", "notes", "asked", "best"}
FREE |= {"move", "recommended", "waiting_chance", "repairs"}
_SAMPLE = re.compile(r".*\.(json|csv|txt)")
COMMANDS = """
possible state.json --json --lang fr
possible state.json --json --player Ben --after 4 --engine count
possible custom-deck.json --json --engine cp-sat
possible slip.json --json
possible missing.json --json
hands state.json --json --limit 2 --engine count --player Ana --after 12
why state.json 27 --json --engine cp-sat --player Ana --after 13
why state.json 17 --json
why solved.json --json
advise state.json --json
advise state.json --json --player Ana --after 12
review solved.json --json --player Ana --after 39
check designer.json --json --strict --walkthrough --seconds 30
check designer.json --json --player Ben --after 20
check designer.json --json --all-players
check designer.json --json --any-hand
check designer.json state.json --json
check solved.json --minimise
simulate --strategies greedy,cautious,random --games 6 --seed 1 --jobs 1 --json --save OUT/games
simulate --strategies cautious,random --games 2 --deck custom-deck.json --json
generate --seed 7 --difficulty easy --count 2 --out OUT/puzzles --html OUT/b.html --with-tiles
generate --deck custom-deck.json --json --html OUT/c.html
init OUT/new.json
possible OUT/new.json --json
"""
ATTRIBUTES = {
    "Possibilities": "player hands solution unrecorded",
    "HandList": "player hands list",
    "Explanation": "number possible because steps hands example",
    "Walkthrough": "player solution steps rests_on",
    "Advice": "player phase hands move summary notes",
    "Review": "player solved_after hands",
    "Check": "player solvable hands solution trace solved_after needed redundant difficulty "
    "witnesses completion proved legal violations",
    "AnyHand": "player hands solved worst",
    "Simulation": "strategies games wins seat_wins mean_rounds rounds",
}


def _run(line, folder):
    words = [
        word.replace("OUT", str(folder)) if "OUT" in word else _SAMPLE.sub(_sample, word)
        for word in line.split()
    ]
    out = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True)
    with redirect_stdout(out), redirect_stderr(io.StringIO()):
        status = main(words)
    return int(status), out.buffer.getvalue().decode()


def _sample(name):
    return str(HERE / name[0])


def commands(lines, folder):
    found = {}
    for line in lines.strip().splitlines():
        status, out = _run(line, folder)
        out = out.replace(json.dumps(str(HERE / "_"))[1:-2], "")
        found[line] = {"exit": status, "out": json.loads(out or "null")}
    for name in re.findall(r"^  (\w+)  ", _run("--help", folder)[1], re.M):
        flags = re.findall(r"^  (--[\w-]+)", _run(f"{name} --help", folder)[1], re.M)
        found[f"{name} --help"] = dict.fromkeys(flags, True)
    found["--version"] = _run("--version", folder)[1].split()[0]
    found["schema"] = dict.fromkeys(json.loads(_run("schema", folder)[1])["properties"], True)
    found["files"] = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*.*"))
    return found


def raised(kind, call, *arguments):
    with pytest.raises(kind) as caught:
        call(*arguments)
    assert isinstance(caught.value, g.GotFiveError)
    return caught.value


def _library():
    state, solved, slip, designer = (
        g.load_game(HERE / f"{name}.json") for name in ("state", "solved", "slip", "designer")
    )
    deck, played = g.parse_deck({"per_colour": 8}), []
    results = [
        g.possible(state, "Ana", after=13, engine="count"),
        g.hands(state, "Ana", after=13, limit=2, engine="cp-sat"),
        g.why(state, 27, "Ana", after=13, engine="count"),
        g.walkthrough(solved, "Ana", after=39, engine="cp-sat"),
        g.advise(state, "Ana", after=13),
        g.review(solved, "Ana", after=39),
        g.check(designer, "Ana", after=None, seconds=30),
        g.check_any_hand(designer, "Ana", after=None, seconds=30),
        g.simulate(["greedy", "random"], 4, seed=3, deck=deck, jobs=1, on_game=played.append),
    ]
    found = {
        name: {"to_dict": result.to_dict(), **{key: getattr(result, key) for key in keys.split()}}
        for (name, keys), result in zip(ATTRIBUTES.items(), results, strict=True)
        if isinstance(result, getattr(g, name))
    }
    puzzle = g.generate(3, "hard", deck=deck, with_tiles=True)
    clash = raised(g.Contradiction, g.possible, slip)
    invalid = raised(g.InvalidInput, g.parse_game, {"players": [{"name": "A", "tiles": [1]}]})
    large = g.parse_game({"deck": {"per_colour": 200}, "players": [_BLIND]})
    return found | {
        "names": dict.fromkeys(g.__all__, True),
        "slots": [[slot.slot, slot.colour, slot.possible] for slot in results[0].slots],
        "chance": results[0].chance(38),
        "interval": results[-1].interval(1),
        "played": [json.loads(g.dump_game(game)) for game in played[:1]],
        "game": [isinstance(state, g.Game), state.me, state.names, state.deck.colours],
        "deck": [isinstance(deck, g.Deck), deck.colours],
        "dump": [g.dump_game(g.parse_game(form)) for form in _forms(g.dump_game(state))],
        "minimise": g.dump_game(g.minimise(solved, "Ana", after=None, seconds=30)),
        "generate": g.check(puzzle).difficulty,
        "booklet": '<html lang="fr">' in g.booklet([puzzle], language="fr"),
        "clash": [clash.conflict, clash.repairs[0].hands, clash.repairs[0].to_dict()],
        "texts": [bool(clash.message), bool(clash.repairs[0].description)],
        "invalid": [invalid.path, invalid.to_dict()],
        "large": raised(g.TooLarge, g.hands, large).to_dict(),
    }


_BLIND = {"name": "Ana", "colours": "gpbro"}


def _forms(text):
    return [text, text.encode(), json.loads(text)]


def frozen(value, free=FREE):
    if isinstance(value, dict):
        return {
            str(key): "any" if key in free else frozen(item, free) for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [frozen(item, free) for item in value]
    return round(value, 7) if isinstance(value, float) else value


def results(folder):
    return frozen({"commands": commands(COMMANDS, folder), "library": _library()})
