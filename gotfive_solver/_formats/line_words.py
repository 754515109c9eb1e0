"""Splitting a typed line into its player, its verb and the rest.

English and French verbs are both understood, whichever language is shown.
"""

from __future__ import annotations

import re
from functools import cache
from typing import NamedTuple

from gotfive_solver._errors import InvalidInput
from gotfive_solver._game.record import Record, unknown_player
from gotfive_solver._limits import MAX_NAME_LENGTH
from gotfive_solver._rules.clue_words import CLUE_WORDS
from gotfive_solver._rules.own_kinds import with_remedy
from gotfive_solver._rules.rules import BOXED_RULES, Rules
from gotfive_solver._text.json_node import clean_name
from gotfive_solver._text.message import listed, quoted, rendered, tr
from gotfive_solver._text.words import bare, folded, nearest

# The English word, the French word, then other spellings.
_SPELLINGS = {
    words[0]: tuple(words)
    for words in map(
        str.split,
        (
            "draw pioche d piocher draws reveal reveals revele reveler",
            "seen vu vus vue vues sees",
            "pool reserve",
            "guess annonce annoncer devine deviner guesses",
            "pass passer passe",
            "undo annuler u annule",
            "redo refaire retablir",
            "edit modifier modifie",
            "delete supprimer supprime",
            "repair corriger corrige",
            "keep garder garde",
            "insert inserer insere",
            "swap echanger echange",
            "entries saisie",
            "level niveau",
            "hint piste",
            "check verifier verifie",
            "checklist preuve",
            "cross rayer raye barrer",
            "uncross derayer deraye gommer",
            "turn tour",
            "colours couleurs colors",
            "tiles tuiles",
            "centre centre center",
            "players joueurs",
            "rename renommer",
            "log journal",
            "show voir sheet feuille",
            "why pourquoi",
            "advise conseil advice",
            "review bilan",
            "save enregistrer",
            "new nouveau nouvelle",
            "help aide h ?",
            "quit quitter q exit",
        ),
    )
}

_COMMENT = re.compile(r"(?:^|\s)(?:#|//).*|^\s*(?:```|~~~)\w*")
_NOTE = re.compile(r"\s*note\b\s*:?(.*)", re.IGNORECASE)
_RULE = re.compile(r"(?:rules?|r[eè]gles?)\b ?:? ?(.*=.*)", re.IGNORECASE)
_LIKE_A_CLUE = re.compile(r"[a-z_]+ \d+( \S+){0,2}")
_LONGEST_HEAD = 4 * MAX_NAME_LENGTH
_PHRASES = {
    "guess": re.compile(r"got[ -]?five\b ?!?", re.IGNORECASE),
    "why": re.compile(r"(?:why\s+not|pourquoi\s+pas)(?![^\W\d])", re.IGNORECASE),
}
_OUTCOME = re.compile(
    r"(?:(?P<won>(?:has )?won|wins|(?:a )?gagne)|(?:is )?out|(?:est )?eliminee?) ?[.!]?"
)
OUT = "out"
"""What stands for the tiles and the answer of a guess, in `Ben is out`."""


class Line(NamedTuple):
    """A typed line in its parts. `verb` is the standard English word, however it was typed."""

    name: str | None
    """The player who is named before it, if any."""
    verb: str
    rest: str
    """What follows the verb."""
    word: str = ""
    """The first word as it was typed, which may be French."""


def split_line(game: Record, typed: str) -> Line | None:
    """None for a blank line or a comment."""
    if (note := _NOTE.match(typed)) and "note" not in map(folded, game.names):
        return Line(None, "note", note[1].strip())
    if not (text := " ".join(_COMMENT.sub("", typed).split()).strip(" \u200b\ufeff\x1a")):
        return None
    if settings := rule_in(text):
        return Line(None, "rule", settings)
    name, text = split_player(game, text)
    return Line(name, *split_verb(text, game.rules), folded(text).partition(" ")[0])


def rule_in(text: str) -> str | None:
    """The settings of a line such as `rule centre=0 draw=blind`. None for any other line."""
    found = _RULE.fullmatch(" ".join(text.split())) if "=" in text else None
    return found[1] if found else None


def spellings() -> dict[str, tuple[str, ...]]:
    return {kind: words.verbs for kind, words in CLUE_WORDS.items()} | _SPELLINGS


