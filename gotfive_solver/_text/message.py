"""Translatable messages.

`tr` makes a `Text`: an English string that `Language.say` can later give in another language.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache, partial

from gotfive_solver._text.pronouns import with_pronouns


@dataclass(frozen=True, eq=False)
class Language:
    """One language's translations, by English message, and the grammar needed to fill them in."""

    code: str
    forms: Mapping[str, Sequence[str]] = field(default_factory=dict)
    plural_form: Callable[[int], int] = lambda count: int(count != 1)
    elisions: Mapping[str, str] = field(default_factory=dict)
    """Words that shorten before a value that starts with a vowel: "de Ana" is "d'Ana"."""
    feminines: Mapping[str, str] = field(default_factory=dict)
    """Feminine forms, for a field written `{colour:f}`: "bleu" becomes "bleue"."""

    def say(self, value: object) -> str:
        return value.render(self) if self.forms and isinstance(value, Text) else str(value)

    def lookup(self, english: str) -> str:
        return self.forms.get(english, (english,))[0]


ENGLISH = Language("en")
_WORD_BEFORE_VALUE = re.compile(r"(\w+) (?=\{(\w+)\})")
# The h of Hélène and Hugo is mute. In names that start with "Ha", as Hans does, it seldom is.
_VOWEL_SOUND = re.compile("[aeiouæœ]|h[eiouy]|hadr|y[^aeiou]")


class Text(str):
    """An English string whose `render` gives the same message in any language.

    It stays translatable after pickling only if `render` can be pickled: a `partial` can, and a
    closure can't.
    """

    render: Callable[[Language], str]

    def __reduce__(self) -> tuple[Callable[..., str], tuple[object, ...]]:
        import pickle

        try:
            return _unpickled, (pickle.dumps(getattr(self.render, "__wrapped__", self.render)),)
        except (pickle.PicklingError, AttributeError, TypeError):
            return str, (str(self),)


def _unpickled(render: bytes) -> Text:
    import pickle

    return rendered(pickle.loads(render))


def rendered(render: Callable[[Language], str]) -> Text:
    text = Text(render(ENGLISH))
    text.render = render
    return text


def remembered(text: Text) -> Text:
    """The same text, with its translations cached. For words that every screen repeats."""
    return rendered(cache(text.render))


def _feminine(names: str, language: Language) -> str:
    """The feminine of a name, or of each name in a list. "bleu clair" stays as it is."""
    links = (language.say(listed(["", ""], either=either)) for either in (False, True))
    parts = re.split(f"(, |{'|'.join(map(re.escape, links))})", names)
    return "".join(language.feminines.get(part.lower(), part) for part in parts)


def _fill(english: str, template: str, values: Mapping[str, object], language: Language) -> str:
    if not values and "{" not in template:
        return template
    said = {key: language.say(value) for key, value in values.items()}

    def elide(match: re.Match[str]) -> str:
        is_vowel = _VOWEL_SOUND.match(unicodedata.normalize("NFD", said[match[2]].lower()))
        return language.elisions.get(match[1], match[0]) if is_vowel else match[0]

    template = with_pronouns(english, template, said, language.code)
    if ":f}" in template:
        said |= {key: _feminine(said[key], language) for key in re.findall(r"(\w+):f}", template)}
        template = template.replace(":f}", "}")
    if language.elisions:
        template = _WORD_BEFORE_VALUE.sub(elide, template)
    return template.format_map(said)


def tr(template: str, /, **values: object) -> Text:
    """Makes a translatable message. The template must be a literal, so that it can be extracted."""
    return rendered(partial(_tr, template, values))


def _tr(template: str, values: Mapping[str, object], language: Language) -> str:
    return _fill(template, language.lookup(template), values, language)


def tr_n(singular: str, plural: str, count: int, /, **values: object) -> Text:
    """A message that depends on a count, which it may show as `{n}`."""
    return rendered(partial(_tr_n, singular, plural, count, {"n": figure(count), **values}))


def _tr_n(
    singular: str, plural: str, count: int, values: Mapping[str, object], language: Language
) -> str:
    forms = language.forms.get(singular)
    english = singular if count == 1 else plural
    template = forms[language.plural_form(count)] if forms else english
    return _fill(english, template, values, language)


_DIGIT_GROUPS = tr("1,000")
_DECIMAL_MARK = tr("0.5")


def figure(value: float, decimals: int = 0) -> Text:
    """A number with the language's own separators."""
    english = f"{value:,}" if isinstance(value, int) else f"{value:,.{decimals}f}"
    return rendered(partial(_figure, english))


def _figure(english: str, language: Language) -> str:
    group, mark = language.say(_DIGIT_GROUPS)[1:-3], language.say(_DECIMAL_MARK)[1:-1]
    return english.translate({ord(","): group, ord("."): mark})


def percent(part: float, whole: float = 1, *, decimals: int = 0) -> Text:
    """A chance as a percentage. It reads 0% or 100% only if it is exactly that."""
    return _percent(round(100 * part / whole, decimals), 0 < part < whole, decimals)


@lru_cache(maxsize=256)
def _percent(rounded: float, is_uncertain: bool, decimals: int) -> Text:
    value, step = figure(rounded, decimals), 10.0**-decimals
    if rounded == 0 and is_uncertain:
        value = joined(["<", figure(step, decimals)], "")
    elif rounded == 100 and is_uncertain:
        value = joined([">", figure(100 - step, decimals)], "")
    return remembered(tr("{value}%", value=value))


def joined(parts: Iterable[object], separator: str = " ") -> Text:
    return rendered(partial(_joined, list(parts), separator))


def _joined(items: list[object], separator: str, language: Language) -> str:
    return separator.join(language.say(item) for item in items)


def listed(parts: Iterable[object], *, either: bool = False) -> Text:
    """'a, b and c', or 'a, b or c'."""
    items = list(parts)
    if len(items) < 2:
        return joined(items)
    first, last = joined(items[:-1], ", "), items[-1]
    if either:
        return tr("{first} or {last}", first=first, last=last)
    return tr("{first} and {last}", first=first, last=last)


def capitalised(text: str) -> Text:
    return rendered(partial(_capitalised, text))


def _capitalised(text: str, language: Language) -> str:
    said = language.say(text)
    return said[:1].upper() + said[1:]


def quoted(typed: object) -> Text:
    """What someone typed, cut short enough to quote back."""
    shown = str(typed)
    return tr('"{text}"', text=shown if len(shown) <= 60 else shown[:57] + "...")


def labelled(label: object, text: object) -> Text:
    return tr("{place}: {cause}", place=label, cause=text)


def expected(kind: str, found: object) -> Text:
    return tr("expected {kind}, not {found}", kind=kind, found=quoted(found))
