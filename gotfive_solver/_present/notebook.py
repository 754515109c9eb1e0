"""How a notebook shows a game and the larger results, in the words that a terminal shows."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import singledispatch
from typing import NamedTuple

from gotfive_solver._advice.advice import Advice
from gotfive_solver._advice.review import Review
from gotfive_solver._design.check import Check, is_clue_sequence
from gotfive_solver._game.game import Game
from gotfive_solver._game.record import Event, Guess, Player
from gotfive_solver._game.state import GameState, ending, last_guesses_due
from gotfive_solver._game.view import View, redacted
from gotfive_solver._game.wording import describe_entry, describe_event, describe_tile
from gotfive_solver._present import check, simulation
from gotfive_solver._present.advice import advice_sections
from gotfive_solver._present.balance import Balance
from gotfive_solver._present.layout import Section
from gotfive_solver._present.palette import paint
from gotfive_solver._present.rendering import templates, without_controls
from gotfive_solver._present.review import review_headline, review_notes, review_sections
from gotfive_solver._present.variant_words import deck_name
from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Deck
from gotfive_solver._rules.rule_words import describe_rules
from gotfive_solver._simulation.simulation import Simulation, expert_caveat
from gotfive_solver._text.message import ENGLISH, labelled, tr, tr_n

_MOST_ROWS = 200


class _Paragraph(NamedTuple):
    """A bold headline, the sentences under it, and notes that call for care."""

    headline: str
    sentences: Sequence[str] = ()
    notes: Sequence[str] = ()


class _Table(NamedTuple):
    """A section that is folded until it is clicked, or whose first row is not a header."""

    section: Section
    is_folded: bool = False
    is_headed: bool = True


class _Tile(NamedTuple):
    face: object
    paint: str
    words: str


_Block = _Paragraph | _Table | Section


def html_of(result: object) -> str:
    blocks = [_Table(block) if isinstance(block, Section) else block for block in _blocks(result)]
    template = templates(ENGLISH).get_template("notebook_blocks.html")
    return without_controls(template.render(blocks=blocks))


@singledispatch
def _blocks(result: object) -> Iterator[_Block]:
    raise NotImplementedError(type(result))


@_blocks.register
def _game(game: Game) -> Iterator[_Block]:
    view = redacted(game)
    state = GameState.after(view)
    title = tr("A game on {deck}", deck=deck_name(view.deck))
    standing = ending(state) or last_guesses_due(state)
    if not (standing or is_clue_sequence(view) or view.are_entries_light):
        standing = tr("It is {name}'s turn.", name=state.turn)
    yield _Paragraph(title, [*describe_rules(view.rules), *filter(None, [standing])])
    rows = [[player.name, _rack(view.deck, player)] for player in view.players]
    rows.append([tr("Pool"), _tiles(view.deck, sorted(state.pool)) or tr("empty")])
    yield _Table(Section("", rows, "<<", []), is_headed=False)
    if view.events:
        log: list[list[object]] = [
            [number, _event_words(view, event)] for number, event in enumerate(view.events, 1)
        ]
        title = tr_n("{n} event", "{n} events", len(log))
        yield _long_table(title, log, "><", is_folded=not is_clue_sequence(view))


def _rack(deck: Deck, player: Player) -> object:
    if player.hand:
        return _tiles(deck, player.hand)
    backs = [
        _Tile("?", paint(deck, colour), colour_name(colour)) for colour in player.colours or ()
    ]
    return backs or tr("not recorded")


def _tiles(deck: Deck, numbers: Iterable[int]) -> list[_Tile]:
    return [_Tile(n, paint(deck, deck.colour[n]), describe_tile(deck, n)) for n in numbers]


def _event_words(view: View, event: Event) -> str:
    """The numbers of the viewer's right guess are left out, since they are the viewer's tiles."""
    if isinstance(event, Guess) and event.player == view.me and event.answer:
        event = replace(event, tiles=())
    return describe_event(view, event)


def _long_table(title: str, rows: list[list[object]], align: str, *, is_folded: bool) -> _Table:
    cut: list[str] = [tr("Only the last {n} rows are shown.", n=_MOST_ROWS)]
    section = Section(title, rows[-_MOST_ROWS:], align, cut if len(rows) > _MOST_ROWS else [])
    return _Table(section, is_folded, is_headed=False)


@_blocks.register
def _advice(advice: Advice) -> Iterator[_Block]:
    yield _Paragraph(advice.summary, [advice.reason] if advice.reason else [], advice.notes)
    yield from advice_sections(advice, advice.colours)


@_blocks.register
def _review(review: Review) -> Iterator[_Block]:
    title = tr("Review: {name}", name=review.player)
    yield _Paragraph(title, [review_headline(review)], review_notes(review))
    yield from review_sections(review)


@_blocks.register
def _check(result: Check) -> Iterator[_Block]:
    view = result.view
    sentences = [*describe_rules(view.rules), *check.solution_sentences(result)]
    sentences += check.meanings([result.difficulty]) if result.solvable else ()
    unproved = tr("Time ran out before it was proved that no fewer clues would do.")
    headline = labelled(result.player, check.check_summary(result))
    yield _Paragraph(headline, sentences, [] if result.proved else [unproved])
    yield _long_table(check.TRACE, list(check.trace_rows(result)), ">><<", is_folded=False)
    if result.steps:
        steps: list[list[object]] = [
            [number, describe_event(view, event), check.step_effect(step)]
            for number, (event, step) in enumerate(zip(view.events, result.steps, strict=True), 1)
        ]
        yield _long_table(tr("What each event rules out"), steps, "><<", is_folded=False)
    if result.solvable:
        yield _Paragraph(check.NEEDED, check.needed_clues(result))
    if result.redundant:
        yield _Paragraph(check.REDUNDANT, [describe_entry(view, e) for e in result.redundant])
    if result.witnesses:
        hands: list[list[object]] = [[_tiles(view.deck, hand)] for hand in result.witnesses]
        yield _Table(Section(check.WITNESSES, hands, "<", []), is_headed=False)
    if result.completion:
        clues = [describe_event(view, clue) for clue in result.added_clues]
        yield _Paragraph(check.completion_title(result), clues)
    if not is_clue_sequence(view):
        yield _Paragraph(check.legality_title(result), [v.message for v in result.violations])


@_blocks.register
def _simulation(result: Simulation) -> Iterator[_Block]:
    caveat = expert_caveat(result.strategies, result.deck, result.rules)
    title = simulation.simulation_title(result)
    yield _Paragraph(title, describe_rules(result.rules), [caveat] if caveat else [])
    if result.games:
        yield from simulation.win_rates(result)
        title, rows = simulation.rounds_title(result), simulation.rounds_histogram(result)
        yield Section(title, [[tr("rounds"), tr("games"), ""], *rows], ">><", [])


@_blocks.register
def _balance(result: Balance) -> Iterator[_Block]:
    report = result.report()
    yield _Paragraph(report.title, notes=report.cautions)
    yield from (_Paragraph(finding.answer, finding.reasons) for finding in report.findings)
    yield report.ranked()
    yield from (_Table(section, is_folded=True) for section in report.details())
    facts = Section(tr("How this was measured"), [[*fact] for fact in report.facts()], "<<", [])
    yield _Table(facts, is_folded=True, is_headed=False)
