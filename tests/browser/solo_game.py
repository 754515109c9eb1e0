"""One player's whole game, in stages, from the set-up screen of Ana and Ben."""

from playwright.sync_api import expect

from tests.serving import CENTRE, RACKS


def set_up(ana):
    ana.tap("Enter", "section[aria-label='Ana']")
    ana.colours("red", "Start again", "green", "pink", "blue", "red")
    ana.enter("Ben", RACKS["Ben"])
    ana.enter("Starting pool", CENTRE)
    ana.sees("you can see 2 tiles of each colour")
    ana.tap("Start the game")
    ana.sees("1,366 hands left")


def slip_and_advice(ana):
    ana.draw(30)
    ana.ask(30, "between red and orange")
    ana.draw(47)
    ana.ask(12, "the blue tile")
    ana.sees("Ben's clue: yes, 12 has the same dots", "#last")
    ana.draw(53)
    ana.ask(35, "between pink and blue")
    ana.sees("can't all be right", "#panel")
    clues = ["30 stands between red and orange", "35 stands between pink and blue"]
    expect(ana.panel.locator("summary", has_text="stands")).to_have_text(clues)
    ana.touch(ana.panel.locator("summary", has_text="30 stands between red and orange"))
    ana.choose("30 stands between pink and blue", exact=False)
    ana.sees("35 stands between pink and blue", "#last")
    ana.option("Why", "#screen")
    ana.tap("31 (green, 1 dot), ruled out")
    ana.sees("your green tile can't be 31", "#panel")
    ana.close()
    ana.option("Draw", "#screen")
    ana.tap("Advice")
    ana.sees("draw", "#panel-title")
    ana.close()


def finish(ana):
    ana.draw(40)
    ana.draw(3)
    ana.ask(3, "between pink and blue")
    ana.draw(43)
    ana.draw(59)
    ana.tap("Log")
    ana.choose("Ana draws 59", exact=False)
    ana.choose("Change the tile or the player")
    expect(ana.button("59", "#panel", exact=False)).to_have_attribute("aria-current", "true")
    ana.choose("44", exact=False)
    ana.ask(47, "after orange")
    ana.sees("Now guess 1 2 38 39 45")
    ana.tap("Undo", exact=False)
    ana.sees("hands left")
    ana.tap("Redo", exact=False)
    ana.tap("Guess")
    ana.sees("Your colours, from - to +", ".checklist")
    ana.choose("It was right")
    ana.sees("You have won")
    expect(ana.screen.locator(".review .figures").first).to_be_attached()


STAGES = (set_up, slip_and_advice, finish)
