"""The wording of a user's own kind of clue, made from the question in its `asks` attribute."""

from __future__ import annotations

import re
from collections.abc import Mapping
from functools import partial

from gotfive_solver._rules.colour_names import colour_name
from gotfive_solver._rules.deck import Rack
from gotfive_solver._rules.kind_words import ClueWords, Colours, describe_slot
from gotfive_solver._rules.questions import Answer, Question
from gotfive_solver._text.message import (
    Language,
    capitalised,
    labelled,
    listed,
    quoted,
    rendered,
    tr,
)

_PLACEHOLDER = re.compile(r"\{[^{}]*\}|[{}]")
_BLANK = "…"


def _templates(kind: type[Question]) -> Mapping[str, str]:
    return kind.asks if isinstance(kind.asks, Mapping) else {"en": kind.asks or ""}


def fault_of_asks(kind: type[Question]) -> str | None:
    if kind.asks is None:
        return None
    templates = _templates(kind)
    if not templates or not all(
        re.fullmatch("[a-z]{2,3}", str(code)) and isinstance(text, str) and text.strip()
        for code, text in templates.items()
    ):
        example = '{"en": "...", "fr": "..."}'
        return tr(
            "its `asks` must be a question in quotes, or one for each language: {example}",
            example=example,
        )
    known = [f"{{{key}}}" for key in ("tile", *kind.fields)]
    for text in templates.values():
        for found in _PLACEHOLDER.findall(text):
            if found == "{slot}" and found not in known:
                return tr("its `asks` has {found}, so it needs the field `slot: int`", found=found)
            if found not in known:
                return tr(
                    "its `asks` has {found}, but only {known} can be filled in",
                    found=quoted(found),
                    known=listed(known),
                )
    return None


def _filled(templates: Mapping[str, str], tile: object, slot: object, language: Language) -> str:
    text = templates.get(language.code) or templates.get("en") or next(iter(templates.values()))
    return re.sub(r"[ \t\r\n]+", " ", text).strip().format(tile=tile, slot=slot)


class OwnWords(ClueWords[Question]):
    """The sentences for a user's own kind of clue, each built around its `asks` question.

    That question is the user's text, so it is inserted into our messages and never looked up in a
    catalogue.
    """

    card_key = tr("A word or a number beside a tile answers that tile's question.")

    def __init__(self, kind: type[Question]) -> None:
        self._templates = _templates(kind)
        self.name = kind.kind.replace("_", " ").capitalize()
        super().__init__(kind)
        question = self._quoted(self._question("N"))
        self.about = tr("{kind}, with a tile N, asks {question}", kind=self.name, question=question)
        self.rack_key = ("N…", self.about)  # Its sign may be a number or a tick.
        example = self._question(30, 2)
        self.help_answered = (tr("{line} ANSWER", line=self.help_asked[0]), example)
        self.help_asked = (self.help_asked[0], example)

    def _question(self, tile: object, slot: object = _BLANK) -> str:
        return rendered(partial(_filled, self._templates, tile, slot))

    @staticmethod
    def _quoted(question: str) -> str:
        return tr('"{text}"', text=question)

    def _names(self, placeholder: str) -> bool:
        return all(placeholder in text for text in self._templates.values())

    def _placed(self, words: str, question: Question, colours: Colours) -> str:
        """Adds the tile and the slot if `asks` leaves them out, and the slot's colour if known."""
        if not self._names("{tile}"):
            words = tr("{kind} with {tile}", kind=words, tile=question.tile)
        if (slot := getattr(question, "slot", None)) is None:
            return words
        if not self._names("{slot}"):
            where = describe_slot(colours, slot)
            return tr("{question} for {slot}", question=words, slot=where)
        if colours is None:
            return words
        return tr("{question} ({colour})", question=words, colour=colour_name(colours[slot - 1]))

    def _whole(self, question: Question) -> str:
        return self._question(question.tile, getattr(question, "slot", _BLANK))

    def prompt(self, tile: int) -> str:
        return self._question(tile)

    def asked(self, question: Question, colours: Colours) -> str:
        # The page's form of this message has no quotes, since its sentences add their own.
        return self._placed(tr('"{question}"', question=self._whole(question)), question, colours)

    def answered(self, question: Question, answer: Answer, colours: Colours) -> str:
        asked = self._placed(self._quoted(self._whole(question)), question, colours)
        return tr("the answer to {question} is {answer}", question=asked, answer=self.tag(answer))

    def on_card(self, question: Question, answer: Answer, rack: Rack) -> str:
        words, said = self._whole(question), self.tag(answer)
        if not self._names("{tile}"):
            words = labelled(tr("With {tile}", tile=question.tile), words)
        if (slot := getattr(question, "slot", None)) is not None:
            colour = colour_name(rack.colours[slot - 1])
            words = tr("Your {colour} tile: {question}", colour=colour, question=words)
        if isinstance(answer, bool):
            return tr("{question} {answer}.", question=words, answer=capitalised(said))
        return tr("{question} Answer: {answer}.", question=words, answer=said)
