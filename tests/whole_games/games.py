"""A game of each mode, and the steps that play it to its end."""

from dataclasses import replace

from gotfive_solver import Clue, Draw, Guess, Pass, Seen, possible
from gotfive_solver._bots.dealer import Dealer
from gotfive_solver._editing import edits
from gotfive_solver._game.view import view_of
from gotfive_solver._table.practice import practice_game

NAMES = ["Ana", "Ben", "Cléo"]


def game_and_steps(setting, rng):
    """The steps are made from the face's table, since in practice the table deals."""
    deck, rules, level = setting.deck, setting.rules, setting.level
    if setting.mode == "practice":
        game = practice_game("Ana", ["greedy", "casual"], rng.randrange(1000), deck, level, rules)
        return game, lambda table: _against_bots(table, rng)
    dealer = Dealer(deck, NAMES, rng, rules)
    game = edits.with_player(dealer.game, "Ana", help=level)
    if setting.mode == "puzzle":
        return _puzzle(game, rng), lambda table: _solving(game, table, rng)
    if setting.mode != "shared":
        game = replace(_as_seen(game), entries="light" if setting.mode == "light" else "all")
    return game, lambda table: _as_entered(_at_a_real_table(dealer, rng), setting.mode)


def _as_seen(game):
    colours = game.deck.colours_of(game.player().hand)
    return edits.with_player(game, game.me, tiles=None, colours=colours)


def _a_guess(game, name, rng):
    hand = game.player(name).hand
    if rng.random() < 0.5:
        return hand
    alike = (n for n in game.deck.numbers if game.deck.colour[n] == game.deck.colour[hand[0]])
    return tuple(sorted([rng.choice([n for n in alike if n != hand[0]]), *hand[1:]]))


def _wants_to_guess(game, state, rng):
    chance = {"guess": 1, "last guesses": 0.4}.get(state.phase, 0.15 * (len(game.events) > 6))
    return rng.random() < chance


def _at_a_real_table(dealer, rng):
    while due := dealer.due:
        game = dealer.game
        if due.step != "guess":
            move = rng.choice(dealer.state.legal_moves)
            dealer.draw(move) if due.step == "draw" else dealer.ask(move)
        elif _wants_to_guess(game, dealer.state, rng):
            dealer.guess(due.player, _a_guess(game, due.player, rng))
        else:
            dealer.decline()
        yield from dealer.game.events[len(game.events) :]


def _as_entered(events, mode):
    for event in events:
        if isinstance(event, Draw | Pass) or (event.player == "Ana" and mode != "shared"):
            yield event
        elif mode != "light" or isinstance(event, Guess):
            yield replace(event, answer=None)


def _against_bots(table, rng):
    while (phase := table.phase) != "over":
        if _wants_to_guess(table.game, table.state, rng):
            yield Guess("Ana", _a_guess(table.game, "Ana", rng))
        elif phase in ("draw", "ask"):
            move = rng.choice(table.state.legal_moves)
            yield move if phase == "draw" else Clue("Ana", move)
        else:
            yield "play on" if phase == "wait" else Pass("Ana")


def _puzzle(game, rng):
    deck, hand = game.deck, game.player().hand
    tiles = [number for number in deck.numbers if number not in hand]
    rng.shuffle(tiles)
    puzzle = replace(game, players=_as_seen(game).players[:1], centre=())
    for tile in tiles[:4]:
        question = rng.choice(game.rules.questions_on(deck, tile))
        puzzle = puzzle.with_events(Clue("Ana", question, question.answer(deck, hand)))
    rivals = {n for slot in possible(view_of(puzzle)).slots for n in slot.possible} - set(hand)
    return puzzle.with_events(Seen("Ana", tuple(sorted(rivals)))) if rivals else puzzle


def _solving(game, table, rng):
    yield from rng.sample(game.player().hand, 2)
    while not table.is_closed:
        yield Guess("Ana", _a_guess(game, "Ana", rng))
