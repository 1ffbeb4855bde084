package session

import (
	"cmp"
	"crypto/rand"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/input"
	"redline/core/session/runner"
	"redline/core/session/store"
)

// Open begins or resumes the review of a draft and the files that go with it.
// Given no verdict, it takes those of the review that is under way, or else
// those that lie beside the draft.
func Open(in input.Input, opts Options) (*Session, error) {
	if opts.Piped && len(in.Files) > 1 {
		return nil, errors.New("a draft from standard input cannot be reviewed with other files; give its path")
	}
	s := newSession(opts)
	err := s.resume(in, runner.Setup{Policy: PolicyOf(opts.Config), Read: s.Verdicts.read})
	if err != nil {
		return s.unlessFailed(err)
	}
	exported, unread := besideFiles(s)
	others, err := ownReviews(s, s.Review())
	if err = cmp.Or(unread, err); err == nil {
		err = s.beginWith(append(exported, others...), func() error { return s.beginDraft(in) })
	}
	return s.unlessFailed(err)
}

// OpenRecord gives a session on a draft's record as it stands. It begins no round, so it can only keep agents' turns.
func OpenRecord(in input.Input, opts Options) (*Session, error) {
	s := newSession(opts)
	err := s.resume(in, runner.Setup{})
	if err == nil {
		err = s.gatherFiles()
	}
	return s.unlessFailed(err)
}

// Source is a file of source code to review.
type Source struct {
	text.File
	Language string
	Absent   bool // there is no file yet, and writing creates it
	// Read gives the findings on the file's working text.
	Read func(*review.Document) (review.Reading, error)
	// BeforeWrite, if set, prepares the file's folder.
	BeforeWrite func() error
}

// OpenSource begins or resumes the work on a file of source code, which has no verdict and is never decided.
func OpenSource(source Source, opts Options) (*Session, error) {
	s := newSession(opts)
	setup := runner.Setup{Read: func(r *review.Review) (review.Reading, error) { return source.Read(r.Documents[0]) }}
	setup.Write = func(writes []review.FileWrite) error {
		if source.BeforeWrite != nil {
			if err := source.BeforeWrite(); err != nil {
				return err
			}
		}
		return s.Files.write(s.record, writes)
	}
	err := s.resume(input.Input{Files: []text.File{source.File}}, setup)
	if err == nil {
		s.Files.list[0].Language, s.Files.list[0].absent = source.Language, source.Absent
		err = s.beginWith(nil, s.Begin)
	}
	return s.unlessFailed(err)
}

func newSession(opts Options) *Session {
	files := &Files{piped: opts.Piped}
	return &Session{Options: opts, Person: personOf(opts.Config), Files: files, Verdicts: &Verdicts{files: files}}
}

func (s *Session) unlessFailed(err error) (*Session, error) {
	switch {
	case err == nil:
		return s, nil
	case s.record != nil:
		return nil, errors.Join(err, s.Close())
	}
	return nil, err
}

// resume locks the files, finds their record, and folds it.
func (s *Session) resume(in input.Input, setup runner.Setup) (err error) {
	first := in.Files[0]
	s.record, err = openRecord(RecordKey(first, s.Piped), first.Text, s.Options)
	if err != nil {
		return err
	}
	s.Files.root = rootOf(s.record.log, first.Name, s.Piped)
	s.record.root = s.Files.root
	if s.Piped {
		s.record.root = RecordKey(first, true)
	}
	s.Files.take(in)
	s.record.first = s.Files.list[0].File
	setup.Record, setup.Now, setup.Policy.Piped = s.record, time.Now, s.Piped
	if setup.Write == nil {
		setup.Write = func(writes []review.FileWrite) error { return s.Files.write(s.record, writes) }
	}
	if s.record.open != nil && s.record.open.Recovered {
		s.Notices = append(s.Notices, "The last write was interrupted, and is now complete.")
		if *s.Files, _, err = s.Files.reread(); err != nil {
			return err
		}
	}
	var atHand []review.Source
	for _, file := range s.Files.list {
		atHand = append(atHand, file.Source)
	}
	s.runner, err = runner.Resume(setup, s.record.log.Events, atHand...)
	return err
}

// gatherFiles brings the review's other files along, and locks them.
func (s *Session) gatherFiles() error {
	if err := follow(s); err != nil {
		return err
	}
	return s.claimFiles()
}

