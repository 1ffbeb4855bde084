package review

import (
	"errors"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
)

// Rewrite makes a new version of a file out of its preview as the person has edited it.
func Rewrite(file, edited string) Action { return personal(rewrite(file, edited, track.Person, "")) }

// Restore makes an earlier version of a file its working text again.
func Restore(file string, earlier Source) Action {
	return personal(func(s *Step) error {
		if !slices.ContainsFunc(s.review.Versions, func(v Version) bool { return v.File == file && v.Hash == earlier.Hash }) {
			return errors.New("that is no version of this draft")
		}
		return rewrite(file, earlier.Text, track.Person, "restored "+earlier.Hash)(s)
	})
}

// Replace makes a new version that the person asked for but did not write.
func Replace(file, updated string, author track.Author) Action {
	return whileOpen(rewrite(file, updated, author, ""))
}

func rewrite(file, updated string, author track.Author, restored string) Action {
	return func(s *Step) error {
		d, err := s.document(file)
		if err != nil {
			return err
		}
		if err := land(s); err != nil {
			return err
		}
		edits := text.Diff(d.Text, updated)
		if len(edits) == 0 {
			return errors.New("the text is unchanged")
		}
		e := Event{Kind: Landed, Note: restored, Parts: []Part{{Author: author, Edits: edits}}}
		if author == track.Person {
			e.Kind = Edited
		}
		return makeVersion(s, d, e)
	}
}

// Land puts what is decided into the working texts, without writing any file.
func Land() Action { return whileOpen(land) }

func land(s *Step) error {
	s.items() // insertions at one offset land in the findings' order
	parts := decidedParts(s.review)
	for _, d := range s.review.Documents {
		if len(parts[d.Name]) == 0 {
			continue
		}
		if err := makeVersion(s, d, Event{Kind: Landed, Parts: parts[d.Name]}); err != nil {
			return err
		}
	}
	return nil
}

// makeVersion applies an event's parts to a file, and locks what the person wrote
// in them. The new text may be among some that are known already.
func makeVersion(s *Step, d *Document, e Event, known ...Source) error {
	edits, err := mergeParts(e.Parts)
	if err != nil {
		return err
	}
	updated, err := text.Apply(d.Text, edits)
	if err != nil {
		return err
	}
	if len(updated) > text.MaxFileSize {
		return errors.New("the text would be over the limit of 16 MB a file")
	}
	if !slices.ContainsFunc(known, func(k Source) bool { return k.Text == updated }) {
		source := NewSource(updated)
		if doc := s.review.plans.stamped; doc != nil && doc.Text == updated {
			source.Markdown = doc
		}
		known = append(known, source)
	}
	e.File, e.Version = d.Name, s.keep(known[len(known)-1])
	if e.LineEnd == "" {
		e.Revisit, e.Changed = drifts(s.review, d, e.Parts)
		e.Tainted, e.Marks = traceUntrusted(d, updated)
	}
	s.emit(e)
	if err := s.load(d, known...); err != nil {
		return err
	}
	s.effects.Reread = true
	if s.review.Policy.LockOwnText && !e.restores() {
		if locks := ownWords(s.review, d, e.Parts, edits); len(locks) > 0 {
			s.note(Event{Kind: Locked, File: d.Name, Locks: locks})
		}
	}
	return nil
}
