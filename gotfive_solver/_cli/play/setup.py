"""The questions that set up a new game."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._cli.play.dialogue import Dialogue
from gotfive_solver._errors import InvalidInput
from gotfive_solver._file.line_words import names_in, player_named
from gotfive_solver._record import edits
from gotfive_solver._record.game import Game
from gotfive_solver._rules.deck import Deck
from gotfive_solver._text.message import capitalised, tr
from gotfive_solver._text.words import numbers_in


def ask_players(dialogue: Dialogue, deck: Deck) -> Game:
    def understand(reply: str) -> Game:
        if reply.isdigit():
            raise InvalidInput(tr("give their names, such as `Ana Ben`"))
        names = names_in(reply) or [dialogue.screen.words(capitalised(tr("player {n}", n=1)))]
        return edits.new_game(deck, names, names[0])

    dialogue.screen.say(tr("Enter skips any question but your colours."))
    return dialogue.ask(tr("Players in turn order, you first:"), understand)


def ask_colours(dialogue: Dialogue, game: Game) -> Game:
    def understand(reply: str) -> Game:
        coloured = edits.with_colours(game, game.me, dialogue.notation(game).colour_order(reply))
        consistent_view(coloured)
        return coloured

    return dialogue.ask(tr("Your colours from the - end (like gpbro):"), understand)


def ask_the_rest(
    dialogue: Dialogue, current: Callable[[], Game], apply: Callable[[Game], object]
) -> None:
    """Each answer is applied, and so saved, as it is given."""

    def ask(question: str, edit: Callable[[Game, str], Game]) -> None:
        dialogue.ask(question, lambda reply: apply(edit(current(), reply)) if reply else None)

    def rack(name: str, game: Game, reply: str) -> Game:
        return edits.with_tiles(game, name, numbers_in(reply))

    game = current()
    for name in game.names:
        if name != game.me:
            ask(tr("{name}'s tiles, in any order:", name=name), partial(rack, name))
    ask(
        tr("The tiles in the centre:"),
        lambda game, reply: edits.with_centre(game, numbers_in(reply)),
    )
    if len(game.players) > 1:
        ask(
            tr("Who starts? (Enter for {name})", name=game.names[0]),
            lambda game, reply: edits.started_by(game, player_named(game, reply)),
        )
