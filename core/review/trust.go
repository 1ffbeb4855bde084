package review

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Subject is what is trusted or not: a place in the text, a whole input by its
// name, or (for a clearance) a finding that came with the mark.
type Subject struct {
	Place   finding.Location
	Input   string
	Finding string
}

// Distrust marks text as untrusted. It cannot be undone, only cleared.
func Distrust(what Subject) Action {
	return whileOpen(func(s *Step) error {
		r := s.review
		switch {
		case slices.Contains(r.UntrustedInputs, what.Input):
			return errors.New("that is marked untrusted already")
		case what.Input != "" && !slices.Contains(r.InputNames(), what.Input):
			return fmt.Errorf("%s is neither the draft nor one of its verdicts", what.Input)
		case what.Input == "" && what.Place.Len() == 0:
			return errors.New("select some text to mark")
		}
		if err := within(r, what.Place); err != nil {
			return err
		}
		s.emit(Event{Kind: Distrusted, File: what.Place.File, Span: what.Place.Span, Input: what.Input})
		return nil
	})
}

// Clear removes the untrusted mark, for a reason that is recorded.
func Clear(what Subject, reason string) Action {
	return personal(func(s *Step) error {
		r := s.review
		item := r.Findings.Get(what.Finding)
		itemMarked := item != nil && item.Untrusted
		textMarked := slices.ContainsFunc(named(r, what.Place.File).Untrusted, what.Place.Overlaps)
		switch {
		case itemMarked && taints(r, item.Finding):
			return errors.New("this finding has the mark from its text or its file; clear that")
		case !itemMarked && !textMarked && !slices.Contains(r.UntrustedInputs, what.Input):
			return errors.New("that is not marked untrusted")
		case blank(reason):
			return Needs{"a reason to trust it"}
		}
		s.emit(Event{Kind: Cleared, File: what.Place.File, Span: what.Place.Span, Input: what.Input, Finding: what.Finding, Note: reason})
		return nil
	})
}

// InputNames lists the files and the verdicts, by the names that can be marked untrusted.
func (r *Review) InputNames() []string {
	names := r.Names()
	for _, verdict := range r.Inputs.Verdicts {
		names = append(names, verdict.Name)
	}
	return names
}

// IsUntrusted reports whether any of the text at a place is marked untrusted.
// The whole review is if one of its files is, whole.
func (r *Review) IsUntrusted(place finding.Location) bool {
	return slices.ContainsFunc(r.Documents, func(d *Document) bool {
		whole := slices.Contains(r.UntrustedInputs, d.Name)
		return whole && place.File == "" || d.Name == place.File && (whole || slices.ContainsFunc(d.Untrusted, place.Overlaps))
	})
}

// UntrustedSpans covers all of a file's working text that is untrusted.
func (r *Review) UntrustedSpans(d *Document) []text.Span {
	if slices.Contains(r.UntrustedInputs, d.Name) {
		return []text.Span{{End: len(d.Text)}}
	}
	return d.Untrusted
}

// taints reports whether a finding inherits the mark: from its verdict, or, if
// it was made in answer to untrusted text, from that.
func taints(r *Review, f finding.Finding) bool {
	if f.Source == finding.FromVerdict {
		return slices.ContainsFunc(f.Origins, func(o finding.Origin) bool { return slices.Contains(r.UntrustedInputs, o.Name) })
	}
	return f.Source != finding.FromDraft && r.IsUntrusted(f.Place)
}

