// The puzzles, then their solutions. With no puzzles it is the key.
#import "pieces.typ": *
#show: printed
#set page(paper: paper, margin: 14mm, numbering: "1")
#set text(10pt)

#let gutter = 6mm
#let headline(words) = block(below: 4mm, text(22pt, strong(own-words(words))))
#let named(entry) = block(sticky: true, width: 100%, stroke: (top: 0.6pt + ink), inset: (top: 0.5em), {
  text(1.15em, strong(entry.heading))
  h(0.6em)
  emph(own-words(entry.puzzle.title))
})

#let puzzle(entry) = {
  named(entry)
  v(0.4em)
  rack(entry)
  v(0.4em)
  grid(
    columns: (1fr,) * if data.per_page == 2 { 2 } else { 1 }, gutter: 0.55em,
    ..entry.puzzle.clues,
  )
  v(0.2em)
  seen(entry)
  v(0.2em)
  sheet(entry.puzzle.sheet, calc.max(entry.size.columns, 12), 1.9em)
}

#context if data.leaves != () {
  let (across, down) = (if data.per_page == 4 { 2 } else { 1 }, calc.min(data.per_page, 2))
  let full-width = page.width - 28mm
  let width = (full-width + gutter) / across - gutter
  let opening = block(inset: (bottom: 2mm), headline(data.title) + data.rules)
  let height(index) = {
    let taken = if index == 0 { measure(opening, width: full-width).height + 3mm } else { 0mm }
    (page.height - 29mm - taken + gutter) / down - gutter
  }
  // One size for all, but for a puzzle so long that it runs on over pages.
  let rooms = for (index, leaf) in data.leaves.enumerate() {
    leaf.filter(entry => entry.size.fits).map(entry => {
      (puzzle(entry), width, height(index), rack-width(entry))
    })
  }
  let size = fitting(rooms, (15pt, 11pt, none, 9.5pt).at(data.per_page - 1), 4pt)
  assert(size != none, message: "a page is too full")
  for (index, leaf) in data.leaves.enumerate() {
    if index == 0 { opening } else { pagebreak() }
    if leaf.all(entry => entry.size.fits) {
      grid(
        columns: (width,) * across, rows: height(index), gutter: gutter,
        ..leaf.map(entry => text(size, puzzle(entry))),
      )
    } else {
      text(leaf.first().size.points * 1pt, puzzle(leaf.first()))
    }
  }
}

#let step(step) = {
  step.words
  for detail in step.details {
    let bar = if detail.paint == none { 0.1em + ink.lighten(70%) } else { 0.3em + rgb(detail.paint) }
    block(
      spacing: 0.5em, stroke: (left: bar), inset: (left: 0.6em), outset: (y: 0.15em), detail.words,
    )
  }
}

#let solution(entry) = {
  named(entry)
  block(sticky: true, below: 0.9em, text(12pt, tiles(entry.puzzle.solution, tile-width(entry))))
  enum(spacing: 0.7em, ..entry.puzzle.steps.map(step))
}

#if data.solved != () {
  pagebreak(weak: true)
  headline(data.key_title)
  set text(9pt)
  columns(2, gutter: 8mm, for entry in data.solved {
    // A solution stays in one column, unless that would leave much of a column empty.
    context block(
      below: 6mm, breakable: measure(solution(entry), width: 87mm).height > 130mm, solution(entry),
    )
  })
}
