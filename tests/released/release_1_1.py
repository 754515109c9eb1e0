"""What release 1.1 added to the public surface."""

import json

import gotfive_solver as g
from tests.released import FREE, HERE, commands, frozen, raised

# The estimates of a refitted expert, and what follows from them, are free too.
FREE_TOO = FREE | {"text", "reason", "win_chance", "best_win_chance", "likeliest", "chances"}
FREE_TOO |= {"passes", "turning_point", "cost_per_game", "habits"}
COMMANDS = """
possible solved.json --json
possible transcript.txt --json
possible clues.csv --json --colours gpbro
why state.json 27 17 --json
hint state.json --json --level 1
hint state.json --json --level 3 --crossed 17 --player Ana --after 12
hint state.json --json --check --level 3 --crossed 17
advise state.json --json --against cautious
advise state.json --json --after 0 --pool 25,42,46,48
review solved.json --json --against casual
review slip.json --json --tiles 30,31,39,42,58
review solved.json designer.json --json
check designer.json --player Ben --complete --kinds interval
check clues.csv --json --tiles 1,2,43,44,45
convert transcript.txt
convert clues.csv --colours gpbro
generate --solution 3,17,30,41,54 --clues 5 --kinds both --most-seen 20 --seed 1 --out OUT/p
generate --solution 3,17,30,41,54 --clues 2 --most-seen 0 --seconds 30 --json
generate --seed 7 --difficulty easy,hard --count 2 --out OUT/series --json
booklet designer.json solved.json --out OUT/club.html --title Club --per-page 2
booklet state.json --out OUT/refused.html
simulate --strategies casual,greedy --games 4 --seed 2 --jobs 1 --json
"""


class FirstChoice:
    """A bot of one's own, which uses all that its view offers."""

    def draw(self, view):
        return view.drawable[0]

    def ask(self, view):
        return g.Interval(view.pool[0]) if len(view.events) % 4 else g.Points(view.pool[0], 1)

    def guess(self, view):
        return g.possible(view, engine="count").solution


def _library():
    state, solved, slip, designer = (
        g.load_game(HERE / f"{name}.json") for name in ("state", "solved", "slip", "designer")
    )
    events = [
        g.Draw("Ana", 30),
        g.Clue("Ana", g.Interval(30), 2),
        g.Clue(player="Ana", question=g.Points(tile=12, slot=3), answer=True),
        g.Seen("Ana", (40, 41)),
        g.Pool("Ana", (6, 18)),
        g.Guess("Ana", (1, 2, 33, 34, 35), False),
    ]
    game = g.parse_game({"players": [{"name": "Ana"}]}, "Ana", colours="gpbro").with_events(*events)
    sheet = g.load_game(HERE / "clues.csv", tiles=[1, 2, 43, 44, 45], deck=game.deck)
    hint, model = g.hint(state, "Ana", crossed=[17], level=3, after=13), g.build_model(game)
    advice = g.advise(state, against="expert", pool=state.pool)
    review = g.review(slip, tiles=[30, 31, 39, 42, 58], against="cautious")
    puzzle = g.generate(1, solution=[3, 17, 30, 41, 54], clues=5, kinds="both", most_seen=20)
    none = raised(g.NoSuchPuzzle, lambda: g.generate(clues=0, most_seen=0, seconds=30))
    faults = raised(g.InvalidInput, g.parse_game, {"players": [{"name": ""}], "centre": [61]})
    return {
        "names": dict.fromkeys(g.__all__, True),
        "events": json.loads(g.dump_game(game)),
        "attributes": [
            [event.player, getattr(event, "tiles", None) or event.tile] for event in game.events
        ],
        "clue": [events[2].question.tile, events[2].question.slot, events[2].answer],
        "pool": game.pool,
        "tiles": [[tile.number, tile.colour, tile.points] for tile in game.deck.tiles[:7]],
        "sheet": g.dump_game(sheet),
        "checklist": g.possible(solved).checklist,
        "notebook": "<table" in g.possible(state)._repr_html_(),
        "hint": [isinstance(hint, g.Hint), hint.kind, hint.colour, hint.because, hint.numbers],
        "hint text": bool(hint.text),
        "advice": [bool(advice.reason), 0 < advice.win_chance < 1],
        "review": [review.consistent, [[found.path, found.value] for found in review.slips]],
        "model": [type(model.model).__name__, len(model.slots)],
        "complete": g.dump_game(g.complete(designer, "Ben", seconds=30, kinds="points")),
        "check": g.check(designer, kinds="interval").effort,
        "ordered": [g.check(puzzle).solution, len(g.check(puzzle).needed)],
        "impossible": [isinstance(none, g.TooLarge), none.to_dict()],
        "errors": [error.path for error in faults.errors],
        "booklet": "Club" in g.booklet([puzzle], title="Club", per_page=2),
        "own bot": g.simulate([FirstChoice(), "random"], 2).to_dict(),
    }


def results(folder):
    return frozen({"commands": commands(COMMANDS, folder), "library": _library()}, FREE_TOO)
