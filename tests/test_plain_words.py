"""On the page, events, slots and gaps go by no numbers."""

import re

import pytest

from gotfive_solver import Contradiction, InvalidInput, parse_game, possible, walkthrough, why
from gotfive_solver._text.languages import named_language, plain
from gotfive_solver._text.pronouns import rewordings
from tests.files import case
from tools.catalogues import messages

JARGON = re.compile(r"\b(gap|slot|event|entry|entries|espace|case|événement|saisies?)\b", re.I)


def test_each_plain_form_rewords_a_message_in_both_languages():
    assert rewordings("en", "plain").keys() == rewordings("fr", "plain").keys() <= messages().keys()


@pytest.mark.parametrize("code", ["en", "fr"])
def test_reasons_and_repairs_have_no_jargon(code):
    with pytest.raises(Contradiction) as raised:
        possible(parse_game(case("slip")), engine="count")
    clash, solved = raised.value, parse_game(case("solved"))
    said = [clash.message, *clash.clash, *(repair.description for repair in clash.repairs)]
    said += [*walkthrough(solved).steps, *walkthrough(solved).answers]
    said += [step for number in range(1, 61) for step in why(solved, number).steps]
    language = named_language(code)
    assert any(JARGON.search(language.say(text)) for text in said)
    assert not [words for words in map(plain(language).say, said) if JARGON.search(words)]
    assert plain(plain(language)) is plain(language)


@pytest.mark.parametrize("code", ["en", "fr"])
@pytest.mark.parametrize(
    "file",
    [
        "i 30 2",
        "type,tile\ndraw,30",
        "card,colours,type,tile\n1,gpbro,draw,30\n2,gpbro,draw,30",
        "card,colours,player,type,tile,gap\n1,gpbro,Ana,interval,30,2\n,,,draw,12,",
    ],
)
def test_the_page_names_no_argument_when_it_refuses_a_file(file, code):
    with pytest.raises(InvalidInput) as refusal:
        parse_game(file)
    argument, language = re.compile(r"\w=|load_cards"), named_language(code)
    assert argument.search(language.say(refusal.value.message))
    assert not argument.search(plain(language).say(refusal.value.message))
