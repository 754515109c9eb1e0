"""`advise`: the move that a player should make next, with the figures behind it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from gotfive_solver._advice.chances import (
    FITTED_TO_THE_BOX,
    best_chance,
    draw_chances,
    estimate,
    expert_against,
    question_chances,
    read_chance,
    waiting_chance,
)
from gotfive_solver._advice.closeness import Closeness, closeness
from gotfive_solver._advice.move_reasons import reason_for_clue, reason_for_draw
from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._bots.expert.race import (
    MOST_HANDS_TO_GAMBLE,
    MOST_OPPONENTS,
    Race,
    guesses_left,
    has_model,
)
from gotfive_solver._bots.expert.race_model import PEOPLE
from gotfive_solver._bots.expert.strategy import Expert
from gotfive_solver._bots.position import Position
from gotfive_solver._bots.ratings import (
    ClueRating,
    DrawRating,
    answer_groups,
    rate_clues,
    rate_draws,
)
from gotfive_solver._formats.read_options import placed_at
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Draw, Pool
from gotfive_solver._game.state import ending
from gotfive_solver._game.view import View, view_of
from gotfive_solver._game.wording import describe_question
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import BOXED, Hand
from gotfive_solver._rules.questions import Question
from gotfive_solver._rules.rules import ANY, BOXED_RULES
from gotfive_solver._text.in_notebooks import InNotebooks
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.languages import plainly
from gotfive_solver._text.message import joined, listed, percent, tr
from gotfive_solver._text.short_repr import short_repr

AdvisedStep = Literal["draw", "clue"]


@dataclass(frozen=True)
class GuessRating:
    """How good a guess would be at this moment.

    `chance` is exact, and is the same for every hand. `waiting_chance` and `win_chance` are
    estimates.
    """

    tiles: Hand
    """The lowest hand, or `likeliest` once a guess is recommended."""
    chance: float
    recommended: bool
    waiting_chance: float | None
    """The chance to win by playing on."""
    likeliest: Hand
    win_chance: float | None
    """The chance that `likeliest` is right, judging by the opponents' play."""


class Recommendation(NamedTuple):
    """An advised move: as JSON, as a sentence, and with the reason for it."""

    move: dict[str, Any]
    summary: str
    reason: str | None = None
    question: Question | None = None


def rate_guess(position: Position, expert: Expert) -> GuessRating:
    lowest, chance, advised = position.first_hand(), 1 / position.hands, expert.guess(position)
    rating = GuessRating(advised or lowest, chance, advised is not None, None, lowest, None)
    if (race := expert.race(position)) is None or position.hands == 1:
        return rating
    likeliest = race.likeliest
    weighed = read_chance(race, likeliest)
    return replace(
        rating, waiting_chance=waiting_chance(race), likeliest=likeliest, win_chance=weighed
    )


def advised_draw(position: Position, expert: Expert, draws: list[DrawRating]) -> Recommendation:
    if position.view.rules.draw == "blind":
        summary = tr("Draw any face-down tile.")
        if position.state.turn != position.view.me:
            summary = tr("On your turn, draw any face-down tile.")
        return Recommendation({"type": "draw", "colour": ANY}, summary)
    colour = expert.draw(position)
    summary = tr("Draw {colour}.", colour=colour_name(colour))
    if position.state.turn != position.view.me:
        summary = tr("On your turn, draw {colour}.", colour=colour_name(colour))
    race, draw = expert.race(position), next(draw for draw in draws if draw.colour == colour)
    reason = reason_for_draw(race, draw, draws) if race else tr("No other move tells you more.")
    return Recommendation({"type": "draw", "colour": colour}, summary, reason)