func setTrust(r *Review, e *Event) {
	items := r.Findings.changeAll()
	inherited := make([]bool, len(items))
	for n, item := range items {
		inherited[n] = taints(r, item.Finding)
	}
	d, own := named(r, e.File), marked
	switch {
	case e.Kind == Cleared:
		own, r.Clearances = markCleared, append(r.Clearances, e)
		d.Untrusted = subtract(d.Untrusted, e.Span)
		r.UntrustedInputs = without(r.UntrustedInputs, func(name string) bool { return name == e.Input })
	case e.Input != "":
		r.UntrustedInputs = with(r.UntrustedInputs, e.Input)
	default:
		d.Untrusted = union(with(d.Untrusted, e.Span))
	}
	for n, item := range items {
		if item.ID == e.Finding && (own == marked || !e.Shared) { // only the opener clears a finding
			item.mark = own
		}
		if now := taints(r, item.Finding); now != inherited[n] || item.ID == e.Finding {
			item.Untrusted = now || item.mark == marked
		}
	}
}

// followInput keeps the mark on an input that has a new name.
func followInput(r *Review, old, name string) {
	if slices.Contains(r.UntrustedInputs, old) && !slices.Contains(r.UntrustedInputs, name) {
		r.UntrustedInputs = with(r.UntrustedInputs, name)
	}
}

func carryTrust(d *Document, e *Event, through text.Carrier) {
	spans := slices.Clone(e.Marks)
	for _, span := range d.Untrusted {
		spans = append(spans, through.Span(span))
	}
	d.Untrusted, d.tainted = union(spans), with(d.tainted, e.Tainted...)
}

// traceUntrusted follows the mark where spans cannot: to a line that is moved,
// or deleted and later put back. It gives the fingerprints of the untrusted
// lines that the next version loses, and where it gains such lines.
func traceUntrusted(d *Document, next string) (lost []string, gained []text.Span) {
	if len(d.Untrusted)+len(d.tainted) == 0 {
		return nil, nil
	}
	hunks := text.DiffLines(d.Text, next)
	for _, hunk := range hunks {
		for line, id := range fingerprints(d.Text, hunk.Span) {
			if slices.ContainsFunc(d.Untrusted, line.Overlaps) {
				lost = append(lost, id)
			}
		}
	}
	known := slices.Sorted(slices.Values(slices.Concat(lost, d.tainted)))
	for _, hunk := range landings(hunks) {
		for line, id := range fingerprints(next, hunk) {
			if _, found := slices.BinarySearch(known, id); found {
				gained = append(gained, line)
			}
		}
	}
	return lost, gained
}

// wasUntrusted reports whether text that left a file had the mark.
func wasUntrusted(d *Document, removed string) bool {
	if len(d.tainted) == 0 {
		return false
	}
	for _, id := range fingerprints(removed, text.Span{End: len(removed)}) {
		if slices.Contains(d.tainted, id) {
			return true
		}
	}
	return false
}

// fingerprints yields the lines of a span that have words, each with its hash.
func fingerprints(src string, span text.Span) iter.Seq2[text.Span, string] {
	return func(yield func(text.Span, string) bool) {
		at := span.Start
		for whole := range strings.Lines(span.Of(src)) {
			line := text.Span{Start: at, End: at + len(whole)}.Trim(src)
			at += len(whole)
			if strings.ContainsFunc(whole, unicode.IsLetter) && !yield(line, finding.ID(line.Of(src))) {
				return
			}
		}
	}
}

// union puts spans in order, joins those that overlap, and drops the empty ones.
func union(spans []text.Span) []text.Span {
	var joined []text.Span
	for _, span := range slices.SortedFunc(slices.Values(spans), text.Span.Compare) {
		if n := len(joined) - 1; n >= 0 && span.Start < joined[n].End {
			joined[n].End = max(joined[n].End, span.End)
		} else if span.Len() > 0 {
			joined = append(joined, span)
		}
	}
	return joined
}

// subtract cuts one span out of others.
func subtract(spans []text.Span, cut text.Span) []text.Span {
	var rest []text.Span
	for _, span := range spans {
		rest = append(rest, text.Span{Start: span.Start, End: min(span.End, cut.Start)}, text.Span{Start: max(span.Start, cut.End), End: span.End})
	}
	return union(rest)
}
