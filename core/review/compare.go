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

// Compare shows how a file differs from an earlier text, as changes that can
// each be kept or reverted.
func Compare(file, earlier string) Action {
	return whileOpen(func(s *Step) error {
		d, err := s.document(file)
		if err != nil {
			return err
		}
		base := earlier
		if eol := text.LineEnd(d.Text); text.LineEnd(base) != eol { // as when git stores other line ends than the checkout has
			base = text.WithLineEnd(base, eol)
		}
		known := map[finding.Location]bool{}
		for _, item := range s.review.Findings.Where((*Item).IsChange) {
			known[item.Place] = true
		}
		return raise(s, Event{}, slices.DeleteFunc(changesSince(d, base), func(f finding.Finding) bool { return known[f.Place] })...)
	})
}

// changesSince gives a finding for each place where the working text differs from an earlier one.
func changesSince(d *Document, earlier string) []finding.Finding {
	reverts := text.DiffLines(d.Text, earlier)
	for gap := len("\r\n"); ; gap *= 4 {
		reverts = joinNear(d.Text, reverts, gap)
		if len(reverts) <= maxChanges {
			break
		}
	}
	findings := make([]finding.Finding, len(reverts))
	for i, e := range reverts {
		f := finding.Finding{Source: finding.FromDraft, Kind: finding.Suggestion, Severity: finding.Minor, Title: "Changed"}
		f.Rule, f.Fix.Revert = ruleChange, finding.Edits{d.Name: {e}}
		f.Place, f.Body = d.At(e.Span), headline(e.Of(d.Text))
		switch {
		case e.Len() == 0:
			f.Title, f.Body = "Removed", headline(e.New)
			f.Untrusted = wasUntrusted(d, e.New)
			f.Place.End = text.LineAt(d.Text, e.Start).End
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
