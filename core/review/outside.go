package review

import (
	"crypto/rand"
	"fmt"
	"slices"
	"strings"

	"redline/core/finding"
	"redline/core/markdown"
	"redline/core/store"
	"redline/core/text"
	"redline/core/track"
)

// The rules of the findings that a review raises by itself.
const (
	ruleChange    = "redline/change"
	ruleLock      = "redline/lock"
	ruleAgentEdit = "redline/agent-edit"
)

// maxChanges bounds the findings that one comparison raises; past it, near
// changes are joined.
const maxChanges = 1000

// Begin opens a round of review on the text on disk, or goes on with the one
// that is open. After a sending back, the next round shows what has changed.
func Begin(disk *markdown.Doc, inputs Inputs, verdictTexts ...string) Action {
	return func(d *Desk) error {
		for _, src := range verdictTexts {
			d.hold(src)
		}
		hash := store.Hash(disk.Text)
		sameVerdict := func(a, b Input) bool { return a.Hash == b.Hash }
		newVerdict := !slices.EqualFunc(inputs.Verdicts, d.Inputs.Verdicts, sameVerdict)
		round := Event{Kind: Opened, Review: "rev_" + strings.ToLower(rand.Text()[:12]), Inputs: &inputs}
		switch {
		case d.ID != "" && d.Decided == nil:
			if newVerdict {
				d.emit(Event{Kind: InputsChanged, Inputs: &inputs})
			}
		case d.ID != "" && hash == d.Saved && !newVerdict:
			d.emit(Event{Kind: Reopened, Review: round.Review})
		case d.ID != "" && d.Decided.Decision.Outcome == SendBack:
			d.emit(round)
		default:
			d.texts[hash], round.Version = disk.Text, hash
			d.emit(round)
			d.load(hash, disk)
		}
		if hash != d.Saved {
			if err := Notice(disk.Text)(d); err != nil || !newVerdict {
				return err
			}
		}
		return d.reconcile(rereading{newVerdict: newVerdict})
	}
}

// Notice takes in the text on disk, if it is not what the review last saw
// there. The outside change is kept, and the review is carried onto it.
func Notice(disk string) Action {
	return func(d *Desk) error {
		if store.Hash(disk) == d.Saved {
			return nil
		}
		if ours, err := d.adopt(disk); ours || err != nil {
			return err
		}
		saved, err := d.Text(d.Saved)
		if err != nil {
			return err
		}
		before, locks := d.Doc.Text, slices.Clone(d.Locks)
		merged, clashes := threeWay(saved, before, disk)
		edits := text.Diff(before, merged)
		if err := d.advance(Event{Kind: Outside, Saved: d.hold(disk), Parts: []Part{{Author: track.Outside, Edits: edits}}}); err != nil {
			return err
		}
		if d.ChecksOnly {
			return d.raise(Event{}, clashes...)
		}
		return d.raise(Event{}, slices.Concat(d.brokenLocks(before, locks, edits), clashes, changesSince(before, merged))...)
	}
}

// adopt recognises our own write, if redline was stopped before it could record it.
func (d *Desk) adopt(disk string) (bool, error) {
	for _, finalize := range []bool{false, true} {
		if expected, err := d.Outgoing(finalize); err == nil && expected == disk && d.Unwritten() {
			err := d.prepare(finalize)
			if err == nil {
				d.emit(Event{Kind: Written, Saved: d.Version})
			}
			return true, err
		}
	}
	return false, nil
}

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
		return d.raise(Event{}, slices.DeleteFunc(changesSince(earlier, d.Doc.Text), func(f finding.Finding) bool { return known[f.Place] })...)
	}
}

