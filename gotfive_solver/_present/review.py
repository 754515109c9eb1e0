"""The sentences and tables of a game's review.

None says "you", since a player may be reading another player's review.
"""

from __future__ import annotations

from gotfive_solver._advice.chances import FITTED_TO_THE_BOX, NEAR_TIE, Choice, in_points
from gotfive_solver._advice.rated_moves import Move
from gotfive_solver._advice.real_rack import Mistake
from gotfive_solver._advice.review import Habits, Review
from gotfive_solver._game.record import Clue, Draw, event_number
from gotfive_solver._game.wording import describe_question, hands_left
from gotfive_solver._present.layout import Section
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.questions import Question
from gotfive_solver._text.message import (
    capitalised,
    figure,
    joined,
    labelled,
    listed,
    percent,
    tr,
    tr_n,
)

_MOST_ROWS = 100
_KINDS = {
    "draw": tr("draws"),
    "clue": tr("clues"),
    "guess": tr("guesses"),
    "pass": tr("guesses let go"),
}
_GRADES = {"slight": tr("a slight loss"), "costly": tr("costly"), "mistake": tr("a clear mistake")}


def choice_words(review: Review, choice: Choice) -> str:
    match choice:
        case str():
            return tr("drawing {colour}", colour=colour_name(choice))
        case Question():
            return tr("asking for {question}", question=describe_question(review.colours, choice))
        case None:
            return tr("waiting")
    return tr("guessing {hand}", hand=joined(choice))


def _played(review: Review, move: Move) -> str:
    """A round has many chances to guess, so a pass says which it was."""
    match move.follows:
        case Draw(tile=tile):
            return tr("waiting after {tile} was drawn", tile=tile)
        case Clue(tile=tile):
            return tr("waiting after the clue with {tile}", tile=tile)
    return choice_words(review, move.played)


def _chances_shown(chance: float | None, exact: float | None) -> tuple[str, str | None]:
    """A move's chance, and its `exact` chance if that is not the same once rounded."""
    points = in_points(chance or 0)
    if exact is not None and in_points(exact) == points:
        return percent(exact), None
    return percent(points, 100), None if exact is None else percent(exact)


def _had(chance: float | None, exact: float | None) -> str:
    """A move's chance to win, in words.

    A guess may have two chances: one judged from the opponents' moves, and the `exact` one if all
    hands are equally likely. The verdict rests on the first, so it comes first.
    """
    shown, other = _chances_shown(chance, exact)
    if exact is None:
        return tr("about {chance}", chance=shown)
    if other is None:
        return shown
    return tr(
        "about {chance} (judging by the opponents' moves; {exact} if all hands are equally likely)",
        chance=shown,
        exact=other,
    )


def _keeps_back(move: Move, shows_best: bool) -> bool:
    """A guess that took no other move's place leaves nothing to look for, so nothing is kept."""
    return not shows_best and (move.kind != "guess" or bool(move.choices))


def move_verdict(review: Review, move: Move, *, shows_best: bool = True) -> str:
    """One sentence on a move, whether it was played or is being tried in its place.

    Without `shows_best`, it doesn't name a better move that the player can look for.
    """
    played = capitalised(_played(review, move))
    if move.win_chance is None:
        return tr("{move}: the chance to win can't be estimated.", move=played)
    exact, best_exact = move.exact_chances
    values = {"move": played, "chance": _had(move.win_chance, exact)}
    if not move.is_weak:
        return tr("{move} gave a chance to win of {chance}, as good as any.", **values)
    values["best_chance"] = _had(move.best_win_chance, best_exact)
    if _keeps_back(move, shows_best):
        return tr(
            "{move} gave a chance to win of {chance}; the best move gave {best_chance}.", **values
        )
    best = choice_words(review, move.best)
    verdict = tr(
        "{move} gave a chance to win of {chance}; {best} would have given {best_chance}.",
        best=best,
        **values,
    )
    return joined([verdict, move.reason])


def retry_verdict(review: Review, tried: Move) -> str:
    """Says first whether the best move was found."""
    verdict = move_verdict(review, tried, shows_best=False)
    if tried.win_chance is None:
        return verdict
    if not tried.is_weak:
        return joined([tr("Found it!"), verdict])
    played = next((move for move in review.moves if move.index == tried.index), tried)
    is_better = played.cost - tried.cost >= NEAR_TIE
    return joined([tr("Better, but not the best.") if is_better else tr("Not this one."), verdict])


def review_headline(review: Review, *, shows_best: bool = True) -> str:
    if review.slips:
        return tr_n(
            "The real rack shows that one thing was recorded wrongly.",
            "The real rack shows that {n} things were recorded wrongly.",
            len(review.slips),
        )
    if not review.consistent:
        return tr("No hand fits once the guess is counted, so something was recorded wrongly.")
    if move := review.turning_point:
        when = _when(review, move.index, is_after=move.kind == "pass")
        verdict = move_verdict(review, move, shows_best=shows_best)
        if move.grade == "slight":
            return tr(
                "No move gave much away. The costliest came {when}. {verdict}",
                when=when,
                verdict=verdict,
            )
        return tr("The costliest move came {when}. {verdict}", when=when, verdict=verdict)
    if not any(move.win_chance is not None for move in review.moves):
        return tr("There is no estimate of the chance to win for these moves.")
    if _unrated(review):
        return tr("Every move that can be rated was the best one, or nearly as good.")
    return tr("Every move was the best one, or nearly as good.")


def _unrated(review: Review) -> int:
    return sum(move.win_chance is None for move in review.moves)


