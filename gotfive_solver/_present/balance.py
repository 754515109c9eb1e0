"""`balance`, and its result in words."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from gotfive_solver._bots.dealer import Bot
from gotfive_solver._bots.failures import raising_what_bots_raise
from gotfive_solver._bots.named import bot_name
from gotfive_solver._formats.write_sheet import dump_rows
from gotfive_solver._game.arguments import checks_arguments
from gotfive_solver._present.balance_report import balance_plots, balance_sections, headline
from gotfive_solver._rules.deck import BOXED, Deck
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._simulation.comparison import FEWEST_GAMES, Comparison, Difference, compare
from gotfive_solver._simulation.measures import Deal, Results, Sweep
from gotfive_solver._simulation.simulation import expert_caveat
from gotfive_solver._simulation.variants import Variant, typed_value, variants_of
from gotfive_solver._text.json_values import json_of
from gotfive_solver._text.languages import named_language
from gotfive_solver._text.message import figure, joined, listed, tr, tr_n
from gotfive_solver._text.words import wrong_value

_NEVER_GAMBLE = ("random", "cautious", "greedy")
_MOST_NAMED = 5


class Balance:
    """Variants of the game, played on the same deals. `games` is how many each one played."""

    def __init__(self, sweep: Sweep, deals: Sequence[Deal]) -> None:
        self.strategy, self.seed = bot_name(sweep.strategy), sweep.seed
        self.variants = sweep.results(deals)
        self.games = self.variants[0].games if self.variants else 0
        self._comparisons = compare(self.variants) if self.games else []

    @property
    def fairest(self) -> list[Results]:
        """The variant with the smallest gap between seats, for each number of players."""
        return [comparison.fairest for comparison in self._comparisons]

    @property
    def verdicts(self) -> list[str]:
        if self.games < FEWEST_GAMES:
            return [tr("Too few games to tell: play at least {n}.", n=FEWEST_GAMES)]
        return [joined(_fairness(comparison)) for comparison in self._comparisons]

    @property
    def differences(self) -> list[str]:
        found = (difference for each in self._comparisons for difference in each.differences)
        return list(map(_difference, found)) if self.games >= FEWEST_GAMES else []

    @property
    def summary(self) -> str:
        return joined([*self.verdicts, *self.differences])

    @property
    def notes(self) -> list[str]:
        variants = [results.variant for results in self.variants]
        caveats = (expert_caveat([self.strategy], each.deck, each.rules) for each in variants)
        notes = list(dict.fromkeys(filter(None, caveats)))
        if self.strategy in _NEVER_GAMBLE and any(each.rules.guesses > 1 for each in variants):
            notes.append(
                tr(
                    "The strategy {strategy} guesses only when it is certain, so it makes no use "
                    "of spare guesses. Try casual or expert.",
                    strategy=self.strategy,
                )
            )
        return notes

    def __repr__(self) -> str:
        return f"<Balance of {len(self.variants)} variants, {self.games} games each>"

    def to_dict(self) -> dict[str, Any]:
        index = self.variants.index
        return {
            **json_of(self, "games strategy seed variants"),
            "fairest": [
                {"variant": index(each.fairest), "as_fair": list(map(index, each.as_fair))}
                for each in self._comparisons
            ],
            "differences": [
                {"variant": index(variant), "baseline": index(baseline), "real": real}
                for each in self._comparisons
                for variant, baseline, real in each.differences
            ],
            **json_of(self, "summary notes"),
        }

    def to_csv(self) -> str:
        """A row for each variant."""
        rows = [dict(_cells(results)) for results in self.variants]
        widest_first = sorted(rows, key=len, reverse=True)
        header = list(dict.fromkeys(key for row in widest_first for key in row))
        return dump_rows(header, ([row.get(key) for key in header] for row in rows))

    @checks_arguments
    def to_html(self, language: str = "en") -> str:
        """A whole page with plots, which needs no other file."""
        from gotfive_solver._present.rendering import templates

        template = templates(named_language(language)).get_template("balance.html")
        return template.render(
            json_of(self, "verdicts differences notes"),
            headline=headline(self.variants, self.strategy),
            plots=balance_plots(self.variants, self.strategy),
            sections=balance_sections(self.variants, self.strategy),
        )


def balance(
    vary: Mapping[str, Iterable[object]] | None = None,
    games: int = 1000,
    *,
    players: int = 2,
    strategy: str | Bot = "greedy",
    seed: int = 0,
    deck: Deck = BOXED,
    rules: Rules | None = None,
    skill: bool = True,
    jobs: int | None = None,
) -> Balance:
    """Play every combination of some settings on the same deals, and compare them.

    A key of `vary` is a rule, "players", "per_colour" or "max_points", and has a list of values.
    `skill=False` leaves out the games against `casual`, which are over half of the work.
    """
    if games < 1:
        raise wrong_value("games", tr("at least {number}", number=1), games)
    variants = variants_of(vary or {}, Variant({}, players, deck, rules or BOXED_RULES))
    sweep = Sweep(variants, strategy, int(seed), skill)
    with raising_what_bots_raise():
        return Balance(sweep, list(sweep.deals(games, jobs)))


def _named(results: Results) -> str:
    return tr('"{text}"', text=results.name)


def _fairness(comparison: Comparison) -> Iterator[str]:
    fairest, as_fair, is_uneven, differences = comparison
    gap = figure(100 * fairest.seat_gap, 1)
    if not differences:
        yield tr("The best seat wins {gap} points more than the worst.", gap=gap)
    else:
        yield tr(
            "Fairest: {variant}, with {gap} points between the best seat and the worst.",
            variant=_named(fairest),
            gap=gap,
        )
    yield tr("That gap is real.") if is_uneven else tr("That gap may be only chance.")
    if len(as_fair) > _MOST_NAMED:
        yield tr("The games are too few to tell it from {n} others.", n=len(as_fair))
    elif as_fair:
        others = listed(map(_named, as_fair), either=True)
        yield tr("The games are too few to tell it from {others}.", others=others)
    elif differences:
        yield tr_n(
            "It really is fairer than the other.",
            "It really is fairer than the {n} others.",
            len(differences),
        )


def _difference(difference: Difference) -> str:
    names = {"variant": _named(difference.variant), "baseline": _named(difference.baseline)}
    if not difference.real:
        return tr("{variant}: any difference from {baseline} may be only chance.", **names)
    changes = listed(_change(*change) for change in difference.real.items())
    return tr("{variant} really differs from {baseline}: {changes}.", changes=changes, **names)


def _change(key: str, change: float) -> str:
    size, points = figure(abs(change), 2), figure(100 * abs(change), 1)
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


def _cells(results: Results) -> Iterator[tuple[str, object]]:
    for key, value in results.settings.items():
        yield key, value if type(value) is int else typed_value(value)
    yield "games", results.games
    for key, value in results.to_dict().items():
        if isinstance(value, float):
            yield key, round(value, 4)
    for seat, share in enumerate(results.seat_shares, 1):
        low, high = results.seat_intervals[seat - 1]
        for suffix, value in [("", share), ("_low", low), ("_high", high)]:
            yield f"seat_{seat}{suffix}", round(value, 4)
    for kind, bits in results.clue_bits.items():
        yield f"{kind}_share", round(results.clue_shares[kind], 4)
        yield f"{kind}_bits", bits and round(bits, 4)
