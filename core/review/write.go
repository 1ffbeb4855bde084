package review

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/draft"
)

// Stamp is the approval that finalizing writes into a file's status field and review log.
type Stamp struct {
	Approver string
	Date     time.Time
}

// StampOf is the stamp of a person's approval, which bears their own name.
func StampOf(person Actor, at time.Time) *Stamp {
	return &Stamp{Approver: cmp.Or(person.Name, "Human review"), Date: at}
}

// Outgoing is exactly the text that writing would put in each file, with a stamp if one is given.
func (r *Review) Outgoing(stamp *Stamp) (map[string]string, error) {
	preview, err := r.Preview()
	if err != nil {
		return nil, err
	}
	for _, d := range r.Documents {
		updated := preview.Texts[d.Name]
		if updated, err = stamped(r, d, updated, stamp); err != nil {
			return nil, err
		}
		if err := checkEncoding(d, updated); err != nil {
			return nil, err
		}
		preview.Texts[d.Name] = updated
	}
	return preview.Texts, nil
}

func stamped(r *Review, d *Document, src string, stamp *Stamp) (_ string, err error) {
	doc := d.Markdown
	if stamp == nil || doc == nil {
		return src, nil
	}
	if src != d.Text {
		if doc, err = markdown.ParseFile(text.File{Name: d.Name, Text: src}); err != nil {
			return "", err
		}
		r.plans.stamped = doc
	}
	return text.Apply(src, draft.Finalize(doc, stamp.Approver, stamp.Date))
}

// Write puts all that is accepted into the files.
func Write() Action {
	return personal(func(s *Step) error {
		if err := Writable(s.review); err != nil {
			return err
		}
		return write(nil)(s)
	})
}

// Writable says why there is nothing to write, or nil.
func Writable(r *Review) error {
	switch {
	case r.Policy.Piped:
		return errors.New("this draft came through a pipe; it is printed when you approve it or send it back")
	case !r.Unwritten():
		return errors.New("there is nothing to write; accept a change first")
	}
	return nil
}

func write(stamp *Stamp) Action {
	return Sequence(func(s *Step) error { return prepare(s, stamp) }, func(s *Step) error {
		for _, d := range s.review.Documents {
			if d.Version == d.Saved || s.review.Policy.Piped {
				continue
			}
			if err := checkEncoding(d, d.Text); err != nil {
				return err
			}
			s.effects.Writes = append(s.effects.Writes, FileWrite{File: d.Name, Old: d.SavedText(), New: d.Text})
			markWritten(s, d)
		}
		return nil
	})
}

func markWritten(s *Step, d *Document) {
	s.emit(Event{Kind: Written, File: d.Name, Saved: d.Version})
	d.saved = Source{Hash: d.Version, Text: d.Text}
}

// prepare makes the outgoing texts the working texts.
func prepare(s *Step, stamp *Stamp) error {
	if err := land(s); err != nil || stamp == nil {
		return err
	}
	for _, d := range s.review.Documents {
		if d.Markdown == nil {
			continue
		}
		edits := draft.Finalize(d.Markdown, stamp.Approver, stamp.Date)
		if len(edits) == 0 {
			continue
		}
		if err := makeVersion(s, d, Event{Kind: Landed, Parts: []Part{{Author: track.Reviewer, Edits: edits}}}); err != nil {
			return err
		}
	}
	return nil
}

// adoptWrite recognises our own write, if redline was stopped before it could
// record it. An approval bears the date of that day, which may be over by now.
func adoptWrite(s *Step, o Opening) (ours bool, err error) {
	r := s.review
	disk := map[string]string{}
	for _, file := range o.Files {
		disk[file.Name] = file.Text
	}
	if !slices.ContainsFunc(r.Documents, func(d *Document) bool { return d.SavedText() != disk[d.Name] }) {
		return false, nil
	}
	stamps := []*Stamp{nil}
	for _, date := range []time.Time{s.at, lastActed(r).In(s.at.Location())} {
		stamps = append(stamps, StampOf(Actor{Name: o.Person}, date))
	}
	for _, stamp := range stamps {
		expected, err := r.Outgoing(stamp)
		if err != nil || !maps.Equal(expected, disk) {
			continue
		}
		if err := prepare(s, stamp); err != nil {
			return false, err
		}
		for _, d := range r.Documents {
			if d.Version != d.Saved {
				markWritten(s, d)
			}
		}
		return true, nil
	}
	return false, nil
}

// lastActed is when someone other than redline itself last did anything.
func lastActed(r *Review) time.Time {
	for _, e := range slices.Backward(r.events) {
		if e.Actor.Role != BySystem {
			return e.At
		}
	}
	return r.events[0].At
}

func checkEncoding(d *Document, updated string) error {
	return text.CheckEncoding(d.Name, d.SavedText(), updated)
}
