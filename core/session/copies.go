package session

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/input"
)

// Copies lists the other files with this text that have a review, while this one has none.
func (s *Session) Copies() []string {
	if slices.ContainsFunc(s.Review().Events(), func(e *review.Event) bool { return e.Actor.Role != review.BySystem }) {
		return nil
	}
	return s.record.log.Copies
}

// ContinueFrom starts this review as a copy of that of another file with this text. The other stays as it is.
func (s *Session) ContinueFrom(path string) (notices []string, err error) {
	if !slices.Contains(s.Copies(), path) {
		return nil, errors.New("this review is under way, and cannot start again from another")
	}
	log, err := Records(s.StateDir).Read(path, "")
	if err != nil {
		return nil, err
	}
	a, err := arrivalOf(log, path, s.Files.First().Name)
	if err != nil {
		return nil, err
	}
	var given input.Input
	for _, v := range s.Verdicts.List {
		if v.Path != "" {
			v.Name = v.Path
		}
		given.Verdicts = append(given.Verdicts, v.Verdict)
	}
	s.Notices, s.Verdicts.List = nil, nil
	err = s.beginWith([]arrival{a}, func() error { return s.beginDraft(given) })
	return s.Notices, err
}

// arrivalOf gives the record of one file on this machine, as if it had been exported and laid beside another.
func arrivalOf(log Log, path, beside string) (arrival, error) {
	p, err := parcelOf(log.Place.Root, path, log.Events, &record{log: log})
	for _, e := range p.Events {
		e.Shared = true
	}
	p.Digest = text.Hash(fmt.Sprint(log.Place.Files, len(log.Events)))
	return arrivalAt(p, "the review of "+filepath.Base(filepath.Dir(path))+"/"+filepath.Base(path), beside), err
}

// ownReviews gives the unfinished reviews of the files that are new to this one, so that nothing open in them is forgotten.
func ownReviews(s *Session, known *review.Review) (found []arrival, err error) {
	for _, file := range s.Files.list[1:] {
		if known.Document(file.Name) != nil {
			continue
		}
		log, err := Records(s.StateDir).Read(file.onDisk.Name, "")
		if err != nil {
			return nil, err
		}
		if own := review.Fold(log.Events, review.Policy{}); own.ID == "" || own.IsApproved() {
			continue
		}
		a, err := arrivalOf(log, file.onDisk.Name, file.onDisk.Name)
		if err != nil {
			return nil, err
		}
		a.apart = true
		found = append(found, a)
	}
	return found, nil
}