// threeWay merges two texts that grew from one. Where they clash theirs stands,
// and ours comes back as a finding.
func threeWay(origin, ours, theirs string) (merged string, clashes []finding.Finding) {
	theirEdits := text.DiffLines(origin, theirs)
	taken := newClaims()
	taken.add("", theirEdits...)
	var kept, lost []text.Edit
	for _, e := range text.DiffLines(origin, ours) {
		if taken.rival(e) == nil {
			kept = append(kept, e)
		} else {
			lost = append(lost, e)
		}
	}
	// Neither can fail: both lists are edits of origin, and the clashes are out.
	edits, _ := text.Merge(theirEdits, kept)
	merged, _ = text.Apply(origin, edits)
	through := text.Through(edits)
	for _, e := range lost {
		place := through.Span(e.Span)
		clashes = append(clashes, finding.Finding{
			Source: finding.FromPerson, Kind: finding.Issue, Severity: finding.High, Place: place,
			Title: "Your edit clashes with a change to the file", Body: "Accept it to put your text in place of theirs.",
			Fix: []text.Edit{{Span: place, New: e.New}},
		})
	}
	return merged, clashes
}

// changesSince gives a finding for each place where now differs from earlier.
func changesSince(earlier, now string) []finding.Finding {
	reverts := text.DiffLines(now, earlier)
	for gap := len("\r\n"); ; gap *= 4 {
		if reverts = joinNear(now, reverts, gap); len(reverts) <= maxChanges {
			break
		}
	}
	findings := make([]finding.Finding, len(reverts))
	for i, e := range reverts {
		f := finding.Finding{Source: finding.FromDraft, Kind: finding.Suggestion, Severity: finding.Minor, Rule: ruleChange, Title: "Changed", Revert: []text.Edit{e}}
		f.Place, f.Body = e.Span, firstLine(e.Of(now))
		switch {
		case e.Len() == 0:
			f.Title, f.Body = "Removed", firstLine(e.New)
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

func firstLine(s string) string {
	const most = 200
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return fmt.Sprintf("%.*s", most, strings.TrimSpace(line))
}

// brokenLocks gives a finding for each lock that some edits did not respect.
func (d *Desk) brokenLocks(before string, locks []Lock, edits []text.Edit) []finding.Finding {
	through := text.Through(edits)
	var findings []finding.Finding
	for _, lock := range locks {
		if !through.Touches(lock.Span) {
			continue
		}
		was, place := lock.Of(before), through.Span(lock.Span)
		f := finding.Finding{Source: finding.FromDraft, Kind: finding.Check, Severity: finding.High, Rule: ruleLock, Place: place}
		oldWords, newWords := len(strings.Fields(was)), len(strings.Fields(place.Of(d.Doc.Text)))
		switch moved := strings.Index(d.Doc.Text, was); {
		case moved >= 0:
			d.note(Event{Kind: Released, Span: place})
			lock.Span = text.Span{Start: moved, End: moved + len(was)}
			d.note(Event{Kind: Locked, Locks: []Lock{lock}})
			continue
		case lock.Freeze == FreezeText:
			f.Title, f.Body = "Locked text was changed", "Accept to put it back."
			f.Fix = []text.Edit{{Span: place, New: restored(before, lock.Span, edits)}}
		case lock.Freeze == FreezeTone:
			f.Kind, f.Severity = finding.Issue, finding.Minor
			f.Title, f.Body = "Text with a locked tone was changed", "No check can judge tone, so read it again."
		case max(oldWords, newWords)-min(oldWords, newWords) > oldWords/10:
			f.Title, f.Body = "A locked length was not kept", fmt.Sprintf("It had %d words, and now has %d.", oldWords, newWords)
		default:
			continue
		}
		findings = append(findings, f)
	}
	return findings
}

// restored is the earlier text of a span, with all that the edits reaching into it replaced.
func restored(before string, span text.Span, edits []text.Edit) string {
	whole := span
	for _, e := range edits {
		if e.Overlaps(span) {
			whole = text.Span{Start: min(whole.Start, e.Start), End: max(whole.End, e.End)}
		}
	}
	return whole.Of(before)
}
