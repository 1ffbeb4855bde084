package review

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
)

// maxChanges bounds the findings that one comparison raises; past it, near
// changes are joined.
const maxChanges = 1000

// Compare shows how the text differs from an earlier one, as changes that can
// each be kept or reverted.
func Compare(earlier string) Action {
	return func(d *Desk) error {
		eol := text.LineEnd(d.Doc.Text)
		if text.LineEnd(earlier) != eol { // as when git stores other line ends than the checkout has
			earlier = text.WithLineEnd(earlier, eol)
		}
		known := map[text.Span]bool{}
		for _, item := range d.Items() {
			known[item.Place] = known[item.Place] || item.IsChange()
		}
		return d.raise(Event{}, slices.DeleteFunc(d.changesSince(earlier), func(f finding.Finding) bool { return known[f.Place] })...)
	}
}

// changesSince gives a finding for each place where the working text differs from an earlier one.
func (d *Desk) changesSince(earlier string) []finding.Finding {
	now := d.Doc.Text
	reverts := text.DiffLines(now, earlier)
	for gap := len("\r\n"); ; gap *= 4 {
		if reverts = joinNear(now, reverts, gap); len(reverts) <= maxChanges {
			break
		}
	}
	findings := make([]finding.Finding, len(reverts))
	for i, e := range reverts {
		f := finding.Finding{Source: finding.FromDraft, Kind: finding.Suggestion, Severity: finding.Minor, Rule: ruleChange, Title: "Changed", Revert: []text.Edit{e}}
		f.Place, f.Body = e.Span, headline(e.Of(now))
		switch {
		case e.Len() == 0:
			f.Title, f.Body = "Removed", headline(e.New)
			f.Untrusted = d.wasUntrusted(e.New)
			f.Place.End = text.LineAt(now, e.Start).End
		case e.New == "":
			f.Title = "Added"
		}
		findings[i] = f
	}
	return findings
}

func joinNear(src string, edits []text.Edit, gap int) []text.Edit {
	var joined []text.Edit
	for len(edits) > 0 {
		var run strings.Builder
		run.WriteString(edits[0].New)
		n := 1
		for ; n < len(edits) && edits[n].Start-edits[n-1].End <= gap; n++ {
			run.WriteString(src[edits[n-1].End:edits[n].Start])
			run.WriteString(edits[n].New)
		}
		joined = append(joined, text.Edit{Span: text.Span{Start: edits[0].Start, End: edits[n-1].End}, New: run.String()})
		edits = edits[n:]
	}
	return joined
}
