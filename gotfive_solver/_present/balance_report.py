"""The report of `balance`: its tables, and how it was measured."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import NamedTuple

from gotfive_solver import __version__
from gotfive_solver._present.balance_finding import Finding, in_points, players_like
from gotfive_solver._present.layout import Section
from gotfive_solver._present.variant_words import deck_in_full, described, in_common
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._simulation.choice import Ranking
from gotfive_solver._simulation.measures import Results
from gotfive_solver._text.message import figure, joined, percent, tr, tr_n

SEATS = tr("Each seat's share of the wins")
ABOUT_LEAD = tr("The leader has the fewest hands left after a round, or has won.")
ABOUT_BITS = tr("One bit halves the hands that are left.")
_NUMBER = tr("no.")


class Report(NamedTuple):
    """The contents of the report, which the terminal and the HTML file both show."""

    title: str
    findings: list[Finding]
    cautions: list[str]
    differences: list[str]
    ranking: Ranking
    strategy: str
    seed: int
    command: str | None

    @property
    def has_skill(self) -> bool:
        """Whether to show skill. It is measured against `casual`, so means nothing for `casual`."""
        return self.strategy != "casual" and self.ranking.variants[0].skill is not None

    def label(self, results: Results) -> str:
        return joined([self.ranking.number(results), described(results.variant)], ". ")

    def kind_names(self) -> dict[str, str]:
        rules = (v.variant.rules.kinds_for(v.variant.deck) for v in self.ranking.variants)
        return {kind.kind: words_of(kind).name for kinds in rules for kind in kinds}

    def ranked(self) -> Section:
        ranking = self.ranking

        def length(results: Results) -> str:
            rounds = figure(results.mean_rounds, 2)
            if ranking.fits(results):
                return rounds
            if ranking.excess(results) > 0:
                return tr("{n} (long)", n=rounds)
            return tr("{n} (short)", n=rounds)

        rows: list[list[object]] = [
            [_NUMBER, tr("variant"), tr("seat gap"), tr("rounds"), tr("shared wins")]
        ]
        rows += (
            [number, described(v.variant), in_points(v.seat_gap), length(v), percent(v.shared_wins)]
            for number, v in enumerate(ranking.variants, 1)
        )
        remarks: list[str] = [
            tr(
                "Seat 1 plays first. The seat gap is the best seat's share of the wins less the "
                "worst seat's, in percentage points, so 0 is fair. A round is one turn each."
            )
        ]
        if not all(map(ranking.fits, ranking.variants)):
            remarks.append(tr("Variants over half a round from the length wanted are ranked last."))
        if len(ranking.choices) > 1:
            remarks.append(tr("Each number of players is ranked apart."))
        return Section(tr("The variants, best first"), rows, "><>>>", remarks)

    def facts(self) -> Iterator[tuple[str, object]]:
        first = self.ranking.variants[0]
        variant = first.variant
        if len({each.variant.deck for each in self.ranking.variants}) == 1:
            yield tr("Deck"), deck_in_full(variant)
        else:
            for best in (choice.best for choice in self.ranking.choices):
                name = tr("Deck of variant {n}", n=self.ranking.number(best))
                yield name, deck_in_full(best.variant)
        if common := in_common(variant):
            yield tr("In every variant"), common
        games = tr_n(
            "{n} game for each variant, on the same deals",
            "{n} games for each variant, on the same deals",
            first.games,
        )
        yield tr("Games"), games
        who = tr("computer players, not people: {players}", players=players_like(self.strategy))
        yield tr("Played by"), who
        yield tr("Seed"), self.seed
        yield tr("Version"), f"gotfive-solver {__version__}"

    def details(self) -> Iterator[Section]:
        variants, kinds = self.ranking.variants, self.kind_names()
        seats = range(max(results.variant.players for results in variants))
        margin = max((high - low) / 2 for each in variants for low, high in each.seat_intervals)

        def section(
            title: str, heads: list[object], cells: Callable[[Results], list[object]], *remarks: str
        ) -> Section:
            rows = [[_NUMBER, *heads], *([n, *cells(each)] for n, each in enumerate(variants, 1))]
            return Section(title, rows, ">" * len(rows[0]), list(remarks))

        def shares(results: Results) -> list[object]:
            empty = [""] * (len(seats) - len(results.seat_shares))
            return [*(percent(share, decimals=1) for share in results.seat_shares), *empty]

        def course(results: Results) -> list[object]:
            skill = [percent(results.skill or 0, decimals=1)] * self.has_skill
            return [figure(results.lead_changes, 2), *skill]

        def clue(results: Results, kind: str) -> object:
            if (bits := results.clue_bits.get(kind)) is None:
                return percent(results.clue_shares[kind]) if kind in results.clue_shares else ""
            return joined([percent(results.clue_shares[kind]), " (", figure(bits, 2), ")"], "")

        yield section(
            SEATS,
            [seat_name(seat) for seat in seats],
            shares,
            tr("Give or take {n} points. A shared win is split.", n=in_points(margin)),
        )
        yield section(
            tr("How a game goes"),
            [tr("lead changes"), *[tr("skill")] * self.has_skill],
            course,
            ABOUT_LEAD,
            *[about_skill(self.strategy)] * self.has_skill,
        )
        yield section(
            tr("Each kind's share of the clues (and the bits that it tells)"),
            list(kinds.values()),
            lambda results: [clue(results, kind) for kind in kinds],
            ABOUT_BITS,
        )
        if self.differences:
            yield Section(tr("Changes that chance can't explain"), [], "", self.differences)


def seat_name(seat: int) -> str:
    return tr("seat {n}", n=seat + 1)


def about_skill(strategy: str) -> str:
    return tr(
        "Skill is the share that one {strategy} player wins when all the others are casual.",
        strategy=strategy,
    )
