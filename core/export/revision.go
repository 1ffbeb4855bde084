package export

import (
	"strings"

	"redline/core/text"
	"redline/core/track"
)

// revision is the text with every accepted and pending change made, and what
// it takes to show those changes. Every span refers to its text.
type revision struct {
	text    string
	changes []change
	pins    map[string]text.Span // by finding: the first line of its place
}

// change is a word-level change. Its span is the text that it added.
type change struct {
	text.Span
	removed string
	state   track.State
	finding string
}

func revise(sheet track.Sheet) revision {
	var r revision
	var out strings.Builder
	var edits []text.Edit
	at := 0
	for _, c := range sheet.Changes {
		out.WriteString(sheet.Text[at:c.Start])
		if c.State == track.Rejected {
			c.After = c.Before
		}
		for _, undo := range text.Invert(c.Before, text.Diff(c.Before, c.After)) {
			span := text.Span{Start: out.Len() + undo.Start, End: out.Len() + undo.End}
			r.changes = append(r.changes, change{Span: span, removed: undo.New, state: c.State, finding: c.Finding})
		}
		out.WriteString(c.After)
		edits, at = append(edits, text.Edit{Span: c.Span, New: c.After}), c.End
	}
	out.WriteString(sheet.Text[at:])
	r.text = out.String()

	r.pins = map[string]text.Span{}
	carrier, lines := text.Through(edits), text.IndexLines(sheet.Text)
	for _, pin := range sheet.Pins {
		pin.End = max(pin.Start, min(pin.End, lines.Span(lines.Number(pin.Start)).End))
		r.pins[pin.Finding] = carrier.Span(pin.Span)
	}
	return r
}
