package review

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// Subject is what is trusted or not: a span of the text, a whole input by its
// name, or (for a clearance) a finding that came with the mark.
type Subject struct {
	Span    text.Span
	Input   string
	Finding string
}

// Distrust marks text as untrusted. It cannot be undone, only cleared.
func Distrust(what Subject) Action {
	return func(d *Desk) error {
		switch {
		case slices.Contains(d.UntrustedInputs, what.Input):
			return errors.New("that is marked untrusted already")
		case what.Input != "" && !slices.Contains(d.InputNames(), what.Input):
			return fmt.Errorf("%s is neither the draft nor one of its verdicts", what.Input)
		case what.Input == "" && what.Span.Len() == 0:
			return errors.New("select some text to mark")
		}
		if err := inside(d.Doc.Text, what.Span); err != nil {
			return err
		}
		d.emit(Event{Kind: Distrusted, Span: what.Span, Input: what.Input})
		return nil
	}
}

// Clear removes the untrusted mark, for a reason that is recorded.
func Clear(what Subject, reason string) Action {
	return personal(func(d *Desk) error {
		item := d.named(what.Finding)
		switch {
		case item.Untrusted && d.taints(item.Finding):
			return errors.New("this finding has the mark from its text or its file; clear that")
		case !item.Untrusted && !slices.Contains(d.UntrustedInputs, what.Input) && !slices.ContainsFunc(d.Untrusted, what.Span.Overlaps):
			return errors.New("that is not marked untrusted")
		case blank(reason):
			return Needs{"a reason to trust it"}
		}
		d.emit(Event{Kind: Cleared, Span: what.Span, Input: what.Input, Finding: what.Finding, Note: reason})
		return nil
	})
}

// InputNames lists the draft and its verdicts, by the names that can be marked untrusted.
func (s *State) InputNames() []string {
	names := []string{s.Inputs.Draft}
	for _, verdict := range s.Inputs.Verdicts {
		names = append(names, verdict.Name)
	}
	return names
}

// IsUntrusted reports whether any of the text in a span is marked untrusted.
func (s *State) IsUntrusted(span text.Span) bool {
	return slices.Contains(s.UntrustedInputs, s.Inputs.Draft) || slices.ContainsFunc(s.Untrusted, span.Overlaps)
}

// UntrustedSpans covers all of the working text that is untrusted.
func (d *Desk) UntrustedSpans() []text.Span {
	if d.IsUntrusted(text.Span{}) {
		return []text.Span{{End: len(d.Doc.Text)}}
	}
	return d.Untrusted
}

// taints reports whether a finding inherits the mark: from its input, or, if
// it was made in answer to untrusted text, from that.
func (s *State) taints(f finding.Finding) bool {
	if f.Source == finding.FromVerdict {
		return slices.Contains(s.UntrustedInputs, f.Origin)
	}
	parent := s.byID[f.Parent]
	return f.Source != finding.FromDraft && s.IsUntrusted(f.Place) || parent != nil && parent.Untrusted
}

func (i *Item) bearsMark() bool { return i.marked && !i.cleared }

func (s *State) setTrust(e *Event) {
	items := s.Items() // a finding before the edits that inherit from it
	tainted := make([]bool, len(items))
	for n, item := range items {
		tainted[n] = s.taints(item.Finding)
	}
	subject := s.named(e.Finding)
	subject.marked, subject.cleared = true, e.Kind == Cleared
	switch {
	case e.Kind == Cleared:
		s.Clearances = append(s.Clearances, e)
		s.Untrusted = subtract(s.Untrusted, e.Span)
		s.UntrustedInputs = slices.DeleteFunc(s.UntrustedInputs, func(name string) bool { return name == e.Input })
	case e.Input != "":
		s.UntrustedInputs = append(s.UntrustedInputs, e.Input)
	default:
		s.Untrusted = union(append(s.Untrusted, e.Span))
	}
	for n, item := range items {
		if now := s.taints(item.Finding); now != tainted[n] || item == subject {
			item.Untrusted = now || item.bearsMark()
		}
	}
}

// setInputs keeps the mark on an input that only has a new name.
func (s *State) setInputs(inputs Inputs) {
	follow := func(old, name string) {
		if slices.Contains(s.UntrustedInputs, old) && !slices.Contains(s.UntrustedInputs, name) {
			s.UntrustedInputs = append(s.UntrustedInputs, name)
		}
	}
	follow(s.Inputs.Draft, inputs.Draft)
	for _, old := range s.Inputs.Verdicts {
		for _, verdict := range inputs.Verdicts {
			if verdict.Hash == old.Hash {
				follow(old.Name, verdict.Name)
			}
		}
	}
	s.Inputs = inputs
}

func (s *State) carryTrust(e *Event, through text.Carrier) {
	for i, span := range s.Untrusted {
		s.Untrusted[i] = through.Span(span)
	}
	s.Untrusted = union(append(s.Untrusted, e.Marks...))
	for _, line := range e.Tainted {
		s.tainted[line] = true
	}
}

// traceUntrusted follows the mark where spans cannot: to a line that is moved,
// or deleted and later put back. It gives the fingerprints of the untrusted
// lines that the next version loses, and where it gains such lines.
func (d *Desk) traceUntrusted(next *markdown.Doc) (lost []string, gained []text.Span) {
	if len(d.Untrusted)+len(d.tainted) == 0 {
		return nil, nil
	}
	hunks, leaving := text.DiffLines(d.Doc.Text, next.Text), map[string]bool{}
	for _, hunk := range hunks {
		for line, id := range fingerprints(d.Doc.Text, hunk.Span) {
			if slices.ContainsFunc(d.Untrusted, line.Overlaps) {
				lost, leaving[id] = append(lost, id), true
			}
		}
	}
	for _, hunk := range landings(hunks) {
		for line, id := range fingerprints(next.Text, hunk) {
			if leaving[id] || d.tainted[id] {
				gained = append(gained, line)
			}
		}
	}
	return lost, gained
}

// wasUntrusted reports whether text that left the draft had the mark.
func (s *State) wasUntrusted(removed string) bool {
	for _, id := range fingerprints(removed, text.Span{End: len(removed)}) {
		if s.tainted[id] {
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
			if at += len(whole); strings.ContainsFunc(whole, unicode.IsLetter) && !yield(line, finding.ID(line.Of(src))) {
				return
			}
		}
	}
}

// union puts spans in order, joins those that overlap, and drops the empty ones.
func union(spans []text.Span) []text.Span {
	slices.SortFunc(spans, text.Span.Compare)
	var joined []text.Span
	for _, span := range spans {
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
