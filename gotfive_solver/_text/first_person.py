"""Sentences about a player who has called themselves "me": "my clue", and not "me's clue"."""

from __future__ import annotations

import re

NAMES_FOR_ONESELF = ("me", "moi", "i", "je")
ENGLISH_RULES = (
    "@'s(?= [a-z])=my; @'s=mine; @ has=I have; @ is=I am; @ guesses=I guess; "
    "@ (draw|ask|get)s=I $1; @ (must|may|drew|read|changed|entered|refused)=I $1"
)


def in_first_person(template: str, rules: str) -> str:
    """Each rule is `pattern=replacement`, with `@` for the name and `$1` for a group."""
    starts_a_sentence = template[:1].isupper() or template.startswith("{name}")
    changed = template
    for rule in filter(None, rules.split("; ")):
        pattern, _, replacement = rule.rpartition("=")
        whole_words = rf"(?<!\w){pattern.replace('@', '[{]name[}]')}(?!\w)"
        changed = re.sub(whole_words, replacement.replace("$", "\\"), changed, flags=re.IGNORECASE)
    return changed[:1].upper() + changed[1:] if starts_a_sentence else changed
