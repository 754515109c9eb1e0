import ast
import shutil
from string import Formatter

import polib
import pytest

from gotfive_solver._cli.commands import COMMANDS
from gotfive_solver._text import languages
from gotfive_solver._text.message import tr
from gotfive_solver._text.pronouns import PLAYER_FIELDS, rewordings
from tests.files import CASES, EXAMPLES
from tools.catalogues import PACKAGE, messages

CATALOGUES = sorted(languages.LOCALES.glob("*.po"))
MESSAGES = messages()


def _fields(*templates):
    return {name for text in templates for _, name, _, _ in Formatter().parse(text) if name}


@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: path.name)
def test_every_message_is_translated(path):
    catalogue = polib.pofile(str(path))
    entries = catalogue.translated_entries()
    assert {entry.msgid for entry in entries} == MESSAGES.keys(), "run `make catalogues`"
    for entry in entries:
        forms = entry.msgstr_plural.values() or [entry.msgstr]
        if entry.msgid_plural:
            assert f"nplurals={len(forms)};" in catalogue.metadata["Plural-Forms"], entry.msgid
        assert _fields(*forms) == _fields(entry.msgid, entry.msgid_plural), entry.msgid


def test_no_sentence_bypasses_the_catalogue():
    speakers = {"say", "line", "heading", "InvalidInput", "TooLarge", "refuse", "announce"}
    bare = [
        f"{path.name}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in speakers
        for first in node.args[:1]
        if isinstance(first, ast.JoinedStr | ast.Constant) and ast.unparse(first).strip("' ")
    ]
    assert bare == []


@pytest.mark.parametrize(
    "arguments",
    [
        ["--help"],
        *([command, "--help"] for command in COMMANDS),
        *([command, EXAMPLES / "state.json"] for command in ("possible", "advise", "review")),
        ["possible", CASES / "slip.json"],
        ["possible", "missing.json"],
        ["why", EXAMPLES / "solved.json"],
        ["check", EXAMPLES / "designer.json", "--player", "Ben"],
        ["simulate", "--strategies", "random,random", "--games", 2],
    ],
    ids=lambda arguments: " ".join(map(str, arguments))[:20],
)
def test_commands_speak_french(arguments, cli):
    run = cli(*arguments, "--lang", "fr")
    assert run.text != cli(*arguments).text
    assert not {"the", "is", "of", "and", "with", "pink", "left"} & set(run.text.lower().split())
    assert max(map(len, run.out.splitlines()), default=0) <= 80


@pytest.mark.parametrize(
    ("variables", "words"),
    [
        ({"LANG": "fr_CA.UTF-8"}, "4 368 mains possibles"),
        ({"LANG": "fr_FR", "LC_ALL": "en_GB"}, "4,368 hands left"),
        ({"LANG": "de_DE", "LANGUAGE": "de:fr"}, "4 368 mains possibles"),
        ({"LANG": "C", "LANGUAGE": "fr"}, "4,368 hands left"),
    ],
)
def test_the_locale_chooses(variables, words, cli, monkeypatch):
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert words in cli("possible", EXAMPLES / "smallest.json").text


@pytest.mark.parametrize("file", [CASES / "slip.json", CASES / "mid-game.json", "missing.json"])
def test_json_stays_english(file, cli):
    assert cli("why", file, 31, "--json", "--lang", "fr") == cli("why", file, 31, "--json")


@pytest.mark.parametrize(
    "words", ["d'Ana", "d'Émile", "d'Hélène", "d'Hugo", "d'Yves", "de Ben", "de Hans", "de Yann"]
)
def test_french_elides_before_a_vowel_sound(words):
    name = words.removeprefix("d'").removeprefix("de ")
    assert languages.named_language("fr").say(tr("{name}'s tiles", name=name)) == f"Tuiles {words}"


def test_a_further_language_is_one_file(cli, tmp_path, monkeypatch):
    shutil.copy(languages.LOCALES / "fr.po", tmp_path / "oc.po")
    monkeypatch.setattr(languages, "LOCALES", tmp_path)
    assert "mains possibles" in cli("possible", EXAMPLES / "smallest.json", "--lang", "oc").text


@pytest.mark.parametrize(
    ("name", "language", "phrases"),
    [
        ("me", "en", ["My rack, from", "I draw 30", "My clue: 30"]),
        ("Moi", "fr", ["Mon chevalet, du", "Je pioche 30", "mon indice : 30"]),
        ("You", "en", ["Your rack, from", "You draw 30", "Your clue: 30"]),
        ("You", "fr", ["Votre chevalet, du", "Vous piochez 30", "votre indice : 30"]),
        ("Mel", "en", ["Mel's rack, from", "Mel draws 30", "Mel's clue: 30"]),
    ],
)
def test_a_player_who_is_called_me_or_you(name, language, phrases, cli):
    events = [{"type": "draw", "tile": 30}, {"type": "interval", "tile": 30, "gap": 2}]
    game = {"players": [{"name": name, "colours": "gpbro"}], "events": events}
    text = " ".join(
        cli(command, game, "--lang", language).text for command in ("possible", "check")
    )
    assert [phrase for phrase in phrases if phrase not in text] == []


@pytest.mark.parametrize("code", languages.language_codes())
def test_sentences_with_pronouns_are_messages_and_keep_their_values(code):
    english = {*MESSAGES, *filter(None, MESSAGES.values())}
    keys = {text.replace(f"{{{field}}}", "@") for text in english for field in PLAYER_FIELDS}
    assert rewordings(code, "pronouns").keys() - keys == set()
    assert rewordings(code, "pronouns").keys() == rewordings("en", "pronouns").keys()
    for key, (first, second) in rewordings(code, "pronouns").items():
        assert _fields(first) == _fields(second) == _fields(key), key


def test_a_pronoun_is_never_half_applied():
    assert tr("{name} must draw before asking", name="me") == "I must draw before asking"
    assert tr("{name} has lost their way", name="me") == '"me" has lost their way'
