package review

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/session/store"
)

// Notice takes in the text on disk, if it is not what the review last saw
// there. The outside change is kept, and the review is carried onto it.
func Notice(disk string) Action {
	return func(d *Desk) error {
		if store.Hash(disk) == d.Saved {
			return nil
		}
		if err := d.takeIn(disk); err != nil {
			return err
		}
		return d.reconcile(false)
	}
}

// Follow stages Notice. But a file that is put back as it was before the person
// has done anything, as by a switch of branches, is taken never to have changed:
// decisions on the text that was gone for a while still stand.
func (d *Desk) Follow(disk string) error {
	hash := store.Hash(disk)
	for i := len(d.events) - 1; i >= max(d.stored, 1); i-- {
		if d.events[i].Step == d.events[i-1].Step {
			continue
		}
		if d.events[i].Kind != Outside {
			break
		}
		if Fold(d.events[:i]).Saved == hash {
			return d.rollBack(i)
		}
	}
	return d.Stage(Notice(disk))
}

func (d *Desk) takeIn(disk string) error {
	if ours, err := d.adopt(disk); ours || err != nil {
		return err
	}
	saved, err := d.Text(d.Saved)
	if err != nil {
		return err
	}
	// New line ends would otherwise clash with every edit, and break every lock.
	if eol := text.LineEnd(disk); eol != text.LineEnd(saved) && strings.Contains(disk, eol) && text.WithLineEnd(disk, eol) == disk {
		saved = text.WithLineEnd(saved, eol)
		if err := d.makeVersion(outside(d.hold(saved), eol, lineEndEdits(d.Doc.Text, eol))); err != nil || saved == disk {
			return err
		}
	}
	before, locks := d.Doc.Text, slices.Clone(d.Locks)
	merged, clashes := threeWay(saved, before, disk)
	edits := text.Diff(before, merged)
	if err := d.makeVersion(outside(d.hold(disk), "", edits)); err != nil {
		return err
	}
	if d.Code {
		return d.raise(Event{}, clashes...)
	}
	// Words that the file never had cannot have been changed there; their clash says it all.
	broken := slices.DeleteFunc(d.checkLocks(before, locks, edits), func(f finding.Finding) bool {
		return slices.ContainsFunc(clashes, func(clash finding.Finding) bool { return clash.Place.Contains(f.Place) })
	})
	return d.raise(Event{}, slices.Concat(broken, clashes, d.changesSince(before))...)
}

func outside(saved, lineEnd string, edits []text.Edit) Event {
	return Event{Kind: Outside, Saved: saved, LineEnd: lineEnd, Parts: []Part{{Author: track.Outside, Edits: edits}}}
}

func lineEndEdits(src, eol string) []text.Edit {
	var edits []text.Edit
	at := 0
	for line := range strings.Lines(src) {
		end := text.Span{Start: at + text.LineAt(line, 0).End, End: at + len(line)}
		if at = end.End; end.Len() > 0 && end.Of(src) != eol {
			edits = append(edits, text.Edit{Span: end, New: eol})
		}
	}
	return edits
}

// threeWay merges two texts that grew from one. Where they clash theirs stands,
// and ours comes back as a finding.
func threeWay(origin, ours, theirs string) (merged string, clashes []finding.Finding) {
	if origin == "" && ours != "" && ours != theirs { // two new files, which are not to be joined
		return theirs, []finding.Finding{clash(text.Span{End: len(theirs)}, ours)}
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
			clashes = append(clashes, clash(place, toOurs.Span(run.Span).Of(ours)))
		}
		out.WriteString(run.New)
		at, all = run.End, all[n:]
	}
	return out.String() + origin[at:], clashes
}

func clash(place text.Span, ours string) finding.Finding {
	return finding.Finding{
		Source: finding.FromPerson, Kind: finding.Issue, Severity: finding.High, Place: place,
		Title: "Your edit clashes with a change to the file", Body: "Accept it to put your text in place of theirs.",
		Fix: []text.Edit{{Span: place, New: ours}},
	}
}
