#let rule = 0.6pt
#let padding = (x: 0.3em, y: row-padding)
#let small(words) = text(size: small-size, words)
#set text(size: size, lang: "en", region: "gb")
#set par(spacing: 0.9em)
#set block(spacing: 0.9em)
#set table(stroke: rule, align: center + horizon, inset: padding)
#show heading: set text(size: size)
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")

// The corner is left clear for a QR code.
#let masthead(title, name, detail, code, corner) = pad(right: corner, {
  let code-box = if code != "" {
    box(stroke: 1pt, inset: 0.5em, {
      text(size: 0.85em, "Sheet code ")
      text(font: "DejaVu Sans Mono", size: 1.15em, weight: "bold", tracking: 0.06em, code)
    })
  }
  grid(
    columns: (1fr, auto), column-gutter: 1em, align: horizon,
    heading(level: 1, text(size: title-size, title)), code-box,
  )
  if name == "" {
    block(above: 1.6em, { "Name "; box(width: 60%, stroke: (bottom: rule)); h(1fr); detail })
  } else if name != none or detail != "" {
    // Each is boxed, or a name written from right to left would change places with the id.
    block({ box(text(size: 1.15em, weight: "bold", name)); h(1fr); box(detail) })
  }
  block(above: 0.6em, below: 0pt, line(length: 100%, stroke: 1pt))
})

#let footer(name, code) = text(size: 9pt, grid(columns: (1fr, auto), gutter: 1em, name, code))

#let piece(above, indent, stays, may-break, body) = block(
  above: above, below: 0pt, width: 100%, inset: (left: indent),
  sticky: stays, breakable: may-break, body,
)

#let section(words, aside) = grid(
  columns: (1fr, auto), column-gutter: 1em, align: bottom,
  heading(level: 2, text(size: 1.15em, words)), small(aside),
)

#let prompt(indent, label, words, aside) = par({
  if label != "" { h(-indent); box(width: indent, strong(label)) }
  words
  // The empty box keeps the filler with the marks when they go on to a line of their own.
  if aside != "" { " "; box(width: 0.7em); h(1fr); sym.wj; box(aside) }
})

#let options(texts) = enum(numbering: "A.", spacing: 0.8em, ..texts)

#let choice(options, box) = grid(
  columns: (1fr, auto), column-gutter: 1em, align: (left, bottom), options, box,
)

#let formula(alt, body) = math.equation(alt: alt, math.display(body.body))

#let picture(svg, alt, width) = image(bytes(svg), format: "svg", alt: alt, width: width)

// Rows of a known height are laid out once, not twice, and tables are half the work of a key.
#let numbers(widths, has-one-line-rows, headings, cells, totals) = table(
  columns: widths, stroke: none,
  ..if has-one-line-rows {
    (rows: (auto, 0.66em + 2 * row-padding), inset: (_, row) => if row == 0 { padding } else { 0pt })
  },
  table.hline(stroke: 1pt), table.header(..headings), table.hline(stroke: rule),
  ..cells,
  ..if totals != () { (table.hline(stroke: rule), ..totals) },
  table.hline(stroke: 1pt),
)

#let to-fill-in(widths, has-one-line-rows, headings, cells, totals) = table(
  columns: widths, rows: (auto, if has-one-line-rows { 1.9em } else { auto }),
  table.header(..headings),
  ..(cells + totals).map(words => if words == "" { box(height: 1.05em) } else { words }),
)

#let beside(widths, cells) = stack(dir: ltr, ..widths.zip(cells).map(((width, cell)) => align(
  horizon, block(width: width, inset: (x: 0.45em), align(center + top, cell)),
)))

#let in-line(widths, cells) = widths.zip(cells).map(((width, cell)) => box(width: width, cell)).join()

#let beside-over-pages(widths, cells) = grid(
  columns: widths, inset: (x: 0.45em), align: center + top, ..cells,
)

// The boxes stand at the foot of the room for working, in line down the page.
#let boxes(before, caption, rows, width, above) = align(right, {
  v(above)
  if before != "" { before; h(0.4em) }
  let one = box(width: width, inset: (x: 0.1em), baseline: 0.65em, rect(width: 100%, height: 2em))
  rows.map(count => one * count + box(width: width * (rows.at(0) - count))).join(linebreak())
  block(above: 0.4em, small(caption))
})

#let lines(count, caption) = {
  block(spacing: 0pt, width: 100%, height: 1.9em, stroke: (bottom: 0.4pt)) * count
  if caption != "" { align(right, block(above: 0.4em, small(caption))) }
}

#let cell(lead, lines) = table.cell(breakable: false, {
  if lead != "" { strong(lead) }
  if lead != "" and lines != "" { linebreak() }
  lines
})

#let words-table(widths, headings, cells) = table(
  columns: widths, inset: 0.4em, align: left, table.header(..headings.map(strong)), ..cells,
)