def advised_clue(position: Position, expert: Expert, clues: list[ClueRating]) -> Recommendation:
    clue = clues[0]
    reason: str | None = (
        None if position.missing.pool_in_doubt else tr("No other move tells you more.")
    )
    if clue.win_chance is not None and (race := expert.race(position)):
        question = expert.ask(position)
        clue = next(clue for clue in clues if clue.question == question)
        reason = reason_for_clue(race, clue, clues)
    words = describe_question(position.view.rack.colours, clue.question)
    summary = plainly(tr("Ask: {question}", question=words))
    return Recommendation(clue.to_dict(), summary, reason, clue.question)


def advised_guess(position: Position, expert: Expert, guess: GuessRating) -> Recommendation:
    move = {"type": "guess", "tiles": list(guess.tiles)}
    hand, chance = joined(guess.tiles), percent(1, position.hands)
    if position.hands == 1:
        return Recommendation(move, tr("Guess now: {hand} is the only hand left.", hand=hand))
    if position.state.last_guessers:
        summary = tr(
            "Guess now: it is your last chance. Try {hand}, which has a chance of {chance}.",
            hand=hand,
            chance=chance,
        )
        return Recommendation(move, summary)
    if position.hands <= (tries := guesses_left(position)):
        reason = tr("You have enough guesses left to try all {n} hands.", n=position.hands)
        return Recommendation(move, tr("Guess {hand} now.", hand=hand), reason)
    if not (guess.recommended and (race := expert.race(position))):
        summary = tr(
            "Nothing is left to draw or ask, so guess {hand}. Its chance is {chance}.",
            hand=hand,
            chance=chance,
        )
        return Recommendation(move, summary)
    exact = tr(
        "You have {n} possible hands, so each has a chance of {chance}.",
        n=position.hands,
        chance=chance,
    )
    values = {"chance": estimate(best_chance(race)), "waiting": estimate(waiting_chance(race))}
    reading = tr(
        "Your opponents' moves hint at your tiles. Judging by them, your chance to win is about "
        "{chance} if you guess now, and about {waiting} if you wait.",
        **values,
    )
    if tries > 1:
        reading = tr(
            "Your opponents' moves hint at your tiles. Judging by them, your chance to win is "
            "about {chance} if you use your {n} guesses now, and about {waiting} if you wait.",
            n=tries,
            **values,
        )
    haste = [_can_win_now(race.about_to_win)] if race.about_to_win else []
    reason = joined([*haste, exact, reading])
    return Recommendation(move, tr("Risk a guess now: {hand}.", hand=hand), reason)


@dataclass(frozen=True)
class Advice(InNotebooks):
    """The move that `advise` recommends, with the reason for it.

    A notebook shows it with a table of the other moves.

    Attributes:
        player: The name of the player who is advised.
        phase: `"clue"` if the player has drawn or nothing is left to draw. Otherwise `"draw"`.
        hands: How many hands still fit.
        move: The move, as a dict. Its `"type"` is `"draw"`, a kind of clue or `"guess"`. It is
            `"pool"` if you must first say what the pool holds, and `"wait"` if there is no move to
            make.
        question: The question to ask, such as `Interval(18)`. It is None if the move is not a clue.
        summary: The move in a sentence.
        reason: Why this move is advised, or None if no reason is given.
        win_chance: The estimated chance to win by following the advice, from 0 to 1. It is None if
            there is no estimate, as when an opponent's clues are not recorded.
        notes: Sentences that say what the record lacks, or how rough the estimate is.
    """

    player: str
    phase: AdvisedStep
    hands: int
    clues: tuple[ClueRating, ...]
    draws: tuple[DrawRating, ...]
    opponents: tuple[Closeness, ...]
    guess: GuessRating
    move: dict[str, Any]
    summary: str
    reason: str | None
    notes: tuple[str, ...]
    win_chance: float | None
    against: str | None
    needs_pool: bool
    """The pool on record may not be the one on the table, so the user should be asked for it."""
    sure_tiles: tuple[int, ...]
    """The tiles of `clues` that can't have left the table."""
    may_be_too_late: bool
    """The advice is to play on, though an opponent surely has just one hand left."""
    may_gamble_next: bool
    """The advice is to ask, and some answer would leave few enough hands to gamble on."""
    caveats: tuple[str, ...]
    """The `notes` that hold turn after turn, and so need not be shown again."""
    colours: tuple[str, ...]
    """The player's colour order, which puts a question into words."""

    def __repr__(self) -> str:
        return short_repr("Advice", player=self.player, hands=self.hands, summary=self.summary)

    @property
    def question(self) -> Question | None:
        """The question to ask, or None if the advised move is not a clue."""
        return next((clue.question for clue in self.clues if clue.to_dict() == self.move), None)

    def to_dict(self) -> dict[str, Any]:
        """Give the advice as `advise --json` prints it.

        Returns:
            A dict of plain values, which also rates each of the other moves.
        """
        figures = json_of(self, "player phase hands clues draws opponents guess move")
        return figures | json_of(self, "summary reason notes win_chance against needs_pool")


