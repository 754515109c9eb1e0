"""The public docstrings are complete, and their examples do what they show."""

import doctest
import inspect
import pydoc
import re

import pytest

import gotfive_solver as g
from tests.files import ROOT

PUBLIC = {name: getattr(g, name) for name in g.__all__}
CLASSES = {name: each for name, each in PUBLIC.items() if inspect.isclass(each)}
FUNCTIONS = {name: each for name, each in PUBLIC.items() if name not in CLASSES}
# The reference shows each method that has a docstring, so an internal one has a comment instead.
METHODS = {
    f"{name}.{key}": member
    for name, each in CLASSES.items()
    for key, member in vars(each).items()
    if inspect.isfunction(member) and member.__doc__ and not key.startswith("_")
} | {"Possibilities.chance": g.Possibilities.chance}
CONSTRUCTED = "Rules Draw Clue Seen Guess Pool Pass Question Interval Points Higher Count"
CALLABLES = FUNCTIONS | METHODS | {name: CLASSES[name] for name in CONSTRUCTED.split()}


def _listed(section, documented):
    found = re.search(rf"^{section}:\n((?: .*\n?)+)", inspect.getdoc(documented), re.M)
    return re.findall(r"^    \*?(\w+): \S", found[1], re.M) if found else []


@pytest.mark.parametrize("name", CALLABLES)
def test_each_argument_is_explained_in_order(name):
    arguments = [key for key in inspect.signature(CALLABLES[name]).parameters if key != "self"]
    assert _listed("Args", CALLABLES[name]) == arguments


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_shows_a_functions_result_errors_and_example(name):
    shown = pydoc.render_doc(FUNCTIONS[name], renderer=pydoc.plaintext)
    assert re.search(rf"Args:.*Returns:.*Raises:.*Examples:.*>>> .*\b{name}\(", shown, re.S)
    assert set(_listed("Raises", FUNCTIONS[name])) <= {*CLASSES, "Exception"}


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_explains_its_arguments_or_its_attributes(name):
    """A dataclass with no docstring is given its signature as one, which has no section."""
    assert re.search(r"\n *(Args|Attributes|Examples):\n", CLASSES[name].__doc__)


def test_only_the_public_methods_are_documented():
    others = {name for name in METHODS if not name.endswith(".to_dict")}
    assert others == {
        *("Bot.draw", "Bot.ask", "Bot.guess", "Game.with_events", "Question.answer"),
        *("Balance.to_csv", "Balance.to_html", "Possibilities.chance", "Simulation.interval"),
    }


@pytest.mark.parametrize(
    "name", [name for name, each in (PUBLIC | METHODS).items() if ">>>" in (each.__doc__ or "")]
)
def test_an_example_runs_on_its_own(name, monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (PUBLIC | METHODS)[name].__doc__
    example = doctest.DocTestParser().get_doctest(text, {"__name__": "__main__"}, name, None, 0)
    assert doctest.DocTestRunner().run(example).failed == 0
