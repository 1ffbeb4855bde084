package review

import (
	"errors"
	"slices"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
)

// Rewrite makes a new version out of the preview as the person has edited it.
func Rewrite(edited string) Action { return personal(rewrite(edited, track.Person, "")) }

// Restore makes an earlier version the working text again.
func Restore(hash string) Action {
	return personal(func(d *Desk) error {
		if !slices.ContainsFunc(d.Versions, func(v Version) bool { return v.Hash == hash }) {
			return errors.New("that is no version of this draft")
		}
		earlier, err := d.Text(hash)
		if err != nil {
			return err
		}
		return rewrite(earlier, track.Person, "restored "+hash)(d)
	})
}

// Replace makes a new version that the person asked for but did not write.
func Replace(updated string, author track.Author) Action { return rewrite(updated, author, "") }

func rewrite(updated string, author track.Author, restored string) Action {
	return func(d *Desk) error {
		if err := d.land(); err != nil {
			return err
		}
		edits := text.Diff(d.Doc.Text, updated)
		if len(edits) == 0 {
			return errors.New("the text is unchanged")
		}
		e := Event{Kind: Landed, Note: restored, Parts: []Part{{Author: author, Edits: edits}}}
		if author == track.Person {
			e.Kind = Edited
		}
		return d.advance(e)
	}
}

// Land puts what is decided into the working text, without writing the file.
func Land() Action { return (*Desk).land }

func (d *Desk) land() error {
	parts := d.decidedParts()
	if len(parts) == 0 {
		return nil
	}
	return d.advance(Event{Kind: Landed, Parts: parts})
}

// advance makes a new version, and runs the checks again.
func (d *Desk) advance(e Event) error {
	if err := d.makeVersion(e); err != nil {
		return err
	}
	return d.reconcile(false)
}

// makeVersion applies an event's parts, and locks what the person wrote in them.
func (d *Desk) makeVersion(e Event) error {
	edits, err := mergeParts(e.Parts)
	if err != nil {
		return err
	}
	updated, err := text.Apply(d.Doc.Text, edits)
	if err != nil {
		return err
	}
	if len(updated) > text.MaxFileSize {
		return errors.New("the text would be over the limit of 16 MB a file")
	}
	doc, err := markdown.Parse(updated)
	if err != nil {
		return err
	}
	if e.Version = d.hold(updated); e.LineEnd == "" {
		e.Revisit = d.unsettled(e.Parts)
		e.Tainted, e.Marks = d.traceUntrusted(doc)
	}
	d.emit(e)
	d.load(e.Version, doc)
	if locks := d.ownWords(e.Parts, edits); len(locks) > 0 && !e.restores() && !d.Code {
		d.note(Event{Kind: Locked, Locks: locks})
	}
	return nil
}
