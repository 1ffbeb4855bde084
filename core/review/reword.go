package review

import (
	"errors"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// Wording is the text that Reword starts from. It refuses if there is none.
func (d *Desk) Wording(item *Item) (string, error) {
	switch {
	case item.IsHardCall():
		return item.Note, nil
	case item.Wording != "":
		return item.Wording, nil
	case item.Fix != nil:
		lines := d.linesOf(item.Fix)
		after, err := text.Apply(d.Doc.Text[:lines.End], item.Fix)
		return text.WithLineEnd(after[min(lines.Start, len(after)):], "\n"), err
	case item.Proposal != "" && !item.IsUnplaced() || item.IsOpenQuestion():
		return item.Proposal, nil
	}
	return "", errors.New("this finding proposes no text to reword; edit the draft, or ask for a change")
}

// linesOf covers the whole lines that some edits touch.
func (d *Desk) linesOf(edits []text.Edit) text.Span {
	first, last := edits[0].Start, edits[len(edits)-1].End
	return text.Span{Start: text.LineAt(d.Doc.Text, first).Start, End: max(last, text.LineAt(d.Doc.Text, last).End)}
}

// Reword accepts a finding in the person's own words, or answers a question.
func Reword(id, wording string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		before, err := d.Wording(item)
		switch {
		case err != nil:
			return err
		case item.Held != "":
			return item.Held.refusal()
		case blank(wording) && item.Kind == finding.Question:
			return Needs{"your answer"}
		case blank(wording):
			return Needs{"some text; to leave the change out, reject it"}
		case item.IsHardCall() && len(d.Plan(item)) > 0:
			return d.dispose(item, Event{Disposition: Accepted, Note: wording})
		case item.IsHardCall():
			return d.dispose(item, Event{Disposition: Answered, Note: wording})
		case wording == before && len(d.Plan(item)) > 0:
			return d.dispose(item, item.asWorded(Accepted))
		}
		fork := Event{Disposition: Accepted, Wording: wording, Author: track.Person}
		if item.Fix != nil {
			lines := d.linesOf(item.Fix)
			fork.Edits = d.narrow(text.Edit{Span: lines, New: text.WithLineEnd(wording, text.LineEnd(d.Doc.Text))})
			if fork.Edits == nil {
				return errors.New("that is the text as it stands; to keep it, reject the change")
			}
		}
		return d.dispose(item, fork)
	})
}

// narrow cuts an edit down to the words that it changes, or in code to the lines.
func (d *Desk) narrow(e text.Edit) []text.Edit {
	diff := text.Diff
	if d.Code {
		diff = text.DiffLines
	}
	edits := diff(e.Of(d.Doc.Text), e.New)
	for i := range edits {
		edits[i].Start += e.Start
		edits[i].End += e.Start
	}
	return edits
}

// Place gives an answer that fitted no one question to the question picked.
func Place(answerID, questionID string) Action {
	return onItem(answerID, func(d *Desk, answer *Item) error {
		return onItem(questionID, func(d *Desk, question *Item) error {
			if !answer.IsUnplaced() || !question.IsOpenQuestion() {
				return errors.New("only an answer without a question can be given to an open question")
			}
			if answer.Untrusted && !question.Untrusted {
				d.emit(Event{Kind: Distrusted, Finding: question.ID})
			}
			d.record(answer, Event{Disposition: Fixed})
			return d.dispose(question, Event{Disposition: Accepted, Wording: answer.Proposal, Author: answer.proposer()})
		})(d)
	})
}
