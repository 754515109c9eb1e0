// Draws what printed_pieces.py and booklet_puzzle.py describe. Lengths are in ems, so that the
// size of type scales everything.

#let data = json(bytes(sys.inputs.data))
#let ink = rgb("#1d2b45")
#let paper = if data.at("paper", default: none) == "letter" { "us-letter" } else { "a4" }

#let printed(body) = {
  set document(title: data.title)
  // Typst brings this font with it, so a set looks the same from any computer.
  set text(font: "Libertinus Serif", lang: data.language, fill: ink, hyphenate: false)
  set par(leading: 0.45em, spacing: 0.6em)
  set block(spacing: 0.6em)
  body
}

// A user's words keep their own direction, and a very long word may break anywhere.
#let own-words(words) = {
  show regex("[\p{Latin}\p{Greek}\p{Cyrillic}\p{Hebrew}\d\p{P}\p{Sm}]{16,}"): word => {
    word.text.clusters().join(box())
  }
  "\u{2068}" + words + "\u{2069}"
}

// On one line, and smaller if it would be too wide.
#let squeezed(width, body) = context {
  let (room, natural) = (width.to-absolute(), measure(body).width)
  box(if natural <= room { body } else { text(size: 0.99em * (room / natural), body) })
}

// The largest size of type, up to `size`, at which each body fits its room. None if there is none.
#let fitting(bodies, size, smallest) = {
  for (body, width, height, least-width) in bodies {
    while size >= smallest and (
      least-width * size > width or measure(text(size, body), width: width).height > height
    ) { size -= 0.25pt }
  }
  if size >= smallest { size }
}

#let paint(colour) = rgb(colour.paint)
#let letter(colour, width) = squeezed(width, strong(upper(colour.letter)))
#let dots(marks) = if marks.starts-with("•") {
  let font = (font: "DejaVu Sans Mono", top-edge: 0.55em, bottom-edge: 0.15em)
  text(..font, weight: "bold", tracking: -0.15em, marks)
} else { text(0.6em, marks) }

// In ems, as a plain number.
#let tile-width(entry) = entry.size.tile_width - 0.15

#let tile(face, width) = box(
  width: width * 1em, height: 2.45em, radius: 0.3em,
  fill: paint(face.colour).lighten(75%), stroke: 0.07em + paint(face.colour),
  {
    place(top + center, dy: 0.2em, text(0.55em, letter(face.colour, width * 1.6em)))
    place(horizon + center, text(1.25em, strong(face.number)))
    place(bottom + center, dy: -0.15em, text(0.85em, dots(face.dots)))
  },
)

#let tiles(faces, width) = par(
  leading: 0.22em, faces.map(face => tile(face, width)).join(h(0.2em, weak: true)),
)

#let sign(clue) = text(weight: "bold", font: ("Libertinus Serif", "DejaVu Sans Mono"), clue.sign)
#let signed(clue, width) = box(grid(
  columns: 2, column-gutter: 0.2em, align: horizon, tile(clue.tile, width), text(1.2em, sign(clue)),
))

#let hidden-tile(colour, width) = box(
  width: width, height: 3.2em, radius: 0.35em, fill: paint(colour),
  {
    place(top + center, dy: 0.25em, text(0.8em, letter(colour, width)))
    let blank = rect(width: 100% - 0.3em, height: 2em, radius: 0.22em, fill: white)
    place(bottom + center, dy: -0.15em, blank)
  },
)

#let rack-width(entry) = {
  let (gaps, slots) = entry.puzzle.rack
  (tile-width(entry) + 0.15) * (slots.len() + gaps.filter(gap => gap != ()).len())
}

