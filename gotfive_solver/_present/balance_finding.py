"""The conclusions of `balance`, in sentences: which variant of the rules is fairest, and why."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from gotfive_solver._present.variant_words import deck_name, described, in_common
from gotfive_solver._simulation.choice import Choice, Ranking
from gotfive_solver._simulation.comparison import FEWEST_GAMES, Comparison
from gotfive_solver._simulation.measures import Results
from gotfive_solver._text.message import figure, joined, listed, percent, tr, tr_n

_MOST_NAMED = 5
_PLAYERS = {
    "greedy": tr("careful players (greedy)"),
    "cautious": tr("careful players (cautious)"),
    "expert": tr("expert players (expert)"),
    "casual": tr("casual players (casual)"),
    "random": tr("players who ask at random (random)"),
}


class Finding(NamedTuple):
    """The conclusion for one number of players, and the sentences that support it."""

    answer: str
    reasons: list[str]


def players_like(strategy: str) -> str:
    return _PLAYERS.get(strategy) or tr("the bot {name}", name=strategy)


def in_points(share: float) -> str:
    return figure(100 * share, 1)


def findings(ranking: Ranking, lengths: Mapping[Results, Mapping[str, float]]) -> list[Finding]:
    """One for each number of players."""
    return [
        Finding(
            _answer(choice, ranking),
            [
                _setting(choice.best),
                _seats(choice),
                _length(lengths[choice.best]),
                joined(_sharing(choice, ranking)),
            ],
        )
        for choice in ranking.choices
    ]


def _answer(choice: Choice, ranking: Ranking) -> str:
    variant, wanted = described(choice.best.variant), ranking.rounds
    is_alone = len(choice.ranked) == 1
    seats = tr("The gap between seats is {gap} points.", gap=in_points(choice.best.seat_gap))
    if wanted is None:
        return seats if is_alone else tr("Fairest: {variant}.", variant=variant)
    n = figure(wanted, len(f"{wanted:g}".partition(".")[2]))
    if is_alone and choice.fitting:
        return joined([seats, tr("A game lasts about {n} rounds, as wanted.", n=n)])
    if is_alone:
        return joined(
            [seats, tr("A game is not within half a round of the {n} rounds wanted.", n=n)]
        )
    if choice.fitting:
        return tr("Fairest game of about {n} rounds: {variant}.", n=n, variant=variant)
    return tr(
        "No variant is within half a round of the {n} rounds wanted. The nearest: {variant}.",
        n=n,
        variant=variant,
    )


def _setting(best: Results) -> str:
    deck = deck_name(best.variant.deck)
    if common := in_common(best.variant):
        return tr("It is played with {deck}, and with {settings}.", deck=deck, settings=common)
    return tr("It is played with {deck}.", deck=deck)


def _seats(choice: Choice) -> str:
    shares = choice.best.seat_shares
    if max(shares) == min(shares):
        return tr("Every seat won equally often in these games.")
    seats = tr(
        "Seat {best} in the order of play does best, with {most} of the wins. "
        "The worst seat has {least}, a gap of {gap} points.",
        gap=in_points(choice.best.seat_gap),
        best=shares.index(max(shares)) + 1,
        most=percent(max(shares), decimals=1),
        least=percent(min(shares), decimals=1),
    )
    real = tr("That gap is real.") if choice.is_uneven else tr("That gap may be only chance.")
    return joined([seats, real])


def _length(lengths: Mapping[str, float]) -> str:
    """Says how long a game lasts. `lengths` starts with the strategy that played every variant."""
    (strategy, rounds), *others = lengths.items()
    main = tr(
        "A simulated game lasts {n} rounds with {players}.",
        n=figure(rounds, 1),
        players=players_like(strategy),
    )
    if not others:
        return main
    rest = listed(
        tr("{n} rounds with {players}", n=figure(length, 1), players=players_like(name))
        for name, length in others
    )
    return joined([main, tr("It lasts {lengths}.", lengths=rest)])


def _sharing(choice: Choice, ranking: Ranking) -> Iterator[str]:
    if not choice.best.shared_wins:
        yield tr("No game ended in a shared win.")
        return
    yield tr(
        "The round is finished after a right guess, so {share} of the games end in a shared win.",
        share=percent(choice.best.shared_wins),
    )
    if single := next((v for v in choice.fitting if not v.variant.rules.equal_turns), None):
        yield tr(
            "If you want one winner, take variant {number} ({variant}), "
            "which has a gap of {gap} points between seats.",
            number=ranking.number(single),
            variant=described(single.variant),
            gap=in_points(single.seat_gap),
        )


def shortfall(ranking: Ranking) -> list[str]:
    """Says whether enough games were played to trust the result, and if not, how many would do."""
    if not (need := ranking.need):
        return []
    games, points = ranking.variants[0].games, figure(100 * need.difference)
    numbers = [ranking.number(each) for choice in ranking.choices for each in choice.rivals]
    rivals = tr_n("variant {numbers}", "variants {numbers}", len(numbers), numbers=listed(numbers))
    if len(numbers) > _MOST_NAMED:
        rivals = tr("{n} other variants", n=len(numbers))
    if games >= need.games:
        enough = tr("The games are enough to show a difference of {n} points.", n=points)
        near = tr("They found none between the choice and {rivals}.", rivals=rivals)
        return [joined([enough, near]) if numbers else enough]
    if games < FEWEST_GAMES:
        doubt = tr("Too few games to trust any of these figures.")
    elif numbers:
        doubt = tr(
            "Too few games to be sure that the choice is fairer than {rivals}.", rivals=rivals
        )
    else:
        doubt = tr("Too few games to tell whether the seats are even.")
    remedy = tr(
        "About {games} games for each variant should show a difference of {n} points in the gap.",
        games=figure(need.games),
        n=points,
    )
    return [joined([doubt, remedy])]


def real_differences(comparisons: Sequence[Comparison]) -> list[str]:
    """A sentence for each variant whose results differ from its baseline's by more than chance."""
    sentences: list[str] = []
    for comparison in comparisons:
        if real := [each for each in comparison.differences if each.real]:
            start = described(real[0].baseline.variant)
            sentences.append(tr("The starting point: {variant}.", variant=start))
        for variant, baseline, changes in real:
            keys = [key for key, was in baseline.settings.items() if variant.settings[key] != was]
            sentences.append(
                tr(
                    "With {variant}: {changes}.",
                    variant=described(variant.variant, keys),
                    changes=listed(_change(*change) for change in changes.items()),
                )
            )
    return sentences


def _change(key: str, change: float) -> str:
    size, points = figure(abs(change), 2), in_points(abs(change))
    less, more = {
        "seat_gap": (
            tr("the gap between seats is {n} points narrower", n=points),
            tr("the gap between seats is {n} points wider", n=points),
        ),
        "first_seat": (
            tr("the first seat wins {n} points less", n=points),
            tr("the first seat wins {n} points more", n=points),
        ),
        "mean_rounds": (
            tr("a game is {n} rounds shorter", n=size),
            tr("a game is {n} rounds longer", n=size),
        ),
        "lead_changes": (tr("the lead changes less often"), tr("the lead changes more often")),
        "skill": (
            tr("skill wins {n} points less", n=points),
            tr("skill wins {n} points more", n=points),
        ),
    }[key]
    return more if change > 0 else less
