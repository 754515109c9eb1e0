"""Reviews in words. None says "you", since anyone may be reading anyone's."""

from __future__ import annotations

from gotfive_solver._advice.chances import Choice, estimate
from gotfive_solver._advice.habits import Habits
from gotfive_solver._advice.rated_moves import Move
from gotfive_solver._advice.real_rack import events_to
from gotfive_solver._advice.review import Review
from gotfive_solver._game.wording import describe_question, hands_left
from gotfive_solver._present.sections import Section
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.questions import Question
from gotfive_solver._text.message import capitalised, figure, joined, listed, percent, tr, tr_n

_MOST_ROWS = 100
_KINDS = {
    "draw": tr("draws"),
    "clue": tr("clues"),
    "guess": tr("guesses"),
    "pass": tr("guesses let go"),
}


def choice_words(review: Review, choice: Choice) -> str:
    match choice:
        case str():
            return tr("drawing {colour}", colour=colour_name(choice))
        case Question():
            return describe_question(review.colours, choice)
        case None:
            return tr("waiting")
    return tr("guessing {hand}", hand=joined(choice))


def chance_words(chance: float | None) -> str:
    """A guess can be sure to win or to lose. No other move can."""
    return "" if chance is None else percent(chance) if chance in (0, 1) else estimate(chance)


def move_verdict(review: Review, move: Move, *, shows_best: bool = True) -> str:
    """One sentence on a move, whether it was played or is being tried in its place."""
    played = capitalised(choice_words(review, move.played))
    if move.win_chance is None:
        return tr("{move}: there is no estimate.", move=played)
    values = {"move": played, "chance": chance_words(move.win_chance)}
    if not move.is_weak:
        return tr("{move} had about {chance} to win, as good as any.", **values)
    values["best_chance"] = chance_words(move.best_win_chance)
    if not shows_best:
        return tr("{move} had about {chance} to win; the best had {best_chance}.", **values)
    best = choice_words(review, move.best)
    return tr("{move} had about {chance} to win; {best} had {best_chance}.", best=best, **values)


def review_headline(review: Review, *, shows_best: bool = True) -> str:
    if review.slips:
        return tr_n(
            "The real rack contradicts one entry.",
            "The real rack contradicts {n} entries.",
            len(review.slips),
        )
    if not review.consistent:
        return tr("No hand fits once the guess is counted, so an entry is wrong.")
    if move := review.turning_point:
        verdict = move_verdict(review, move, shows_best=shows_best)
        if move.kind == "pass":
            return tr(
                "The turning point came after event {n}. {verdict}",
                n=move.index + 1,
                verdict=verdict,
            )
        return tr("The turning point was event {n}. {verdict}", n=move.index + 1, verdict=verdict)
    if any(move.win_chance is not None for move in review.moves):
        return tr("No move gave away more than a point of the chance to win.")
    return tr("There is no estimate of the chance to win for these moves.")


def review_notes(review: Review) -> list[str]:
    notes: list[str] = []
    if not review.consistent and not review.is_rack_known:
        notes.append(tr("Give the real rack to learn which entry it is."))
    if review.unrecorded:
        notes.append(
            tr(
                "The tiles of {names} aren't recorded, so more was known at the table than is "
                "counted here.",
                names=listed(review.unrecorded),
            )
        )
    return notes


def review_sections(review: Review, *, shows_best: bool = True) -> list[Section]:
    """What follows the headline and the notes. Without `shows_best`, no better move is named."""
    sections = []
    if review.slips:
        words: list[str] = [capitalised(slip.description) for slip in review.slips]
        sections.append(Section(tr("Wrong entries"), [], "", words))
    if moves := rated_moves(review):
        sections.append(_moves(review, moves, shows_best))
    # A false entry would be counted as luck.
    if review.consistent and not review.slips:
        sections.append(_information(review, shows_best and not moves))
    return sections


def rated_moves(review: Review) -> list[Move]:
    """Those with an estimate, and the guesses that were let go, in the order of the game."""
    moves = [*review.moves, *(move for move in review.passes if move.is_weak)]
    return sorted((m for m in moves if m.win_chance is not None), key=lambda move: move.index)


def _moves(review: Review, moves: list[Move], shows_best: bool) -> Section:
    rows: list[list[object]] = [[tr("event"), tr("to win"), tr("best"), tr("move")]]
    for move in moves:
        words = choice_words(review, move.played)
        if move.is_weak and shows_best:
            words = tr("{move}; better: {best}", move=words, best=choice_words(review, move.best))
        best = chance_words(move.best_win_chance) if move.is_weak else ""
        event = tr("after {n}", n=move.index + 1) if move.kind == "pass" else move.index + 1
        rows.append([event, chance_words(move.win_chance), best, words])
    return Section(tr("Each move, by the chance to win"), rows, ">>><", [])


def _information(review: Review, has_rows: bool) -> Section:
    """Its table stands in for the moves' where there is no estimate."""
    title, turns = tr("What the clues told"), review.turns
    known = tr("The clues never settled it: {hands}.", hands=hands_left(review.hands))
    if review.solved_after is not None:
        known = tr("The rack could first be known after event {n}.", n=review.solved_after)
    if not turns:
        return Section(title, [], "", [tr("No clue is rated."), known])
    luck = tr(
        "Luck: {luck} bits in all, beside the average answers to those questions. "
        "A bit halves the hands.",
        luck=_signed(sum(turn.gained_bits - turn.bits for turn in turns)),
    )
    if not has_rows:
        return Section(title, [], "", [luck, known])
    rows: list[list[object]] = [[tr("event"), tr("bits"), tr("best"), tr("luck"), tr("question")]]
    for turn in turns[-_MOST_ROWS:]:
        asked = turn.asked
        if turn.best != asked:
            asked = tr("{asked}; {best} would have told more", asked=asked, best=turn.best)
        bits = (
            figure(turn.bits, 2),
            figure(turn.best_bits, 2),
            _signed(turn.gained_bits - turn.bits),
        )
        rows.append([events_to(turn.event), *bits, asked])
    cut = [tr("Only the last {n} clues are listed.", n=_MOST_ROWS)] * (len(turns) > _MOST_ROWS)
    return Section(title, rows, ">>>><", [*cut, luck, known])


def _signed(bits: float) -> str:
    bits = round(bits, 2)
    return joined(["-" if bits < 0 else "+", figure(abs(bits), 2)], "")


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
        tr("{place}: {cause}", place=file, cause=review_headline(review))
        for file, review in zip(habits.files, habits.reviews, strict=True)
    ]
    return [
        Section(title, rows if habits.habits else [], "<>>>", remarks),
        Section(tr("Game by game"), [], "", games),
    ]