#let rack(entry) = layout(room => block(width: 100%, {
  let (gaps, slots, beside, worded) = entry.puzzle.rack
  let width = tile-width(entry)
  let spare = room.width - rack-width(entry) * 1em.to-absolute()
  let slot-width = width * 1em + calc.min(spare / slots.len(), 1.2em.to-absolute())
  let gap(faces) = pad(top: 0.6em, stack(spacing: 0.15em, ..faces.map(face => tile(face, width))))
  let slot(slot) = stack(
    hidden-tile(slot.colour, slot-width),
    ..slot.clues.map(clue => stack(
      box(height: 1.25em, align(horizon, text(1.45em, bottom-edge: 0.12em, sign(clue)))), tile(clue.tile, width),
    )),
  )
  let columns = ()
  for (index, faces) in gaps.enumerate() {
    if faces != () { columns.push(gap(faces)) }
    if index < slots.len() { columns.push(slot(slots.at(index))) }
  }
  set align(center)
  grid(columns: columns.len(), column-gutter: 0.15em, align: center + top, ..columns)
  if beside != () {
    v(1em, weak: true)
    par(leading: 0.2em, beside.map(clue => signed(clue, width)).join(h(1em, weak: true)))
  }
  v(0.8em, weak: true)
  grid(
    columns: 2, gutter: 0.4em, align: left + horizon,
    ..worded.map(clue => (tile(clue.tile, width), text(0.9em, clue.words))).flatten(),
  )
}))

#let seen(entry) = if entry.puzzle.seen != () {
  block(below: 0.35em, sticky: true, text(0.8em, emph(data.not_yours)))
  tiles(entry.puzzle.seen, tile-width(entry))
}

// A long deck is cut into blocks of `columns`.
#let sheet(sheet, columns, row-height) = layout(room => {
  let columns = calc.min(columns, sheet.dots.len())
  let width = calc.min(room.width / (columns + 1), 6em.to-absolute()) - 0.15em
  let cell(colour, shade, body) = box(
    width: width, height: row-height, radius: 0.2em, fill: paint(colour).lighten(shade),
    stroke: 0.04em + paint(colour), align(center + horizon, body),
  )
  for (index, heads) in sheet.dots.chunks(columns).enumerate() {
    let row(row) = (
      cell(row.colour, 20%, text(0.8em, letter(row.colour, width))),
      ..heads.enumerate().map(((column, head)) => {
        let face = row.tiles.at(index * columns + column, default: none)
        if face == none { return [] }
        let own-dots = if head == none { text(0.7em, dots(face.dots)) }
        cell(row.colour, 82%, stack(spacing: 0.1em, squeezed(width, face.number), own-dots))
      }),
    )
    block(breakable: false, grid(
      columns: heads.len() + 1, gutter: 0.15em, align: center + bottom,
      [], ..heads.map(head => if head != none { dots(head) }), ..sheet.rows.map(row).flatten(),
    ))
  }
})

// A page of pieces that touch, so that one cut parts two. It is centred, and the backs are in
// mirror order, so the two sides line up when the paper is turned on its long edge.
#let to-cut(pieces, width, height, across, down, is-back: false, ground: none) = page(
  paper: paper, margin: 0mm,
  place(center + horizon, block(width: across * width, height: down * height, {
    let at(index, body, spill: 0mm) = {
      let column = calc.rem(index, across)
      if is-back { column = across - 1 - column }
      let dy = calc.quo(index, across) * height - spill
      place(top + left, dx: column * width - spill, dy: dy, body)
    }
    // The ground spills over the cut, which may be a little off.
    let spilt = rect(width: width + 3mm, height: height + 3mm, fill: ground, stroke: none)
    for index in range(pieces.len()) { at(index, spilt, spill: 1.5mm) }
    for (index, piece) in pieces.enumerate() { at(index, piece) }
    let rows = calc.ceil(pieces.len() / across)
    let mark(x, y, angle) = place(
      top + left, line(start: (x, y), length: 3mm, angle: angle, stroke: 0.3pt),
    )
    if not is-back {
      for x in range(across + 1).map(column => column * width) {
        mark(x, -4mm, 90deg)
        mark(x, rows * height + 1mm, 90deg)
      }
      for y in range(rows + 1).map(row => row * height) {
        mark(-4mm, y, 0deg)
        mark(across * width + 1mm, y, 0deg)
      }
    }
  })),
)
