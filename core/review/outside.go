package review

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// takeIn keeps a change that was made to a file from elsewhere, and carries the review onto it.
func takeIn(s *Step, d *Document, disk Source) error {
	saved := d.SavedText()
	// New line ends would otherwise clash with every edit, and break every lock.
	eol := text.LineEnd(disk.Text)
	if eol != text.LineEnd(saved) && strings.Contains(disk.Text, eol) && text.WithLineEnd(disk.Text, eol) == disk.Text {
		saved = text.WithLineEnd(saved, eol)
		err := outsideVersion(s, d, NewSource(saved), eol, lineEndEdits(d.Text, eol))
		if err != nil || saved == disk.Text {
			return err
		}
	}
	before, locks := d.Text, d.Locks
	merged, clashes := threeWay(d.Name, saved, before, disk.Text)
	edits := text.Diff(before, merged)
	if err := outsideVersion(s, d, disk, "", edits); err != nil {
		return err
	}
	// Words that the file never had cannot have been changed there; their clash says it all.
	raised := slices.DeleteFunc(checkLocks(s, d, before, locks, edits), func(f finding.Finding) bool {
		return slices.ContainsFunc(clashes, func(clash finding.Finding) bool { return clash.Place.Contains(f.Place.Span) })
	})
	raised = append(raised, clashes...)
	if s.review.Policy.RaiseChanges {
		raised = append(raised, changesSince(d, before)...)
	}
	return raise(s, Event{}, raised...)
}

func outsideVersion(s *Step, d *Document, disk Source, lineEnd string, edits []text.Edit) error {
	e := Event{Kind: Outside, Saved: s.keep(disk), LineEnd: lineEnd, Parts: []Part{{Author: track.Outside, Edits: edits}}}
	return makeVersion(s, d, e, disk)
}

func lineEndEdits(src, eol string) []text.Edit {
	var edits []text.Edit
	at := 0
	for line := range strings.Lines(src) {
		end := text.Span{Start: at + text.LineAt(line, 0).End, End: at + len(line)}
		at = end.End
		if end.Len() > 0 && end.Of(src) != eol {
			edits = append(edits, text.Edit{Span: end, New: eol})
		}
	}
	return edits
}

// threeWay merges two texts that grew from one. Where they clash theirs stands,
// and ours comes back as a finding.
func threeWay(file, origin, ours, theirs string) (merged string, clashes []finding.Finding) {
	if origin == "" && ours != "" && ours != theirs { // two new files, which are not to be joined
		return theirs, []finding.Finding{clash(file, text.Span{End: len(theirs)}, ours)}
	}
	ourEdits, theirEdits := text.DiffLines(origin, ours), text.DiffLines(origin, theirs)
	toOurs, toTheirs := text.Through(ourEdits), text.Through(theirEdits)
	all := slices.Concat(theirEdits, ourEdits)
	slices.SortStableFunc(all, func(a, b text.Edit) int { return a.Compare(b.Span) })
	all = slices.Compact(all)

	var out strings.Builder
	at := 0
	for len(all) > 0 {
		run, n := all[0], 1
		for ; n < len(all) && all[n].Start < run.End; n++ {
			run.End = max(run.End, all[n].End)
		}
		out.WriteString(origin[at:run.Start])
		if n > 1 {
			run.New = toTheirs.Span(run.Span).Of(theirs)
			place := text.Span{Start: out.Len(), End: out.Len() + len(run.New)}
			clashes = append(clashes, clash(file, place, toOurs.Span(run.Span).Of(ours)))
		}
		out.WriteString(run.New)
		at, all = run.End, all[n:]
	}
	return out.String() + origin[at:], clashes
}

func clash(file string, place text.Span, ours string) finding.Finding {
	return finding.Finding{
		Source: finding.FromPerson, Kind: finding.Issue, Severity: finding.High, Place: finding.Location{File: file, Span: place},
		Title: "Your edit clashes with a change to the file", Body: "Accept it to put your text in place of theirs.",
		Fix: finding.Fix{Edits: finding.Edits{file: {{Span: place, New: ours}}}},
	}
}
