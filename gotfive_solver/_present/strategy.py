"""Advice and reviews as tables of words, for the terminal and the page alike."""

from __future__ import annotations

from typing import NamedTuple

from gotfive_solver._record.colours import colour_name
from gotfive_solver._record.record import event_index
from gotfive_solver._record.wording import describe_question, hands_left
from gotfive_solver._strategy.advice import Advice
from gotfive_solver._strategy.review import Review
from gotfive_solver._text.message import figure, joined, percent, tr

_CLUES_SHOWN = 6


class Section(NamedTuple):
    """`rows` starts with its header. `align` has "<" or ">" for each column."""

    title: str
    rows: list[list[object]]
    align: str
    remarks: list[str]


def advice_sections(advice: Advice, colours: tuple[str, ...]) -> list[Section]:
    if advice.is_moot:
        return []
    sections = []
    if advice.draws:
        sections.append(_draws(advice))
    if advice.clues:
        sections.append(_clues(advice, colours))
    if advice.opponents:
        sections.append(_opponents(advice))
    if not advice.guess.recommended:
        sections.append(_gamble(advice))
    return sections


def _not_the_top(advice: Advice, kind: str, top: dict[str, object]) -> list[str]:
    advised_kind = advice.move["type"] if advice.move["type"] in ("draw", "guess") else "clue"
    if advised_kind != kind or top.items() <= advice.move.items():
        return []
    return [tr("The advice weighs the race too: what a move gives away, and what is left to ask.")]


def _draws(advice: Advice) -> Section:
    rows: list[list[object]] = [[tr("colour"), tr("bits")]]
    rows += [[colour_name(draw.colour), figure(draw.bits, 2)] for draw in advice.draws]
    remarks = _not_the_top(advice, "draw", {"colour": advice.draws[0].colour})
    return Section(
        tr("Draws, with the best clue after (a bit halves the hands)"), rows, "<>", remarks
    )


def _clues(advice: Advice, colours: tuple[str, ...]) -> Section:
    rows: list[list[object]] = [[tr("question"), tr("bits"), tr("left"), tr("worst"), tr("solves")]]
    rows += [
        [
            describe_question(colours, clue.question),
            figure(clue.bits, 2),
            figure(clue.expected_hands, 1),
            figure(clue.worst_hands),
            percent(clue.solve_chance),
        ]
        for place, clue in enumerate(advice.clues)
        if place < _CLUES_SHOWN or clue.to_dict() == advice.move
    ]
    remarks = _not_the_top(advice, "clue", advice.clues[0].to_dict())
    return Section(tr("Clues on the pool as it is"), rows, "<>>>>", remarks)


def _opponents(advice: Advice) -> Section:
    rows: list[list[object]] = [[tr("player"), tr("hands"), tr("fewest"), tr("most"), tr("solved")]]
    rows += [
        [
            opponent.name,
            figure(opponent.expected_hands, 1),
            figure(opponent.min_hands),
            figure(opponent.max_hands),
            percent(opponent.solved_chance),
        ]
        for opponent in advice.opponents
    ]
    return Section(tr("Opponents, over the hands that you may have"), rows, "<>>>>", [])


def _gamble(advice: Advice) -> Section:
    guess = advice.guess
    remarks: list[str] = [
        tr(
            "{hands}: a guess now has {chance}.",
            hands=hands_left(advice.hands),
            chance=percent(guess.chance),
        )
    ]
    if guess.waiting_chance is not None and guess.waiting_chance >= guess.chance:
        remarks.append(tr("Playing on wins about {chance}.", chance=percent(guess.waiting_chance)))
    return Section(tr("Don't guess yet"), [], "", remarks)


def _signed(bits: float) -> str:
    bits = round(bits, 2)
    return joined(["-" if bits < 0 else "+", figure(abs(bits), 2)], "")


def review_section(review: Review) -> Section:
    rows: list[list[object]] = [[tr("event"), tr("bits"), tr("skill"), tr("luck"), tr("question")]]
    for turn in review.turns:
        asked = turn.asked
        if turn.best != asked:
            asked = tr("{asked}; the best was {best}", asked=asked, best=turn.best)
        skill, luck = _signed(turn.bits - turn.best_bits), _signed(turn.gained_bits - turn.bits)
        rows.append([(event_index(turn.event) or 0) + 1, figure(turn.bits, 2), skill, luck, asked])
    totals = tr(
        "In all, skill {skill} and luck {luck}. Skill compares your question with the most "
        "informative one in the pool, so 0 is the best. Luck compares the answer with that "
        "question's average. A bit halves the hands.",
        skill=_signed(sum(turn.bits - turn.best_bits for turn in review.turns)),
        luck=_signed(sum(turn.gained_bits - turn.bits for turn in review.turns)),
    )
    known = tr("The clues never settled it: {hands}.", hands=hands_left(review.hands))
    if review.solved_after is not None:
        known = tr("You could first have known after event {n}.", n=review.solved_after)
    title = tr("{name}'s game", name=review.player)
    if not review.turns:
        return Section(title, [], "", [tr("No clue was asked."), known])
    return Section(title, rows, ">>>><", [totals, known])
