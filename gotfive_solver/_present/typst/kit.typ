// A deck's tiles, each page of them followed by its backs, then a pad of sheets.
#import "pieces.typ": *
#show: printed

#let (width, height, across, down) = (30mm, 42mm, 6, 6)

// The white border hides a cut, or a back, that is a little off.
#let piece(colour, shade, body) = block(width: width, height: height, inset: 2mm, block(
  width: 100%, height: 100%, radius: 3mm, fill: paint(colour).lighten(shade),
  stroke: 2pt + paint(colour), body,
))
#let name(colour) = squeezed(22mm, strong(own-words(upper(colour.name))))
#let front(face) = piece(face.colour, 75%, {
  place(top + center, dy: 3.5mm, text(9pt, name(face.colour)))
  place(horizon + center, dy: -1mm, text(44pt, squeezed(22mm, strong(face.number))))
  place(bottom + center, dy: -3.5mm, text(28pt, squeezed(22mm, dots(face.dots))))
})
// A back shows nothing but the colour.
#let back(face) = piece(face.colour, 0%, {
  place(top + center, dy: 3.5mm, text(9pt, name(face.colour)))
  place(horizon + center, text(44pt, fill: white, strong("?")))
})

#for faces in data.tiles.chunks(across * down) {
  to-cut(faces.map(front), width, height, across, down)
  to-cut(faces.map(back), width, height, across, down, is-back: true)
}

#let blank = rect(width: 100%, height: 11mm, radius: 1.5mm, stroke: 0.7pt + ink)
#let pad-sheet = {
  let slots = data.sheet.rows.len()
  grid(
    columns: (1fr, calc.min(slots * 17mm, 125mm)), column-gutter: 10mm, row-gutter: 1.5mm,
    ..(data.words.name, data.words.rack).map(words => text(9pt, emph(words))),
    align(bottom, line(length: 100%, stroke: 0.4pt + ink)),
    grid(columns: (1fr,) * slots, gutter: 1.5mm, ..(blank,) * slots),
  )
  let blocks = calc.ceil(data.sheet.dots.len() / 20)
  text(14pt, sheet(data.sheet, calc.ceil(data.sheet.dots.len() / blocks), 8mm))
}

#set page(paper: paper, margin: (x: 14mm, y: 8mm))
#context {
  let needed = measure(pad-sheet, width: page.width - 28mm).height + 8mm
  let count = calc.floor((page.height - 16mm) / needed)
  let cut = (thickness: 0.3pt, dash: "dashed")
  // Two pages, for the two sides of one piece of paper.
  for _ in range(2) {
    pagebreak(weak: true)
    if count < 2 { pad-sheet } else {
      grid(
        rows: (1fr,) * count, align: horizon, stroke: (_, y) => if y > 0 { (top: cut) },
        ..(block(pad-sheet),) * count,
      )
    }
  }
}

#if data.rules.lines != () {
  page(margin: 25mm, {
    text(24pt, strong(data.rules.heading))
    text(14pt, enum(spacing: 1.2em, ..data.rules.lines))
  })
}
