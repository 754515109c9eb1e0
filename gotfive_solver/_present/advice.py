"""The tables that follow the advice's summary: the best moves, the opponents, a guess's odds."""

from __future__ import annotations

from collections.abc import Sequence

from gotfive_solver._advice.advice import Advice
from gotfive_solver._advice.chances import NEAR_TIE, estimate
from gotfive_solver._bots.ratings import ClueRating, DrawRating
from gotfive_solver._game.wording import describe_question, hands_left
from gotfive_solver._present.layout import Section
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._text.message import figure, joined, percent, tr

_CLUES_SHOWN = 4
_AGAINST = {
    "helped": tr("opponents who have this help too"),
    "casual": tr("casual opponents"),
    "cautious": tr("cautious opponents"),
    "expert": tr("expert opponents"),
}


def advice_sections(advice: Advice, colours: tuple[str, ...]) -> list[Section]:
    """The first row of a table of moves is the advised one."""
    if advice.hands == 1 or advice.move["type"] == "wait":
        return []
    sections = []
    clues = [clue for clue in advice.clues if clue.question.tile in advice.sure_tiles]
    if advice.draws:
        sections.append(_draws(advice))
    elif advice.move["type"] != "draw" and clues:
        sections.append(_clues(advice, clues, colours))
    if advice.opponents:
        sections.append(_opponents(advice))
    if advice.move["type"] != "guess":
        sections.append(_gamble(advice))
    return sections


def _moves(
    advice: Advice, rows: list[list[object]], ranked: Sequence[DrawRating | ClueRating]
) -> Section:
    """A table of moves, with a column for the chance to win if that was estimated."""
    if ranked[0].win_chance is None:
        title = tr("The moves that tell you most")
    else:
        title = tr("Your chance to win with each move")
        if advice.against:
            whom = _AGAINST[advice.against]
            title = tr("Your chance to win with each move, against {whom}", whom=whom)
        chances = [tr("to win"), *(estimate(rating.win_chance or 0) for rating in ranked)]
        rows = [[row[0], chance, *row[1:]] for row, chance in zip(rows, chances, strict=True)]
    return Section(title, rows, "<" + ">" * (len(rows[0]) - 1), [])


def _draws(advice: Advice) -> Section:
    ranked = sorted(
        advice.draws,
        key=lambda draw: (draw.colour != advice.move.get("colour"), -(draw.win_chance or 0)),
    )
    rows: list[list[object]] = [[tr("colour"), tr("hands left after your clue")]]
    for draw in ranked:
        rows.append([colour_name(draw.colour), figure(advice.hands / 2**draw.bits, 1)])
    return _moves(advice, rows, ranked)


def _clues(advice: Advice, clues: list[ClueRating], colours: tuple[str, ...]) -> Section:
    ranked = sorted(
        clues, key=lambda clue: (clue.to_dict() != advice.move, -(clue.win_chance or 0))
    )
    ranked = [c for place, c in enumerate(ranked) if place < _CLUES_SHOWN or c is clues[0]]
    rows: list[list[object]] = [[tr("question"), tr("hands left"), tr("at worst"), tr("one left")]]
    rows += [
        [
            describe_question(colours, clue.question),
            figure(clue.expected_hands, 1),
            figure(clue.worst_hands),
            percent(clue.solve_chance),
        ]
        for clue in ranked
    ]
    return _moves(advice, rows, ranked)


def _opponents(advice: Advice) -> Section:
    rows: list[list[object]] = [
        [tr("player"), tr("on average"), tr("fewest"), tr("most"), tr("one left")]
    ]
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
    return Section(tr("How many hands your opponents have left"), rows, "<>>>>", [])


def _gamble(advice: Advice) -> Section:
    guess, hands = advice.guess, hands_left(advice.hands)
    remarks: list[str] = [
        tr(
            "{hands}: a guess now has a chance of {chance}.",
            hands=hands,
            chance=percent(guess.chance),
        )
    ]
    read, waiting = guess.win_chance, guess.waiting_chance
    if read is not None and read - guess.chance >= NEAR_TIE:
        hand = joined(guess.likeliest)
        remarks.append(
            tr(
                "Judging by the opponents' moves, {hand} is the likeliest, at about {chance}.",
                chance=estimate(read),
                hand=hand,
            )
        )
    if waiting is not None:
        remarks.append(
            tr("If you play on, your chance to win is about {chance}.", chance=estimate(waiting))
        )
    if read is not None and waiting is not None and read > waiting > guess.chance:
        remarks.append(tr("The opponents' moves may mislead you, so it is safer to wait."))
    title = tr("Don't guess yet")
    if advice.may_gamble_next:
        title = tr("Don't guess yet, but get advice again after the answer")
    return Section(title, [], "", [joined(remarks)])