@cache
def _verbs() -> dict[str, str]:
    return {bare(word): verb for verb, words in spellings().items() for word in words}


def verb_of(word: str) -> str | None:
    return _verbs().get(bare(word))


def split_verb(line: str, rules: Rules = BOXED_RULES) -> tuple[str, str]:
    """A line's verb and the rest of it. A line that starts with a number is a draw."""
    line = line.strip()
    if re.match(r"[+-]?\d", line):
        return "draw", line
    if outcome := _OUTCOME.fullmatch(bare(line[:_LONGEST_HEAD])):
        return "guess", "y" if outcome["won"] else OUT
    for verb, phrase in _PHRASES.items():
        if match := phrase.match(line):
            return verb, line[match.end() :].strip()
    match = re.match(r"[^\s\d:]*", line)
    word = match[0] if match else ""
    verb_found = folded(word) if folded(word) in rules.kinds else verb_of(word)
    if verb_found is None:
        raise InvalidInput(_unknown_verb(word, line))
    return verb_found, line[len(word) :].strip().removeprefix(":").strip()


def _unknown_verb(typed: str, line: str) -> str:
    """Either language's nearest word is offered as the language shown spells it."""
    if bare(typed) in ("rule", "rules", "regle", "regles"):
        return tr("a rule is written like `rule centre=0`")
    complaint = tr("unknown word {word}", word=quoted(typed))
    meant = nearest(bare(typed), [known for known in _verbs() if len(known) > 2])
    if meant is None:
        problem = tr("{problem}; `help` lists the lines", problem=complaint)
        return with_remedy(problem, typed) if _LIKE_A_CLUE.fullmatch(line) else problem
    english, french = spellings()[_verbs()[meant]][:2]
    word = rendered(lambda language: french if language.code == "fr" else english)
    return tr("{problem}; did you mean {word}?", problem=complaint, word=tr('"{text}"', text=word))


def spelt_out_verb(reply: str) -> str | None:
    """The verb, if a reply is just that. One letter may as well be a name or a colour."""
    return verb_of(reply) if len(reply) > 1 else None


def split_player(game: Record, line: str) -> tuple[str | None, str]:
    """The player named before a line, as in `b: 51` or `Ben 51`, if any, and the rest of it."""
    heads = [line[: colon.start()] for colon in re.finditer(":", line[:_LONGEST_HEAD])]
    names = set(map(folded, game.names))
    exact = [head for head in heads if folded(head) in names]
    if not exact:
        # The colon may belong to a verb, as in `players: Ana` and `edit 4 Ben: i 30`, or a path.
        words = heads[0].split() if heads else []
        starts_a_name = any(bare(name).startswith(bare(" ".join(words))) for name in game.names)
        if not words or (bare(words[0]) in _verbs() and (words[1:] or not starts_a_name)):
            return _split_whole_name(game, line)
    head = exact[-1] if exact else heads[0]
    return player_named(game, head), line[len(head) + 1 :]


def _split_whole_name(game: Record, line: str) -> tuple[str | None, str]:
    """With no colon the name must be whole, and not one that could start a line itself."""
    words = line.split()
    if words and verb_of(words[0]) is None and not words[0][0].isdigit():
        for size in sorted({len(name.split()) for name in game.names}, reverse=True):
            head = bare(" ".join(words[:size]))
            named = [name for name in game.names if bare(name) == head]
            if len(named) == 1 and words[size:]:
                return named[0], " ".join(words[size:])
    return None, line


def player_named(game: Record, typed: str) -> str:
    """By the whole name, or by the start of only one."""
    matches = [name for name in game.names if folded(name) == folded(typed)]
    matches = matches or [name for name in game.names if bare(name).startswith(bare(typed))]
    if not matches or not typed.strip():
        raise InvalidInput(unknown_player(typed.strip(), game.names))
    if len(matches) > 1:
        names = listed(matches, either=True)
        raise InvalidInput(
            tr("{word} could be {names}: say which", word=quoted(typed), names=names)
        )
    return matches[0]


def names_in(typed: str) -> list[str]:
    """Separated by spaces, or by commas where a name has a space."""
    separator = "," if "," in typed else " "
    parts = re.sub(r" (and|et|&) ", separator, " ".join(typed.split())).split(separator)
    return [clean_name(part) for part in parts if part.strip()]
