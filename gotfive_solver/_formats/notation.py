"""Reading events in their typed form: `30 i 30 2`, `p 12 blue y`, `seen 47 53`."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from gotfive_solver._engines.own_answers import possible_answers
from gotfive_solver._errors import InvalidInput
from gotfive_solver._formats.line_words import OUT, split_verb
from gotfive_solver._game.event_dicts import event_keys
from gotfive_solver._game.physical_checks import existing_tile
from gotfive_solver._game.record import (
    Clue,
    Draw,
    Event,
    Guess,
    Pass,
    Pool,
    Record,
    Seen,
    colour_order,
)
from gotfive_solver._game.typed_places import NotAPlace, RackWords, refuse_doubt
from gotfive_solver._game.wording import describe_answer, describe_question
from gotfive_solver._limits import MAX_EVENTS
from gotfive_solver._rules.clue_words import words_of
from gotfive_solver._rules.colour_names import (
    AmbiguousColour,
    colour_words,
    read_colour_order,
)
from gotfive_solver._rules.questions import Answer, Question, Value
from gotfive_solver._text.json_node import Node
from gotfive_solver._text.message import Language, capitalised, figure, joined, tr
from gotfive_solver._text.words import (
    YES_OR_NO,
    folded,
    number_in,
    numbers_in,
    whole_number,
    words_in,
)

_FORMS = {
    "draw": tr("a draw is its number, such as `30`, and may be followed by a clue"),
    "seen": tr("give the tiles to cross off, such as `seen 47 53`"),
    "pool": tr("give the tiles in the pool, such as `pool 4 8 15 22 27`"),
    "guess": tr("a guess is its numbers and y/n, such as `guess 1 7 33 44 55 n` or `guess y`"),
}
_FILLERS = {"on", "with", "the", "in", "slot", "gap", "sur", "avec", "le", "la", "case", "espace"}


class Unfinished(InvalidInput):
    """A line lacks only its end, such as a clue's answer. `question` asks the player for that."""

    def __init__(self, message: str, question: str) -> None:
        super().__init__(message)
        self.question = question


