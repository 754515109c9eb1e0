"""The `kit` command: writes a PDF of blank sheets, and of a custom deck's tiles."""

from pathlib import Path
from typing import Annotated

from gotfive_solver._cli import context
from gotfive_solver._cli.new_files import check_writable, is_pdf, write_new
from gotfive_solver._cli.options import DeckFile, Force, HouseRules, JsonErrors, Paper, text_option
from gotfive_solver._present.kit import kit_pdf
from gotfive_solver._text.message import tr
from gotfive_solver._text.words import wrong_value


def command(
    out: Annotated[str, text_option("--out", "FILE.pdf", tr("The PDF to write."))],
    deck: DeckFile = None,
    rules: HouseRules = None,
    paper: Paper = None,
    force: Force = False,
    as_json: JsonErrors = False,
) -> None:
    if not is_pdf(out):
        raise wrong_value("--out", tr("a name that ends in .pdf"), out)
    tiles = context.deck_in(deck)
    check_writable([Path(out)], force=force)
    house_rules = context.rules_in(rules, deck=tiles) if rules else None
    kit = kit_pdf(tiles, house_rules, context.language.get(), paper, with_tiles=deck is not None)
    write_new(Path(out), kit, force=force)
    messages = context.screen(stderr=True)
    if deck is None:
        messages.line(tr("Wrote a pad of sheets to {path}", path=out))
    else:
        messages.line(tr("Wrote the tiles and a pad of sheets to {path}", path=out))
        messages.say(tr("Print on both sides, turning the paper on its long edge."))
