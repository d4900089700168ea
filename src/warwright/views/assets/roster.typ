#let roster = json(bytes(sys.inputs.roster))
#let accent = rgb("#9c3b26")
#let margin = 15mm
#let faint = rgb("#6d645a")

#set document(title: roster.name)
#set page(paper: "a4", margin: margin, footer: context text(8pt, faint)[
  #roster.name #h(1fr) #counter(page).display("1 / 1", both: true)
])
#set text(10pt, fill: rgb("#221d18"))
#set par(spacing: 0.7em, leading: 0.5em)

#text(22pt, weight: "bold", roster.name)

#text(faint, roster.about)
#line(length: 100%, stroke: 1.5pt + accent)

#table(
  columns: (1fr, auto),
  align: (left, right),
  inset: (x: 1.5mm, y: 1.2mm),
  stroke: (x, y) => (bottom: 0.5pt + rgb("#ddd5c8")),
  table.header(..("Unit", "Points").map(head => text(8pt, faint, weight: "bold", head))),
  ..roster.units.flatten(),
)

#strong(roster.summary)
#text(9pt, list(..roster.findings))
#v(2mm)

#let card-of(card, breakable) = {
  block(
    width: 100%, inset: (x: 3mm, y: 2.5mm), radius: 1.5mm, below: 3mm, breakable: breakable,
    stroke: 0.7pt + rgb("#b9ae9e"),
    {
      let copies = if card.copies > 1 { str(card.copies) + " × " } else { "" }
      text(11pt, weight: "bold", grid(
        columns: (1fr, auto), gutter: 4mm, card.title, text(accent, copies + card.points),
      ))
      for rows in card.tables {
        let wordy = range(rows.first().len()).map(n => rows.any(row => row.at(n).len() > if n == 0 { 6 } else { 9 }))
        table(
          columns: wordy.map(is-wordy => if is-wordy { 3.5fr } else { 1fr }),
          align: wordy.map(is-wordy => if is-wordy { left } else { center }),
          inset: (x: 1mm, y: 1.1mm),
          stroke: none,
          fill: (x, y) => if y == 0 { rgb("#f1ece3") },
          table.header(..rows.first().map(head => text(8pt, faint, weight: "bold", head))),
          ..rows.slice(1).flatten(),
        )
      }
      for (label, words) in card.lines { par(text(9pt)[#strong(label) #words]) }
    },
  )
}

// A card is kept on one page, unless it is too long for any.
#for card in roster.cards {
  context {
    let height = measure(card-of(card, false), width: page.width - 2 * margin).height
    card-of(card, height > page.height - 2 * margin)
  }
}

#text(8pt, faint, roster.data)