def _when(review: Review, index: int, *, is_after: bool) -> str:
    """Says when a move came, by its event's number. The page's wording gives the round instead."""
    values = {"n": index + 1, "round": review.rounds[index] if index >= 0 else 1}
    return tr("after event {n}", **values) if is_after else tr("at event {n}", **values)


def review_notes(review: Review) -> list[str]:
    notes: list[str] = []
    if not review.consistent and not review.is_rack_known:
        notes.append(tr("Give the real rack to learn what it was."))
    if not review.slips and 0 < (unrated := _unrated(review)) < len(review.moves):
        notes.append(
            tr_n(
                "{n} move can't be rated, and is left out. That happens after a clue that is "
                "missing, wrong or out of turn, or if a wrong guess would not put the player out.",
                "{n} moves can't be rated, and are left out. That happens after a clue that is "
                "missing, wrong or out of turn, or if a wrong guess would not put the player out.",
                unrated,
            )
        )
    if review.has_house_rules and rated_moves(review):
        notes.append(FITTED_TO_THE_BOX)
    if review.unrecorded:
        notes.append(
            tr(
                "The tiles of {names} aren't recorded, so the review can't cross them off.",
                names=listed(review.unrecorded),
            )
        )
    return notes


def review_sections(review: Review, *, shows_best: bool = True) -> list[Section]:
    """What follows the headline and the notes. `shows_best` is as for `move_verdict`."""
    sections = []
    if review.slips:
        words = [_slip(review, slip) for slip in review.slips]
        sections.append(Section(tr("Recorded wrongly"), [], "", words))
    if moves := rated_moves(review):
        sections.append(_moves(review, moves, shows_best))
    # A false entry would be counted as luck.
    if review.consistent and not review.slips:
        sections.append(_information(review, shows_best and not moves))
    return sections


def _slip(review: Review, slip: Mistake) -> str:
    if not (events := event_number(slip.path)):
        return capitalised(slip.description)
    when = _when(review, events - 1, is_after=False)
    return capitalised(labelled(when, slip.description))


def rated_moves(review: Review) -> list[Move]:
    """Those with an estimate, and the guesses that were let go, in the order of the game."""
    moves = [*review.moves, *(move for move in review.passes if move.is_weak)]
    return sorted((m for m in moves if m.win_chance is not None), key=lambda move: move.index)


def _moves(review: Review, moves: list[Move], shows_best: bool) -> Section:
    rows: list[list[object]] = [[tr("when"), tr("to win"), tr("best"), tr("move")]]
    for move in moves:
        words = _played(review, move)
        shown, exact = _chances_shown(move.win_chance, move.exact_chances[0])
        if exact:
            words = tr("{move} ({exact} if all hands are equally likely)", move=words, exact=exact)
        if move.grade:
            words = labelled(words, _GRADES[move.grade])
        if move.grade and not _keeps_back(move, shows_best):
            best = choice_words(review, move.best)
            words = tr("{move}; better: {best}. {why}", move=words, best=best, why=move.reason)
        when = _when(review, move.index, is_after=move.kind == "pass")
        best_chance = percent(in_points(move.best_win_chance or 0), 100) if move.grade else ""
        rows.append([when, shown, best_chance, words])
    key = tr("Beside a weak move is the chance to win that the best move had.")
    return Section(tr("Each move, by the chance to win"), rows, "<>><", [key])


def _information(review: Review, has_rows: bool) -> Section:
    """The section on what the clues told. With `has_rows`, it lists each clue."""
    title, turns = tr("What the clues told"), review.turns
    known = tr(
        "The clues alone, without any guess, never settled it: {hands}.",
        hands=hands_left(review.hands),
    )
    if review.solved_after is not None:
        when = _when(review, review.solved_after - 1, is_after=True)
        known = tr("The rack could first be known {when}.", when=when)
    if not turns:
        return Section(title, [], "", [tr("No clue is rated."), known])
    luck = _luck(sum(turn.gained_bits - turn.bits for turn in turns))
    if not has_rows:
        return Section(title, [], "", [luck, known])
    rows: list[list[object]] = [[tr("when"), tr("question")]]
    for turn in turns[-_MOST_ROWS:]:
        asked = turn.asked
        if turn.best != asked:
            asked = tr("{asked}; {best} would have told more", asked=asked, best=turn.best)
        rows.append([_when(review, event_number(turn.event) - 1, is_after=False), asked])
    cut = [tr("Only the last {n} clues are listed.", n=_MOST_ROWS)] * (len(turns) > _MOST_ROWS)
    return Section(title, rows, "<<", [*cut, luck, known])


def _luck(bits: float) -> str:
    if abs(bits) < 1:
        return tr("The answers were about as lucky as usual.")
    return tr("The answers were lucky.") if bits > 0 else tr("The answers were unlucky.")


def habits_sections(habits: Habits) -> list[Section]:
    title = tr_n(
        "{n} game, {wins} won", "{n} games, {wins} won", len(habits.reviews), wins=habits.wins
    )
    rows: list[list[object]] = [["", tr("rated"), tr("weak"), tr("points a game")]]
    rows += [
        [_KINDS[habit.kind], habit.moves, habit.weak_moves, figure(100 * habit.cost_per_game, 1)]
        for habit in habits.habits
    ]
    remarks: list[str] = [tr("There is no estimate of the chance to win for these moves.")]
    if habits.habits:
        remarks = [tr("A move is weak if it gave away a point or more of the chance to win.")]
    games: list[str] = [
        labelled(file, review_headline(review))
        for file, review in zip(habits.files, habits.reviews, strict=True)
    ]
    return [
        Section(title, rows if habits.habits else [], "<>>>", remarks),
        Section(tr("Game by game"), [], "", games),
    ]
