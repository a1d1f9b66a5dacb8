#let rule = 0.6pt
#let small(words) = text(size: 0.85em, words)
#set par(spacing: 0.9em)
#set block(spacing: 0.9em)
#set table(stroke: rule)
#show heading: set text(size: size)
#show math.equation: set text(top-edge: "bounds", bottom-edge: "bounds")

#let masthead(title, name, detail, code) = {
  let code-box = if code != "" {
    box(stroke: 1pt, inset: 0.5em, {
      small("Sheet code ")
      text(font: "DejaVu Sans Mono", size: 1.15em, weight: "bold", tracking: 0.06em, code)
    })
  }
  grid(
    columns: (1fr, auto), column-gutter: 1em, align: horizon,
    heading(level: 1, text(size: 1.5em, title)), code-box,
  )
  if name == "" {
    block(above: 1.6em, { "Name "; box(width: 60%, stroke: (bottom: rule)); h(1fr); detail })
  } else if name != none or detail != "" {
    block({ text(size: 1.15em, weight: "bold", name); h(1fr); detail })
  }
  block(above: 0.6em, line(length: 100%, stroke: 1pt))
}

#let footer(name, code) = small({ name; h(1fr); code })

#let section(words, aside) = block(above: 1.3em, sticky: true, grid(
  columns: (1fr, auto), align: bottom,
  heading(level: 2, text(size: 1.15em, words)), small(aside),
))

#let formula(alt, body) = block(spacing: 0.7em, math.equation(alt: alt, math.display(body)))

#let picture(svg, alt) = image(bytes(svg), format: "svg", alt: alt, width: plot-width)

#let numbers(headings, cells, totals) = block(breakable: cells.len() > 12 * headings.len(), table(
  columns: headings.len(), align: center + horizon, inset: (x: 0.7em, y: cell-padding),
  stroke: none,
  table.hline(stroke: 1pt), table.header(..headings), table.hline(stroke: rule),
  ..cells,
  ..if totals != () { (table.hline(stroke: rule), ..totals) },
  table.hline(stroke: 1pt),
))

#let beside(..blocks) = if stacks-blocks { blocks.pos().join() } else {
  grid(columns: (1fr,) * blocks.pos().len(), column-gutter: 1em, align: center + horizon, ..blocks)
}

// The boxes stand at the foot of the room for working, in line down the page.
#let answer-box(before, unit, hint, count, is-wide, working-lines) = {
  let width = if is-wide { 18em } else if count > 1 { 4.4em } else { 9em }
  let boxes = (box(width: width, height: 2em, baseline: 0.65em, stroke: 1pt),) * count
  v(calc.max(working-lines * 1.25em - 3.4em, 0em))
  align(right, block(above: 0.5em, {
    if before != "" { before; h(0.4em) }
    boxes.join(" ")
    block(above: 0.4em, small((unit, hint).filter(words => words != "").join(" · ")))
  }))
}

// The label hangs in the margin, so a part can break across pages like any other text.
#let task(label, words, aside, options, body, keeps-whole) = block(
  above: 1em, width: 100%, inset: (left: 2.2em), breakable: not keeps-whole, {
    block(sticky: true, width: 100%, {
      h(-2.2em); box(width: 2.2em, strong(label)); words
      if aside != "" { h(1em); h(1fr); box(aside) }
    })
    if options != () { enum(numbering: "A.", spacing: 0.8em, ..options) }
    body
  },
)

#let cell(lead, lines) = {
  if lead != "" { strong(lead) }
  if lead != "" and lines != "" { linebreak() }
  lines
}

#let words-table(headings, ..cells) = table(
  columns: (auto,) + (1fr,) * (headings.len() - 1), inset: 0.4em,
  table.header(..headings.map(strong)), ..cells.pos().map(table.cell.with(breakable: false)),
)
