"""Plain brute force on game files as dicts. It shares no code with the package."""

import copy
import random
from collections import Counter

COLOURS = ["green", "pink", "blue", "red", "orange"]


def table(game):
    """number -> (colour, points)"""
    deck = game.get("deck", {})
    if "tiles" in deck:
        return {t["number"]: (t["colour"], t["points"]) for t in deck["tiles"]}
    colours = deck.get("colours", COLOURS)
    size = len(colours)
    return {
        n: (colours[(n - 1) % size], (n - 1) // size % deck.get("max_points", 3) + 1)
        for n in range(1, size * deck.get("per_colour", 12) + 1)
    }


def seat(game, name):
    return next(player for player in game["players"] if player["name"] == name)


def order(game, name):
    player = seat(game, name)
    return player.get("colours") or [table(game)[n][0] for n in sorted(player["tiles"])]


def all_hands(game, name):
    tiles = table(game)
    hands = [()]
    for colour in order(game, name):
        numbers = sorted(n for n in tiles if tiles[n][0] == colour)
        hands = [(*hand, n) for hand in hands for n in numbers if not hand or n > hand[-1]]
    return hands


ANSWER_KEYS = {"interval": "gap", "points": "match", "higher": "match", "count": "count"}
ANSWER_KEYS |= {"total": "answer", "guess": "correct"}
BOXED_KINDS = ("interval", "points")
EVERY_KIND = (*BOXED_KINDS, "higher", "count", "total")


def answer(tiles, event, hand):
    if event["type"] == "interval":
        return sum(n < event["tile"] for n in hand)
    if event["type"] == "points":
        return tiles[hand[event["slot"] - 1]][1] == tiles[event["tile"]][1]
    if event["type"] == "higher":
        return hand[event["slot"] - 1] > event["tile"]
    if event["type"] == "count":
        return len([n for n in hand if tiles[n][1] == tiles[event["tile"]][1]])
    if event["type"] == "total":
        return sum(hand) > len(hand) * event["tile"]
    return sorted(event["tiles"]) == list(hand)


def is_clue(event):
    return event["type"] in EVERY_KIND


def entries(game, name, guesses=True):
    """pointer -> (the tiles that it shows, the player's own event with its answer or None)"""
    tiles, own = table(game), seat(game, name).get("tiles", [])
    found = {}
    for i, player in enumerate(game["players"]):
        if player["name"] != name:
            for j, tile in enumerate(player.get("tiles", [])):
                found[f"/players/{i}/tiles/{j}"] = ({tile}, None)
    for i, tile in enumerate(game.get("centre", [])):
        found[f"/centre/{i}"] = ({tile}, None)
    for i, event in enumerate(game.get("events", [])):
        kind = event["type"]
        if kind == "guess" and not guesses:
            continue
        shown = set(event.get("tiles") or [event.get("tile")]) - set(own)
        asked = None
        if kind in ANSWER_KEYS and event.get("player", name) == name:
            key = ANSWER_KEYS[kind]
            asked = event, event[key] if key in event else answer(tiles, event, sorted(own))
        found[f"/events/{i}"] = (set() if kind == "guess" else shown, asked)
    return found


def fitting(game, name, only=None, answers=None, guesses=True):
    """The hands that fit: all entries or `only` some; all answers, or only those in `answers`."""
    tiles, hands = table(game), all_hands(game, name)
    for pointer, (shown, asked) in entries(game, name, guesses).items():
        if only is None or pointer in only:
            hands = [hand for hand in hands if shown.isdisjoint(hand)]
            if asked and (answers is None or pointer in answers):
                hands = [hand for hand in hands if answer(tiles, asked[0], hand) == asked[1]]
    return hands


def without_checklist(result):
    """`possible --json` but for its checklist, of which there may be several right ones."""
    return {key: value for key, value in result.to_dict().items() if key != "checklist"}


def possible(game, name):
    hands = fitting(game, name)
    return {
        "player": name,
        "hands": len(hands),
        "solution": list(hands[0]) if len(hands) == 1 else None,
        "slots": [
            {
                "slot": i + 1,
                "colour": colour,
                "possible": [
                    {"number": n, "hands": count}
                    for n, count in sorted(Counter(hand[i] for hand in hands).items())
                ],
            }
            for i, colour in enumerate(order(game, name))
        ],
    }


def crossed_off(game, name):
    """The numbers of each slot that the tiles in sight and each answer alone leave."""
    tiles, known = table(game), entries(game, name, guesses=False).values()
    slots = [{n for n in tiles if tiles[n][0] == colour} for colour in order(game, name)]
    for shown, asked in known:
        for i, slot in enumerate(slots):
            slot -= shown
            event, said = asked or ({"type": None}, None)
            if event["type"] == "interval":
                slot &= {n for n in slot if (n < event["tile"]) == (i < said)}
            elif event["type"] == "points" and event["slot"] == i + 1:
                slot &= {n for n in slot if (tiles[n][1] == tiles[event["tile"]][1]) == said}
            elif event["type"] == "higher" and event["slot"] == i + 1:
                slot &= {n for n in slot if (n > event["tile"]) == said}
            elif event["type"] == "count" and said in (0, len(slots)):
                slot &= {n for n in slot if (tiles[n][1] == tiles[event["tile"]][1]) == bool(said)}
    return slots


def difficulty(game, name):
    """Of a puzzle that crossing off and squeezing solve."""
    slots = crossed_off(game, name)
    for grade in ("easy", "medium"):
        padded = [{float("-inf")}, *slots, {float("inf")}]
        after = [
            {n for n in slot if min(padded[i]) < n < max(padded[i + 2])}
            for i, slot in enumerate(slots)
        ]
        if after == slots:
            return grade
        slots = after
    return "hard"


def questions(tile, size):
    points = [{"type": "points", "tile": tile, "slot": slot + 1} for slot in range(size)]
    return [{"type": "interval", "tile": tile}, *points]


def questions_of(kinds, tile, size):
    for kind in kinds:
        slots = [{"slot": n + 1} for n in range(size)] if ANSWER_KEYS[kind] == "match" else [{}]
        yield from ({"type": kind, "tile": tile, **slot} for slot in slots)


def random_deck(rng):
    colours = ["a", "b", "c", "d"][: rng.randint(1, 4)]
    if rng.random() < 0.5:
        return {
            "colours": colours,
            "per_colour": rng.randint(6, 9),
            "max_points": rng.randint(1, 4),
        }
    numbers = rng.sample(range(-5, 90), 7 * len(colours))
    return {
        "tiles": [
            {"number": n, "colour": colours[i % len(colours)], "points": rng.randint(0, 3)}
            for i, n in enumerate(numbers)
        ]
    }


def random_game(seed, small=None, turns=None, kinds=BOXED_KINDS):
    """A legal game with every rack recorded. Odd seeds use a small custom deck."""
    rng = random.Random(seed)
    game = {"me": "Ana"}
    if seed % 2 if small is None else small:
        game["deck"] = random_deck(rng)
    tiles = table(game)
    piles = [
        rng.sample(numbers, len(numbers))
        for colour in sorted({colour for colour, _ in tiles.values()})
        if (numbers := [n for n in tiles if tiles[n][0] == colour])
    ]
    names = ["Ana", "Ben", "Chloé"][: rng.randint(2, 3)]
    game["players"] = [{"name": name, "tiles": [pile.pop() for pile in piles]} for name in names]
    game["centre"] = [pile.pop() for pile in piles]
    game["events"] = []
    pool, face_down = list(game["centre"]), [n for pile in piles for n in pile]
    for turn in range(min(rng.randint(0, 24) if turns is None else turns, len(face_down))):
        name = names[turn % len(names)]
        pool.append(face_down.pop(rng.randrange(len(face_down))))
        game["events"].append({"type": "draw", "player": name, "tile": pool[-1]})
        choices = questions(pool.pop(rng.randrange(len(pool))), len(piles))
        question = choices[0] if rng.random() < 0.5 else rng.choice(choices[1:])
        if kinds != BOXED_KINDS:
            question = rng.choice(
                [*questions_of([rng.choice(kinds)], question["tile"], len(piles))]
            )
        game["events"].append({**question, "player": name})
    return game


def blind(game, name="Ana"):
    """The game as a player writes it: their own colours and answers, not their tiles."""
    game = copy.deepcopy(game)
    for pointer, (_, asked) in entries(game, name).items():
        if asked:
            game["events"][int(pointer.split("/")[2])][ANSWER_KEYS[asked[0]["type"]]] = asked[1]
    seat(game, name)["colours"] = order(game, name)
    del seat(game, name)["tiles"]
    return game


def with_wrong_guesses(game, seed):
    """Ana guesses some hands that fit, wrongly."""
    truth = tuple(sorted(seat(game, "Ana")["tiles"]))
    others = [hand for hand in fitting(game, "Ana") if hand != truth]
    guesses = random.Random(seed).sample(others, min(len(others), 3))
    extra = [{"type": "guess", "player": "Ana", "tiles": list(hand)} for hand in guesses]
    return {**game, "events": game["events"] + extra}


def changed(game, changes):
    game = copy.deepcopy(game)
    for change in changes:
        *keys, last = (int(k) if k.isdigit() else k for k in change["path"].split("/")[1:])
        holder = game
        for key in keys:
            holder = holder[key]
        holder[last] = change["value"]
    return game


def single_changes(game, name="Ana"):
    """Every change that the contract wants tried, for a player without tiles."""
    colours = order(game, name)
    size = len(colours)
    for i, event in enumerate(game["events"]):
        if is_clue(event) and event["player"] == name:
            values = {"gap": range(size + 1), "slot": range(1, size + 1), "match": (True, False)}
            values |= {"count": range(size + 1), "answer": (True, False)}
            for key in sorted(values.keys() & event.keys()):
                for value in set(values[key]) - {event[key]}:
                    yield {"path": f"/events/{i}/{key}", "value": value}
    path = f"/players/{game['players'].index(seat(game, name))}/colours"
    yield {"path": path, "value": colours[::-1]}
    for i in range(size):
        for j in range(i):
            swapped = list(colours)
            swapped[i], swapped[j] = colours[j], colours[i]
            yield {"path": path, "value": swapped}