@dataclass(frozen=True)
class Notation:
    """Reads the events and colour orders that are typed for one game."""

    game: Record
    language: Language
    choose: Callable[[AmbiguousColour], str] = refuse_doubt
    """Asks which colour was meant."""
    checks_answers: bool = True
    """Whether each answer is checked as it is read. A transcript's are checked at its end."""

    def events(self, verb: str, rest: str, drawer: str, owner: str) -> list[Event]:
        """The events of one line. A draw and its clue are the `drawer`'s, others the `owner`'s."""
        rules, words = self.game.rules, words_in(rest)
        if verb not in event_keys(rules):
            raise InvalidInput(tr("expected a draw, a clue, `seen` or `guess`"))
        if verb == "pass":
            return [Pass(owner)]
        if not words:
            raise InvalidInput(_FORMS.get(verb) or words_of(rules.kinds[verb]).usage)
        if verb == "pool":
            return [Pool(owner, numbers_in(rest))]
        if verb == "seen":
            if len(words) > MAX_EVENTS:
                raise InvalidInput(tr("over the limit of {n} tiles", n=figure(MAX_EVENTS)))
            return [Seen(owner, numbers_in(rest))]
        if verb == "guess":
            return [self._guess(owner, words)]
        if verb != "draw":
            return [self._clue(verb, owner, words)]
        draw = Draw(drawer, self._tile(words[0]))
        if len(words) == 1:
            return [draw]
        verb, rest = split_verb(" ".join(words[1:]), rules)
        if verb not in rules.kinds:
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
        if words == [OUT]:
            if self.game.rules.guesses > 1:
                raise InvalidInput(tr("by these rules, enter each wrong guess, as `guess n`"))
            words = ["n"]
        correct = YES_OR_NO.get(words[-1])
        tiles = tuple(map(self._tile, words if correct is None else words[:-1]))
        if correct is None and self.game.player(name).tiles is None:
            question = tr("Was {tiles} right? (y/n)", tiles=joined(sorted(tiles)))
            raise Unfinished(_FORMS["guess"], question)
        return Guess(name, tiles, correct)

    def _clue(self, verb: str, name: str, words: list[str]) -> Clue:
        kind, colours = self.game.rules.kinds[verb], set(map(folded, self.game.deck.colours))
        usage, length = InvalidInput(words_of(kind).usage), 1 + len(kind.fields)
        words = [word for word in words if word not in _FILLERS or word in colours]
        if kind.answer_type is Value.GAP and words[length:]:
            words = [*words[:length], " ".join(words[length:])]
        if not length <= len(words) <= length + 1:
            raise usage
        # In `p 12 y` the slot is missing, though `y` could start "yellow".
        last = words[-1]
        if (
            len(words) == length
            and last in YES_OR_NO
            and not any(c.startswith(last) for c in colours)
        ):
            raise usage
        tile = self._tile(words[0])
        types = zip([*kind.fields.values(), kind.answer_type], words[1:], strict=False)
        values = [self._value(name, value, word, usage) for value, word in types]
        question = kind(tile, *values[: length - 1])
        answer = values[-1] if len(words) > length else None
        if self.checks_answers:
            answer = self._of_its_type(name, question, answer)
            self._check_answer(name, question, answer)
        return Clue(name, question, answer)

    def _of_its_type(self, name: str, question: Question, answer: Answer | None) -> Answer | None:
        """For a kind of one's own, `y` must not pass for the number 1."""
        if answer is None or question.answer_type is not Value.ANY:
            return answer
        colours = colour_order(self.game, self.game.player(name))
        if not isinstance(possible_answers(question, self.game.deck, colours)[0], bool):
            if isinstance(answer, bool):
                raise InvalidInput(tr("that clue is answered with a number"))
            return answer
        if answer not in (True, False):
            raise InvalidInput(tr("that clue is answered with yes or no"))
        return bool(answer)

    def _value(self, name: str, value: Value, word: str, usage: InvalidInput) -> Answer:
        if value is Value.COUNT:
            if (count := number_in(word)) not in value.choices(size := self.game.deck.rack_size):
                raise InvalidInput(tr("a count is 0 to {size}, not {n}", size=size, n=count))
            return count
        if value is Value.ANY and whole_number(word) is not None:
            return Node(word).integer()
        if value in (Value.YES_OR_NO, Value.ANY):
            if word not in YES_OR_NO:
                raise usage
            return YES_OR_NO[word]
        rack = RackWords(self.game, name, self.language, self.choose)
        try:
            return rack.gap(word) if value is Value.GAP else rack.slot(word)
        except NotAPlace:
            raise usage from None

    def _asking_for_answer(self, name: str, question: Question) -> str:
        asked = describe_question(self.game.player(name).colours, question)
        clue = capitalised(tr("{name}'s clue: {answer}", name=name, answer=asked))
        size = self.game.deck.rack_size
        return {
            Value.YES_OR_NO: tr("{clue}. The answer? (y/n)", clue=clue),
            Value.GAP: tr("{clue}. Which gap? (0 to {n})", clue=clue, n=size),
            Value.COUNT: tr("{clue}. How many? (0 to {n})", clue=clue, n=size),
        }.get(question.answer_type, tr("{clue}. The answer?", clue=clue))

    def _check_answer(self, name: str, question: Question, answer: Answer | None) -> None:
        game, player = self.game, self.game.player(name)
        if player.hand is None and answer is None:
            message = tr(
                "{name}'s clue needs its answer: {form}. "
                "If it is another player's, put their name and a colon first",
                name=name,
                form=words_of(question).usage,
            )
            raise Unfinished(message, self._asking_for_answer(name, question))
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
