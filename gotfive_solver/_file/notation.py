"""Events as they are typed: `30 i 30 2`, `p 12 blue y`, `seen 47 53`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from gotfive_solver._errors import InvalidInput
from gotfive_solver._file.line_words import split_verb
from gotfive_solver._record.clue_words import words_of
from gotfive_solver._record.colours import (
    AmbiguousColour,
    colour_names,
    colour_words,
    read_colour,
    read_colour_order,
)
from gotfive_solver._record.entries import event_keys
from gotfive_solver._record.game import Game
from gotfive_solver._record.physical_checks import existing_tile
from gotfive_solver._record.record import Clue, Draw, Event, Guess, Pool, Seen, colour_order
from gotfive_solver._record.wording import describe_answer
from gotfive_solver._rules.questions import KINDS, Answer, Question, Value
from gotfive_solver._text.message import Language, quoted, tr
from gotfive_solver._text.words import YES_OR_NO, number_in, numbers_in, whole_number, words_in

_FORMS = {
    "draw": tr("a draw is its number, such as `30`, and may be followed by a clue"),
    "seen": tr("give the tiles to cross off, such as `seen 47 53`"),
    "pool": tr("give the tiles in the pool, such as `pool 4 8 15 22 27`"),
    "guess": tr("a guess is its numbers and y/n, such as `guess 1 7 33 44 55 n`"),
}


@dataclass(frozen=True)
class Notation:
    game: Game
    language: Language
    choose: Callable[[AmbiguousColour], str]
    """Asks which colour was meant."""

    def events(self, line: str, drawer: str, owner: str) -> list[Event]:
        """A draw is the drawer's, with any clue after it; anything else is the owner's."""
        verb, rest = split_verb(line)
        words = words_in(rest)
        if verb not in event_keys():
            raise InvalidInput(tr("expected a draw, a clue, `seen` or `guess`"))
        if not words:
            raise InvalidInput(_FORMS.get(verb) or words_of(KINDS[verb]).usage)
        if verb == "pool":
            return [Pool(owner, numbers_in(rest))]
        if verb == "seen":
            return [Seen(owner, numbers_in(rest))]
        if verb == "guess":
            return [self._guess(owner, words)]
        if verb != "draw":
            return [self._clue(verb, owner, words)]
        draw = Draw(drawer, self._tile(words[0]))
        if len(words) == 1:
            return [draw]
        verb, rest = split_verb(" ".join(words[1:]))
        if verb not in KINDS:
            raise InvalidInput(_FORMS["draw"])
        return [draw, self._clue(verb, drawer, words_in(rest))]

    def colour_order(self, typed: str) -> tuple[str, ...]:
        words = colour_words(self.game.deck, typed)
        while True:
            try:
                return read_colour_order(self.game.deck, words, self.language)
            except AmbiguousColour as doubt:
                words[doubt.position or 0] = self.choose(doubt)

    def _tile(self, word: str) -> int:
        return existing_tile(self.game.deck, number_in(word))

    def _guess(self, name: str, words: list[str]) -> Guess:
        correct = YES_OR_NO.get(words[-1])
        if correct is None and self.game.player(name).tiles is None:
            raise InvalidInput(_FORMS["guess"])
        numbers = words if correct is None else words[:-1]
        return Guess(name, tuple(map(self._tile, numbers)), correct)

    def _clue(self, verb: str, name: str, words: list[str]) -> Clue:
        kind = KINDS[verb]
        usage, length = InvalidInput(words_of(kind).usage), 1 + len(kind.fields)
        if kind.answer_type is Value.GAP and "<" in (gap := "".join(words[length:])):
            words = [*words[:length], gap]
        if not length <= len(words) <= length + 1:
            raise usage
        tile = self._tile(words[0])
        types = zip([*kind.fields.values(), kind.answer_type], words[1:], strict=False)
        values = [self._value(name, value, word, usage) for value, word in types]
        question = kind(tile, *values[: length - 1])
        answer = values[-1] if len(words) > length else None
        self._check_answer(name, question, answer)
        return Clue(name, question, answer)

    def _value(self, name: str, value: Value, word: str, usage: InvalidInput) -> Answer:
        if value is Value.GAP:
            return self._gap(name, word, usage)
        if value is Value.SLOT:
            return self._slot(name, word, usage)
        if word not in YES_OR_NO:
            raise usage
        return YES_OR_NO[word]

    def _check_answer(self, name: str, question: Question, answer: Answer | None) -> None:
        game, player = self.game, self.game.player(name)
        if player.hand is None and answer is None:
            raise InvalidInput(
                tr(
                    "{name}'s clue needs its answer: {form}. "
                    "If it is another player's, put their name and a colon first",
                    name=name,
                    form=words_of(question).usage,
                )
            )
        if player.hand is None or name == game.me:
            return
        if answer not in (None, truth := question.answer(game.deck, player.hand)):
            raise InvalidInput(
                tr(
                    "by {name}'s tiles the answer is: {answer}. "
                    "If the clue is yours, put `{me}:` first",
                    name=name,
                    answer=describe_answer(colour_order(game, player), question, truth),
                    me=game.me,
                )
            )

    def _slot(self, name: str, word: str, usage: InvalidInput) -> int:
        size = self.game.deck.rack_size
        if (slot := whole_number(word)) is not None:
            if not 1 <= slot <= size:
                raise InvalidInput(tr("a slot is 1 to {size}, not {slot}", size=size, slot=slot))
            return slot
        try:
            colour = read_colour(self.game.deck, word, self.language)
        except AmbiguousColour as doubt:
            colour = self.choose(doubt)
        except InvalidInput as error:
            raise usage if word in YES_OR_NO else error from None
        return self._colours(name).index(colour) + 1

    def _colours(self, name: str) -> tuple[str, ...]:
        if (colours := colour_order(self.game, self.game.player(name))) is None:
            raise InvalidInput(tr("{name}'s colours aren't recorded, so use a number", name=name))
        return colours

    def _gap(self, name: str, word: str, usage: InvalidInput) -> int:
        size = self.game.deck.rack_size
        if (gap := whole_number(word)) is not None:
            if not 0 <= gap <= size:
                raise InvalidInput(tr("a gap is 0 to {size}, not {gap}", size=size, gap=gap))
            return gap
        low, sign, high = word.partition("<")
        if not sign or not (low or high):
            raise usage
        gap = 0 if low in ("", "-") else self._slot(name, low, usage)
        if gap != (size if high in ("", "+") else self._slot(name, high, usage) - 1):
            raise InvalidInput(
                tr(
                    "{word} is not a gap of {name}'s rack: {colours}",
                    word=quoted(word),
                    name=name,
                    colours=colour_names(self._colours(name)),
                )
            )
        return gap