def advise(
    game: Game,
    player: str | None = None,
    *,
    after: int | None = None,
    against: str | None = None,
    pool: Sequence[int] | None = None,
) -> Advice:
    """Recommend a player's next move: a colour to draw, a question to ask or a hand to guess.

    The advice is what the `expert` bot would do in the player's place.

    Args:
        game: The game, from `load_game` or `parse_game`.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        after: Use only this many events, from the start of the game. By default all are used.
        against: How the opponents are assumed to play. The default, `"people"`, assumes players who
            make mistakes. `"helped"` assumes players whose sheets this program fills in.
            `"casual"`, `"cautious"` or `"expert"` assumes that they play exactly like that bot.
        pool: The tiles that are in the pool, if the record is too incomplete to tell.

    Returns:
        The move, the reason for it, and the estimated chance to win.

    Raises:
        InvalidInput: An argument does not fit the game, or the game lacks the player's colour
            order.
        Contradiction: No hand fits, so an entry of the game must be wrong.
        TooLarge: A kind of clue of your own would have to be tried on over 200,000 hands.

    Examples:
        >>> from gotfive_solver import advise, load_game
        >>> advice = advise(load_game("examples/state.json"))
        >>> advice.summary
        'Ask: Where does 18 stand?'
        >>> advice.question
        Interval(tile=18)
    """
    expert = expert_against(against)
    if pool is not None:
        game, player, after = _with_pool(view_of(game, player, after), pool), None, None
    position = Position(consistent_view(game, player, after)[0])
    race, phase, sure = expert.race(position), _phase(position), _sure_tiles(position)
    clues = rate_clues(position)
    draws = rate_draws(position) if phase == "draw" else []
    if race:
        asking, drawing = question_chances(race), draw_chances(race) if draws else {}
        clues = [replace(clue, win_chance=asking.get(clue.question)) for clue in clues]
        draws = [replace(draw, win_chance=drawing[draw.colour]) for draw in draws]
    guess, opponents = rate_guess(position, expert), closeness(position)
    askable = [clue for clue in clues if clue.question.tile in sure]
    is_exhausted = not (askable or position.colours_left or position.missing.pool_in_doubt)
    state, me = position.state, position.view.me
    if over := None if state.may_guess(me) else ending(state, me):
        advised, guess = Recommendation({"type": "wait"}, over), replace(guess, recommended=False)
    elif guess.recommended or is_exhausted:
        advised = advised_guess(position, expert, guess)
    elif _has_had_last_turn(position):
        advised = Recommendation({"type": "wait"}, tr("Wait until the round is over, then guess."))
    elif phase == "draw" and position.colours_left:
        advised = advised_draw(position, expert, draws)
    elif askable:
        advised = advised_clue(position, expert, askable)
    else:
        advised = Recommendation(
            {"type": "pool"}, tr("Enter the tiles that are in the pool, then ask for advice again.")
        )
    is_settled = over is not None or bool(state.last_guessers) or position.hands == 1
    caveats = () if is_settled else tuple(_caveats(position, race, opponents))
    is_race = not (is_settled or guess.recommended or state.rules.equal_turns)
    solved = [each.name for each in opponents or () if is_race and each.max_hands == 1]
    warnings = (*map(_may_guess_first, solved[:1]), *_pool_notes(position))
    return Advice(
        me,
        phase,
        position.hands,
        tuple(clues),
        tuple(draws),
        tuple(opponents or ()),
        guess,
        advised.move,
        advised.summary,
        advised.reason,
        () if is_settled else (*warnings, *caveats),
        best_chance(race) if race else None,
        None if against == PEOPLE else against,
        (position.missing.pool_in_doubt or advised.move["type"] == "pool") and not is_settled,
        sure,
        bool(solved),
        is_race and race is not None and _may_leave_a_gamble(position, advised.question),
        caveats,
        position.view.rack.colours,
    )