// take adds the files of some input, less those that are there already.
func (f *Files) take(in input.Input) {
	for n, file := range in.Files {
		name := f.nameOf(file.Name)
		switch {
		case f.index(name) >= 0:
		case in.Docs == nil:
			f.list = append(f.list, newDiskFile(name, file, nil))
		default:
			f.list = append(f.list, newDiskFile(name, file, in.Docs[n]))
		}
	}
}

func (s *Session) claimFiles() error {
	for _, file := range s.Files.list[1:] {
		if s.record.open == nil {
			break
		}
		if err := s.record.open.Claim(file.onDisk.Name); err != nil {
			return err
		}
	}
	return nil
}

func (s *Session) beginDraft(in input.Input) error {
	notices, err := s.Verdicts.choose(in.Verdicts, s.Review(), s.Text)
	if err != nil {
		return err
	}
	if s.ReadOnly && s.isAsDecided() {
		return nil // beginning would reopen it, and lose sight of the decision
	}
	s.Notices = slices.Concat(s.Notices, notices, standing(s), s.Verdicts.outdated(s.Review()))
	if err := s.Begin(); err != nil || s.Base == "" {
		return err
	}
	return s.compareWith(s.Base)
}

// Begin opens the round on the files and verdicts as they were last read, or reads the findings again.
func (s *Session) Begin() error {
	o := review.Opening{RoundID: "rev_" + strings.ToLower(rand.Text()[:12]), Person: s.Person.Name}
	var err error
	if o.Inputs, o.Verdicts, err = s.Verdicts.inputs(); err != nil {
		return err
	}
	o.Files = s.Files.opening()
	return s.runner.Begin(o)
}

// Add takes more files into the review.
func (s *Session) Add(paths ...string) error {
	in, err := input.Load(nil, paths)
	if err != nil {
		return err
	}
	before := *s.Files
	s.Files.list = slices.Clone(before.list)
	s.Files.take(in)
	others, err := ownReviews(s, s.Review())
	if len(s.Files.list) > input.MaxFiles {
		err = input.ErrTooManyFiles
	}
	if err == nil {
		err = s.beginWith(others, s.Begin)
	}
	if err != nil {
		*s.Files = before
	}
	return err
}

// isAsDecided reports whether the last decision left these very texts, on these verdicts.
func (s *Session) isAsDecided() bool {
	r := s.Review()
	same := func(given Verdict, kept review.Input) bool { return given.Hash == kept.Hash }
	return r.Decided != nil && !s.Files.changedSince(r) && slices.EqualFunc(s.Verdicts.List, r.Inputs.Verdicts, same)
}

func (f *Files) changedSince(r *review.Review) bool {
	return slices.ContainsFunc(f.list, func(file diskFile) bool {
		d := r.Document(file.Name)
		return d == nil || d.Saved != file.Hash
	})
}

// standing says how the record stood before this opening.
func standing(s *Session) []string {
	r := s.Review()
	changed := s.Files.changedSince(r)
	switch {
	case r.ID == "", r.Decided == nil && len(s.runner.Recorded()) == 0:
		return nil
	case r.Decided == nil && changed:
		return []string{"Resumed. The file has changed since, and your decisions are carried onto it."}
	case r.Decided == nil:
		return []string{"Resumed, with your decisions so far."}
	case r.Decided.Decision.Outcome == review.SendBack && changed:
		return []string{"A new round: what changed since you sent it back is marked."}
	case r.Decided.Decision.Outcome == review.Reject && changed:
		return []string{"A new round: what changed since you rejected it is marked."}
	case changed:
		return nil
	}
	return []string{fmt.Sprintf("This text was %s on %s.", r.Decided.Decision.Outcome.Words(), r.Decided.At.Local().Format(time.DateOnly))}
}

// rootOf is the folder that a review's names start from, now that its first file is at some path.
func rootOf(log Log, path string, piped bool) string {
	here := filepath.Dir(store.RealPath(path))
	switch {
	case piped:
		return store.RealPath(".")
	case len(log.Events) == 0:
		return here
	case log.MovedFrom == "":
		return log.Place.Root
	}
	for name := range log.Place.Files {
		if text.IsFile(log.Place.Path(name)) {
			return log.Place.Root // only this file has moved
		}
	}
	back, _ := filepath.Rel(filepath.Dir(log.MovedFrom), log.Place.Root) // both are absolute
	return filepath.Join(here, back)
}
