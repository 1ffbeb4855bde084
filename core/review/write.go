package review

import (
	"cmp"
	"errors"

	"redline/core/draft"
	"redline/core/finding"
	"redline/core/markdown"
	"redline/core/text"
	"redline/core/track"
)

// Outgoing is exactly the text that writing would put in the file.
func (d *Desk) Outgoing(finalize bool) (string, error) {
	preview, err := d.Preview()
	if err != nil || !finalize {
		return preview, err
	}
	doc, err := markdown.Parse(preview)
	if err != nil {
		return "", err
	}
	return text.Apply(preview, d.finalEdits(doc))
}

// finalEdits credits the approval to the reviewer only if the reviewer gave it.
func (d *Desk) finalEdits(doc *markdown.Doc) []text.Edit {
	approver := cmp.Or(d.Person.Name, "Human review")
	if d.Inputs.Status == finding.Approved {
		approver = d.Inputs.Reviewer
	}
	return draft.Finalize(doc, approver, d.Now())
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
	return func(d *Desk) error {
		if err := d.Writable(); err != nil {
			return err
		}
		return d.write(false)
	}
}

// prepare makes the outgoing text the working text.
func (d *Desk) prepare(finalize bool) error {
	if err := d.land(); err != nil || !finalize {
		return err
	}
	if edits := d.finalEdits(d.Doc); len(edits) > 0 {
		return d.advance(Event{Kind: Landed, Parts: []Part{{Author: track.Reviewer, Edits: edits}}})
	}
	return nil
}

// write keeps both texts before it touches the file. If redline is stopped
// before the events follow, the next Notice knows the write for ours.
func (d *Desk) write(finalize bool) error {
	if err := d.prepare(finalize); err != nil || d.Save == nil || d.Version == d.Saved {
		return err
	}
	old, err := d.Text(d.Saved)
	if err != nil {
		return err
	}
	if err := d.keepTexts(); err != nil {
		return err
	}
	if err := d.Save(old, d.Doc.Text); err != nil {
		return err
	}
	d.emit(Event{Kind: Written, Saved: d.Version})
	return nil
}
