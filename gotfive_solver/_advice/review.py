"""`review`: how much of the chance to win each move gave away, and which entries were wrong."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

from gotfive_solver._advice.chances import expert_against
from gotfive_solver._advice.clue_information import Turn, turns_of
from gotfive_solver._advice.rated_moves import Move, MoveKind, rate_game
from gotfive_solver._advice.real_rack import Mistake, mistakes, revealed_rack, with_revealed_racks
from gotfive_solver._analysis.diagnosis import consistent_view
from gotfive_solver._analysis.trace import trace
from gotfive_solver._engines.counter import count_fitting
from gotfive_solver._engines.knowledge import knowledge_of
from gotfive_solver._formats.read_options import ReadOptions
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import event_number
from gotfive_solver._game.state import GameState
from gotfive_solver._game.view import view_of
from gotfive_solver._rules.rules import BOXED_RULES
from gotfive_solver._text.in_notebooks import InNotebooks
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.short_repr import short_repr


@dataclass(frozen=True)
class Review(InNotebooks):
    """How one player played a game, as `review` found it.

    A notebook shows it with a row for each move. A program gets those rows from `to_dict()`.

    Attributes:
        player: The name of the player who is reviewed.
        solved_after: After how many events only one hand fitted. It is None if that never happened,
            or if an entry is known to be wrong.
        hands: How many hands fit at the end, if guesses are ignored.
        consistent: Whether any hand fits once the guesses are counted too. If not, an entry is
            wrong.
        slips: The entries that the player's real rack shows to be wrong. Each has a `path`, which
            is a JSON Pointer, and the true `value`. The value is None for a tile that was crossed
            off but is in the rack.
    """

    player: str
    solved_after: int | None
    hands: int
    turns: tuple[Turn, ...]
    moves: tuple[Move, ...]
    passes: tuple[Move, ...]
    """The moments at which a guess was advised, and was not made."""
    chances: tuple[float | None, ...]
    """The chance to win after 0, 1, 2, ... events."""
    rounds: tuple[int, ...]
    """The round that each event was in."""
    consistent: bool
    """Whether some hand fits once the guesses are counted."""
    slips: tuple[Mistake, ...]
    is_rack_known: bool
    """Whether the entries were checked against the real rack."""
    unrecorded: tuple[str, ...]
    """Opponents whose tiles the player saw, and the record lacks."""
    has_won: bool
    colours: tuple[str, ...]
    has_house_rules: bool

    def __repr__(self) -> str:
        return short_repr(
            "Review",
            player=self.player,
            hands=self.hands,
            solved_after=self.solved_after,
            consistent=self.consistent,
        )

    @property
    def turning_point(self) -> Move | None:
        """The move that gave most away, if any gave away enough to tell."""
        weak = (move for move in (*self.moves, *self.passes) if move.is_weak)
        return max(weak, key=lambda move: move.cost, default=None)

    def to_dict(self) -> dict[str, Any]:
        """Give the review as `review --json` prints it.

        Returns:
            A dict of plain values. Its `moves` rate each move, and its `turning_point` is the move
            that gave most away.
        """
        rated = json_of(self, "player solved_after hands turns moves passes turning_point chances")
        return rated | json_of(self, "consistent slips unrecorded")


def review(
    game: Game,
    player: str | None = None,
    *,
    after: int | None = None,
    tiles: Sequence[int] | None = None,
    against: str | None = None,
) -> Review:
    """Rate each move that a player made, and find the entries that were recorded wrongly.

    A move is rated as `advise` would have rated it at that moment.

    Args:
        game: The game, from `load_game` or `parse_game`.
        player: The name of the player whose view is taken. By default it is the game's `me`.
        after: Use only this many events, from the start of the game. By default all are used.
        tiles: The numbers that the player really had. The entries are checked against them. They
            are not needed if the player guessed right.
        against: How the opponents are assumed to play. The default, `"people"`, assumes players who
            make mistakes. `"helped"` assumes players whose sheets this program fills in.
            `"casual"`, `"cautious"` or `"expert"` assumes that they play exactly like that bot.

    Returns:
        The ratings, the moment when the rack could first be known, and any wrong entries.

    Raises:
        InvalidInput: An argument does not fit the game, or the game lacks the player's colour
            order.
        Contradiction: No hand fits the clues, and the real rack is not known. Give `tiles`.
        TooLarge: A kind of clue of your own would have to be tried on over 200,000 hands.

    Examples:
        >>> from gotfive_solver import load_game, review
        >>> review(load_game("examples/solved.json")).solved_after
        39
        >>> result = review(load_game("examples/slip.json"), tiles=[30, 31, 39, 42, 58])
        >>> [(slip.path, slip.value) for slip in result.slips]
        [('/events/1/gap', 0)]
    """
    expert, name = expert_against(against), game.player(player).name
    game = with_revealed_racks(
        ReadOptions(name, tiles=tiles, is_rack_kept=False).seated(game), name
    )
    view = view_of(game, name, after)
    rack = revealed_rack(view, name) if tiles is None else tuple(sorted(tiles))
    knowledge = knowledge_of(view, guesses=False)
    hands = trace(view, knowledge)
    if not hands[-1] and rack is None:
        consistent_view(game, name, after, guesses=False)  # Raises, with the repairs.
    slips = () if rack is None else mistakes(view, rack)
    consistent = count_fitting(knowledge_of(view)) > 0
    # Nothing is estimated from a false record. A slip that isn't found may be anywhere.
    trusted = min((event_number(slip.path) for slip in slips), default=consistent * len(hands))
    is_solved = consistent and not slips and hands[-1] == 1
    return Review(
        name,
        hands.index(1) if is_solved else None,
        hands[-1],
        tuple(turns_of(view, knowledge, hands)),
        *rate_game(view, expert, trusted),
        consistent,
        slips,
        rack is not None,
        view.unrecorded,
        name in GameState.after(view).winners,
        view.rack.colours,
        view.rules != BOXED_RULES,
    )


class Habit(NamedTuple):
    """What one kind of move, such as drawing, cost a player over several games."""

    kind: MoveKind
    moves: int
    """How many moves of this kind have an estimate."""
    weak_moves: int
    cost_per_game: float


@dataclass(frozen=True)
class Habits:
    """A summary of several games' reviews, with the file that each game came from."""

    reviews: tuple[Review, ...]
    files: tuple[str, ...]

    @property
    def wins(self) -> int:
        return sum(review.has_won for review in self.reviews)

    @property
    def rated_games(self) -> int:
        return sum(any(m.win_chance is not None for m in review.moves) for review in self.reviews)

    @property
    def habits(self) -> list[Habit]:
        """The costliest first."""
        moves = [move for review in self.reviews for move in (*review.moves, *review.passes)]
        found = []
        for kind in get_args(MoveKind):
            if rated := [m for m in moves if m.kind == kind and m.win_chance is not None]:
                cost = sum(move.cost for move in rated) / max(self.rated_games, 1)
                found.append(Habit(kind, len(rated), sum(move.is_weak for move in rated), cost))
        return sorted(found, key=lambda habit: -habit.cost_per_game)

    def to_dict(self) -> dict[str, Any]:
        pairs = zip(self.files, self.reviews, strict=True)
        return {
            "games": len(self.reviews),
            "wins": self.wins,
            "rated_games": self.rated_games,
            "habits": [habit._asdict() for habit in self.habits],
            "reviews": [{"file": file, **review.to_dict()} for file, review in pairs],
        }
