// Cards: several to a page with cut marks, or one to a page with bleed.
#import "pieces.typ": *
#show: printed

#let (width, height) = (data.card.width * 1mm, data.card.height * 1mm)
#let margin = 3.5mm
#let (inner-width, inner-height) = (width - 2 * margin, height - 2 * margin)
#let cream = rgb("#fdfaf2")
#let is-rules(entry) = "rules" in entry

#let banner(..cells) = block(
  width: 100%, fill: ink, radius: 0.35em, inset: (x: 0.45em, y: 0.5em), below: 0.5em,
  text(fill: white, grid(columns: (auto, 1fr, auto), gutter: 0.5em, align: horizon, ..cells)),
)

// A card's parts, from the top down. The spare height is shared out between them.
#let puzzle-parts(entry) = (
  banner(
    text(fill: rgb("#ffd76a"), strong(own-words(entry.number))),
    strong(own-words(entry.puzzle.title)),
    text(0.8em, emph(entry.puzzle.grade)),
  ),
  rack(entry),
  ..if entry.puzzle.seen != () { (block(width: 100%, align(center, seen(entry))),) },
  block(
    width: 100%, stroke: (top: 0.3pt + ink.lighten(50%)), inset: (top: 0.4em),
    align(center, text(0.85em, entry.puzzle.legend.join(linebreak()))),
  ),
)

#let rules-parts(entry) = {
  let rules = entry.rules
  let example(kind) = (
    text(0.9em, signed(kind.example, tile-width(entry))),
    kind.example.words + if kind.signs != "" { linebreak() + text(0.9em, emph(kind.signs)) },
  )
  (
    text(1.2em, banner([], align(center, strong(rules.heading)), [])),
    rules.goal,
    {
      block(below: 0.3em, rules.about_tiles)
      if rules.sheet != none {
        sheet(rules.sheet, entry.size.columns, if none in rules.sheet.dots { 1.7em } else { 1.2em })
      }
    },
    rules.about_clues,
    grid(
      columns: 2, column-gutter: 0.4em, row-gutter: 0.7em, align: horizon,
      ..rules.kinds.map(example).flatten(),
    ),
  )
}

#let parts(entry) = if is-rules(entry) { rules-parts(entry) } else { puzzle-parts(entry) }
#let spaced(entry, ..space) = stack(..parts(entry).map(block).intersperse(space.pos()).flatten())

#let type-size(entries, largest, smallest) = fitting(
  entries.map(entry => (
    spaced(entry, 0.7em), inner-width, inner-height,
    if is-rules(entry) { 0 } else { rack-width(entry) },
  )),
  largest, smallest,
)

#let card(body) = block(width: width, height: height, inset: margin, body)

#let front(entry, size) = {
  if is-rules(entry) { size = type-size((entry,), calc.max(size, entry.size.points * 1pt), 1pt) }
  card(text(size, spaced(entry, 0.7em, 1fr)))
}

#let back(entry, title-size) = card(block(
  width: 100%, height: 100%, radius: 2mm, stroke: 0.5pt + ink.lighten(45%),
  {
    set text(fill: white)
    let colours = data.leaves.flatten().find(each => not is-rules(each)).puzzle.sheet.rows
    for (index, row) in colours.enumerate() {
      let turn = (index - (colours.len() - 1) / 2) / calc.max(colours.len(), 5)
      let hidden = box(
        width: 10mm, height: 14mm, radius: 1.5mm, fill: paint(row.colour), stroke: 0.8pt + ink,
        align(center + horizon, text(20pt, strong("?"))),
      )
      place(
        center + horizon, dx: turn * 46mm, dy: 2mm + turn * turn * 20mm,
        rotate(turn * 45deg, hidden),
      )
    }
    place(top + center, dy: 3mm, block(
      width: inner-width - 6mm, height: height * 0.3,
      align(horizon, text(title-size, strong(own-words(data.title)))),
    ))
    let name = if is-rules(entry) { entry.rules.heading } else { entry.number }
    place(bottom + center, dy: -7mm, text(
      14pt, fill: rgb("#ffd76a"), squeezed(inner-width - 6mm, strong(own-words(name))),
    ))
  },
))

#context {
  let size = type-size(data.leaves.flatten().filter(entry => not is-rules(entry)), 12pt, 4pt)
  assert(size != none, message: "a card is too full")
  let title = (strong(own-words(data.title)), inner-width - 6mm, height * 0.3, 0)
  let title-size = fitting((title,), 16pt, 1pt)
  let side(cards, ground, is-back) = if data.bleed == none {
    to-cut(cards, width, height, data.card.across, data.card.down, is-back: is-back, ground: ground)
  } else {
    page(width: width, height: height, margin: 0mm, bleed: data.bleed * 1mm, fill: ground, ..cards)
  }
  for leaf in data.leaves {
    side(leaf.map(entry => front(entry, size)), cream, false)
    if data.backs { side(leaf.map(entry => back(entry, title-size)), ink, true) }
  }
}
