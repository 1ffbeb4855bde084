package review

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// passage is some edits of a fix that lie together, with the whole lines that they touch.
type passage struct {
	*Document
	lines    text.Span
	from, to int // of the fix's edits in that file
}

// passageOf picks the part of a fix that is reworded: the one at a place, or else the first.
func passageOf(r *Review, fix finding.Edits, near finding.Location) passage {
	const mostApart = 2 // lines, so that one blank line does not part two edits
	var all []passage
	for _, d := range r.Documents {
		for n, e := range fix[d.Name] {
			lines := text.Span{Start: text.LineAt(d.Text, e.Start).Start, End: max(e.End, text.LineAt(d.Text, e.End).End)}
			last := len(all) - 1
			if n > 0 && d.Lines.Number(lines.Start)-d.Lines.Number(all[last].lines.End) <= mostApart {
				all[last].lines.End, all[last].to = lines.End, n+1
			} else {
				all = append(all, passage{Document: d, lines: lines, from: n, to: n + 1})
			}
		}
	}
	at := slices.IndexFunc(all, func(p passage) bool { return p.Name == near.File && p.lines.Contains(near.Span) })
	return all[max(at, 0)]
}

// rewordsEdits reports whether a finding's change is ready-made edits, as against a proposal that is planned.
func rewordsEdits(r *Review, item *Item) bool {
	planned := item.Fix.Proposal != "" && item.Fix.Edits == nil || item.IsOpenQuestion()
	return len(r.Plan(item)) > 0 && (item.Taken != nil || item.HasOffer() || !planned)
}

// Wording is the text that Reword starts from. A fix in several places is
// reworded one at a time; near picks which. It refuses if there is no text.
func (r *Review) Wording(item *Item, near finding.Location) (string, error) {
	switch {
	case item.IsHardCall():
		return item.Note, nil
	case rewordsEdits(r, item):
		fix := r.Plan(item)
		p := passageOf(r, fix, near)
		after, err := text.Apply(p.Text[:p.lines.End], fix[p.Name][p.from:p.to])
		return text.WithLineEnd(after[min(p.lines.Start, len(after)):], "\n"), err
	case item.Wording != "":
		return item.Wording, nil
	case len(r.Plan(item)) > 0 || item.IsOpenQuestion():
		return item.Fix.Proposal, nil
	}
	return "", ErrNoWording
}

// ErrNoWording is the refusal to reword a finding that proposes no text.
var ErrNoWording = errors.New("this finding proposes no text to reword; edit the draft, or ask for a change")

// Reword accepts a finding in the person's own words, or answers a question.
func Reword(id string, near finding.Location, wording string) Action {
	return onItem(id, func(s *Step, item *Item) error {
		r := s.review
		before, err := r.Wording(item, near)
		changes := len(r.Plan(item)) > 0
		switch {
		case err != nil:
			return err
		case r.Hold(item) != "":
			return r.Hold(item)
		case blank(wording) && item.Kind == finding.Question:
			return Needs{"your answer"}
		case blank(wording):
			return Needs{"some text; to leave the change out, reject it"}
		case item.IsHardCall() && changes:
			e := acceptance(r, item)
			e.Note = wording
			return dispose(s, item, e)
		case item.IsHardCall():
			return dispose(s, item, Event{Disposition: Answered, Note: wording})
		case wording == before && changes:
			return dispose(s, item, acceptance(r, item))
		}
		e := Event{Disposition: Accepted, Wording: wording, Author: track.Person}
		if rewordsEdits(r, item) {
			e.Fix = reworded(r, r.Plan(item), near, wording)
			if len(e.Fix) == 0 {
				return errors.New("that is the text as it stands; to keep it, reject the change")
			}
		}
		return dispose(s, item, e)
	})
}

// reworded is a fix with other words for one of its passages.
func reworded(r *Review, fix finding.Edits, near finding.Location, wording string) finding.Edits {
	p := passageOf(r, fix, near)
	own := p.narrow(text.Edit{Span: p.lines, New: text.WithLineEnd(wording, text.LineEnd(p.Text))})
	edits := slices.Concat(fix[p.Name][:p.from], own, fix[p.Name][p.to:])
	fix = maps.Clone(fix)
	fix[p.Name] = edits
	if len(edits) == 0 {
		delete(fix, p.Name)
	}
	return fix
}

// Correct makes edits of a file's preview, which the person typed or placed
// themselves. They become the change of the finding at hand, and resolve it. With
// no open finding that they could resolve, they are simply a new version.
func Correct(id, file string, edits []text.Edit, author track.Author) Action {
	return personal(func(s *Step) error {
		d, err := s.document(file)
		if err != nil {
			return err
		}
		if err := land(s); err != nil {
			return err
		}
		var narrowed []text.Edit
		var typed []string
		for _, e := range edits {
			if err := inside(d.Text, e.Span); err != nil {
				return err
			}
			narrowed, typed = append(narrowed, d.narrow(e)...), append(typed, e.New)
		}
		if len(narrowed) == 0 {
			return errors.New("the text is unchanged")
		}
		item := s.review.Findings.Get(id)
		if item == nil || !item.Fixable() {
			return makeVersion(s, d, Event{Kind: Edited, Parts: []Part{{Author: author, Edits: narrowed}}})
		}
		e := Event{Disposition: Accepted, Fix: finding.Edits{file: narrowed}, Author: author}
		if author == track.Person {
			e.Wording = asRecorded(strings.TrimSpace(strings.Join(typed, "\n")))
		}
		return dispose(s, item, e)
	})
}

// GiveAnswer gives an answer that fitted no one question to the question picked.
func GiveAnswer(answerID, questionID string) Action {
	return onItem(answerID, func(s *Step, answer *Item) error {
		return onItem(questionID, func(s *Step, question *Item) error {
			if !answer.IsUnplaced() || !question.IsOpenQuestion() {
				return errors.New("only an answer without a question can be given to an open question")
			}
			if answer.Untrusted && !question.Untrusted {
				s.emit(Event{Kind: Distrusted, Finding: question.ID})
			}
			record(s, answer, Event{Disposition: Fixed})
			return dispose(s, question, Event{Disposition: Accepted, Wording: answer.Fix.Proposal, Author: answer.Writer()})
		})(s)
	})
}
