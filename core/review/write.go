package review

import (
	"cmp"
	"errors"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/draft"
	"redline/core/finding"
)

// Outgoing is exactly the text that writing would put in the file.
func (d *Desk) Outgoing(finalize bool) (string, error) { return d.outgoing(d.approvalDate(finalize)) }

// approvalDate is the zero time for a write that does not finalize the draft.
func (d *Desk) approvalDate(finalize bool) time.Time {
	if finalize {
		return d.Now()
	}
	return time.Time{}
}

func (d *Desk) outgoing(approved time.Time) (string, error) {
	preview, err := d.Preview()
	if err != nil || approved.IsZero() {
		return preview, err
	}
	doc, err := markdown.Parse(preview)
	if err != nil {
		return "", err
	}
	return text.Apply(preview, d.finalEdits(doc, approved))
}

// finalEdits credits the approval to the reviewer only if the reviewer gave it.
func (d *Desk) finalEdits(doc *markdown.Doc, approved time.Time) []text.Edit {
	approver := cmp.Or(d.Person.Name, "Human review")
	if d.Inputs.Status == finding.Approved {
		approver = d.Inputs.Reviewer
	}
	return draft.Finalize(doc, approver, approved)
}

// Writable says why there is nothing to write, or nil.
func (d *Desk) Writable() error {
	switch {
	case d.Save == nil:
		return errors.New("this draft came through a pipe; it is printed when you approve it or send it back")
	case !d.Unwritten():
		return errors.New("there is nothing to write; accept a change first")
	}
	return nil
}

// Write puts all that is accepted into the file.
func Write() Action {
	return personal(func(d *Desk) error {
		if err := d.Writable(); err != nil {
			return err
		}
		return d.write(false)
	})
}

// prepare makes the outgoing text the working text.
func (d *Desk) prepare(approved time.Time) error {
	if err := d.land(); err != nil || approved.IsZero() {
		return err
	}
	if edits := d.finalEdits(d.Doc, approved); len(edits) > 0 {
		return d.advance(Event{Kind: Landed, Parts: []Part{{Author: track.Reviewer, Edits: edits}}})
	}
	return nil
}

// write records both texts, and all that led up to this step, before it touches
// the file. If redline is stopped before the step follows, adopt can tell.
func (d *Desk) write(finalize bool) error {
	if err := d.prepare(d.approvalDate(finalize)); err != nil || d.Save == nil || d.Version == d.Saved {
		return err
	}
	old, err := d.Text(d.Saved)
	if err != nil {
		return err
	}
	if err := d.commit(d.before); err != nil {
		return err
	}
	if err := d.Save(old, d.Doc.Text); err != nil {
		return err
	}
	d.wroteIn = d.step
	d.emit(Event{Kind: Written, Saved: d.Version})
	return nil
}

// adopt recognises our own write, if redline was stopped before it could record
// it. An approval bears the date of that day, which may be over by now.
func (d *Desk) adopt(disk string) (ours bool, err error) {
	dates := []time.Time{{}, d.Now()}
	if d.stored > 0 {
		dates = append(dates, d.events[d.stored-1].At.In(d.Now().Location()))
	}
	for _, approved := range dates {
		if expected, err := d.outgoing(approved); err == nil && expected == disk {
			err := d.prepare(approved)
			d.emit(Event{Kind: Written, Saved: d.Version})
			return true, err
		}
	}
	return false, nil
}
