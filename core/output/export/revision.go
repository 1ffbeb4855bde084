package export

import (
	"slices"
	"sort"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/track"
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

// withWritten adds the differences from an earlier text as accepted changes,
// wherever the sheet has none of its own.
func withWritten(sheet track.Sheet, original string) track.Sheet {
	if original == "" {
		return sheet
	}
	own := make([]text.Edit, len(sheet.Changes))
	for i, c := range sheet.Changes {
		own[i].Span = c.Span
	}
	taken := text.Through(own)
	var written []track.Change
	for _, e := range text.Invert(original, text.Diff(original, sheet.Text)) {
		// A deletion is an empty span, so it can lie at the edge of a change that shows it already.
		shown := e.Len() == 0 && slices.ContainsFunc(near(sheet.Changes, e.Start), func(c track.Change) bool { return c.Before != c.Of(sheet.Text) })
		if !taken.Touches(e.Span) && !shown {
			written = append(written, track.Change{Span: e.Span, Before: e.New, After: e.Of(sheet.Text), State: track.Accepted})
		}
	}
	sheet.Changes = append(written, sheet.Changes...)
	slices.SortStableFunc(sheet.Changes, func(a, b track.Change) int { return a.Compare(b.Span) })
	return sheet
}

// near is the changes that start or end at an offset.
func near(changes []track.Change, offset int) []track.Change {
	first := sort.Search(len(changes), func(i int) bool { return changes[i].End >= offset })
	last := sort.Search(len(changes), func(i int) bool { return changes[i].Start > offset })
	return changes[first:last]
}

func revise(sheet track.Sheet) revision {
	var r revision
	var out strings.Builder
	out.Grow(len(sheet.Text))
	edits := make([]text.Edit, 0, len(sheet.Changes))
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
	carrier, lines := text.Through(edits), text.IndexLines(r.text)
	for _, pin := range sheet.Pins {
		// A place that a change replaces grows to all of that change, so it is cut down afterwards.
		place := carrier.Span(pin.Span)
		if words := place.Trim(r.text); words.Len() > 0 {
			place = words
		}
		place.End = max(place.Start, min(place.End, lines.Span(lines.Number(place.Start)).End))
		r.pins[pin.Finding] = place
	}
	return r
}