def _may_leave_a_gamble(position: Position, question: Question | None) -> bool:
    left = answer_groups(position.knowledge, question) if question else []
    return any(1 < hands <= MOST_HANDS_TO_GAMBLE for hands in left)


def _can_win_now(name: str) -> str:
    return tr("{name} has enough clues to win now.", name=name)


def _may_guess_first(name: str) -> str:
    hope = tr("Playing on pays only if {name} hasn't noticed; if you doubt that, guess.", name=name)
    return joined([_can_win_now(name), hope])


def _with_pool(view: View, tiles: Sequence[int]) -> View:
    with placed_at("--pool"):
        return view.with_events(Pool(view.me, tuple(tiles)))


def _phase(position: Position) -> AdvisedStep:
    state = position.state
    # With no turns on record, a tile too many in the pool is the one that I have drawn.
    has_spare_tile = (
        state.is_pool_stated
        and not (state.has_drawn or position.missing.is_whole)
        and len(state.pool) > state.pool_size
    )
    return "clue" if position.must_ask or has_spare_tile else "draw"


def _has_had_last_turn(position: Position) -> bool:
    """With equal turns, a right guess makes this round the last."""
    state, names = position.state, position.view.names
    return bool(state.winners) and names.index(position.view.me) < names.index(state.turn)


def _sure_tiles(position: Position) -> tuple[int, ...]:
    if not position.missing.pool_in_doubt:
        return tuple(position.state.pool)
    events = position.view.events[-1:]
    return tuple(e.tile for e in events if isinstance(e, Draw) and e.player == position.view.me)


def _pool_notes(position: Position) -> Iterator[str]:
    view, missing = position.view, position.missing
    if missing.pool_in_doubt and not view.centre and not position.state.spent:
        yield tr(
            "The tiles that started in the pool aren't entered, so the advice may miss a "
            "better clue."
        )
    elif missing.pool_in_doubt:
        yield tr("A clue that wasn't entered may have taken a tile from the pool.")


def _caveats(
    position: Position, race: Race | None, opponents: list[Closeness] | None
) -> Iterator[str]:
    view, missing = position.view, position.missing
    if not view.opponents:
        yield tr(
            "Enter your opponents' tiles and clues too, and the advice can tell you when to "
            "risk a guess."
        )
    elif missing.without_tiles:
        yield tr(
            "Enter the tiles of {names} too, and the advice can tell you when to risk a guess.",
            names=listed(missing.without_tiles),
        )
    elif missing.without_clues:
        yield tr(
            "Enter the clues of {names} too, and the advice can tell you when to risk a guess.",
            names=listed(missing.without_clues),
        )
    if missing.is_whole and not has_model(position):
        yield tr(
            "Your chance to win can't be estimated with these rules or clues. The advice "
            "picks the move that tells you most."
        )
    if race and view.rules != BOXED_RULES:
        yield FITTED_TO_THE_BOX
    if race and (view.deck != BOXED or len(race.opponents) > MOST_OPPONENTS):
        yield tr(
            "The chances to win are rough: they are meant for the tiles in the box, and 2 to "
            "4 players."
        )
    if opponents is None:
        yield tr("It is too early to tell how close your opponents are to their answers.")
