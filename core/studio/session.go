// Package studio holds what the screen and the commands both do. It
// joins a review's rules to the draft on disk and to the record.
package studio

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os/user"
	"path/filepath"
	"strings"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/store"
	"redline/core/sys/config"
	"redline/core/verdict"
)

// Session is one text under review, locked against other redlines.
type Session struct {
	*review.Desk
	File     text.File // as it was last read or written
	Piped    bool
	Config   config.Config
	StateDir string
	Verdicts []verdict.Verdict
	Notices  []string // what was found or resumed on opening
	Warnings []string // what was unclear in the verdicts
	Call     *Call    // the question that is out with an agent, if any
	// Cautions, if set, gives what a person should know before writing.
	Cautions func() []string

	record record
	absent bool
}

type record interface {
	review.Record
	io.Closer
}

// Options is how a text is opened for review.
type Options struct {
	StateDir string
	Config   config.Config
	Piped    bool
	ReadOnly bool   // only to look, also while another redline has the draft
	Base     string // a file or a git revision to show the changes since
}

// Subject is a text to open a session on, and how its findings are found.
type Subject struct {
	File   text.File
	Absent bool // there is no file yet, and writing creates it
	Find   func(*markdown.Doc) ([]finding.Finding, error)
}

// Open locks a text and resumes its record. Stage review.Begin next.
func Open(subject Subject, opts Options) (*Session, error) {
	settings := opts.Config
	s := &Session{File: subject.File, Piped: opts.Piped, Config: settings, StateDir: opts.StateDir, absent: subject.Absent}
	setup := review.Setup{
		Person: person(settings), Now: time.Now, Find: subject.Find,
		Policy: review.Policy{Shared: settings.Shared, Limits: settings.Agent.Limits},
	}
	if !opts.Piped {
		setup.Save = s.save
	}
	record, events, err := openRecord(RecordKey(subject.File, opts.Piped), opts)
	if err != nil {
		return nil, err
	}
	s.record, setup.Record = record, record
	if s.Desk, err = review.Resume(setup, events); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func openRecord(key string, opts Options) (record, []*review.Event, error) {
	if opts.ReadOnly {
		log, err := store.Read[*review.Event](opts.StateDir, key)
		return sealed{log}, log.Events, err
	}
	return store.Open[*review.Event](opts.StateDir, key)
}

// Close lets go of the text.
func (s *Session) Close() error { return s.record.Close() }

func person(settings config.Config) review.Actor {
	actor := review.Actor{Role: review.ByPerson, Name: settings.Name, Tier: settings.Tier}
	if account, err := user.Current(); actor.Name == "" && err == nil {
		actor.Name = account.Username
	}
	return actor
}

func (s *Session) save(old, updated string) error {
	if _, readOnly := s.record.(sealed); readOnly {
		return errSealed
	}
	if now, err := text.ReadFile(s.File.Name); err == nil && now.Text == old {
		s.File.Encoding = now.Encoding // the same text saved another way is no change
	}
	was := &text.File{Name: s.File.Name, Text: old, Encoding: s.File.Encoding}
	if s.absent {
		was = nil
	}
	if err := store.Write(s.File.Name, was, updated); err != nil {
		return err
	}
	s.File.Text, s.absent = updated, false
	return nil
}

// Refresh takes in a change that was made to the file from elsewhere.
func (s *Session) Refresh() (changed bool, err error) {
	file, changed, err := s.reread()
	if err != nil || s.Decided != nil {
		return false, err
	}
	if changed {
		err = s.Follow(file.Text)
	}
	if err == nil {
		s.File = file
	}
	return changed, err
}

func (s *Session) reread() (file text.File, changed bool, err error) {
	if s.Piped {
		return s.File, false, nil
	}
	file, err = text.ReadFile(s.File.Name)
	switch gone := errors.Is(err, fs.ErrNotExist); {
	case gone && s.absent:
		return s.File, false, nil
	case gone:
		return file, false, fmt.Errorf("%s was moved or deleted; your decisions are kept, so put it back to go on", s.File.Name)
	case err != nil:
		return file, false, err
	case file.Text == "" && s.File.Text != "":
		return file, false, fmt.Errorf("%s is empty now; your decisions are kept, so put its text back to go on", s.File.Name)
	}
	s.absent = false
	return file, store.Hash(file.Text) != s.Saved, nil
}

// Decide is review.Decide for a file that must still hold what the person saw,
// even if the decision writes nothing.
func (s *Session) Decide(decision review.Decision) review.Action {
	return func(d *review.Desk) error {
		if _, changed, err := s.reread(); err != nil {
			return err
		} else if changed {
			return store.ErrChanged
		}
		return review.Decide(decision)(d)
	}
}

// Diff is the exact change that writing would make to the file.
func (s *Session) Diff(finalize bool) (string, error) {
	outgoing, err := s.Outgoing(finalize)
	if err != nil {
		return "", err
	}
	return text.Unified(filepath.Base(s.File.Name), s.File.Text, outgoing), nil
}

// Attachment checks the path of a file to attach to a directive, and makes it absolute.
func Attachment(path string) (string, error) {
	path = strings.TrimSpace(path)
	if !text.IsFile(path) {
		return "", fmt.Errorf("there is no file at %q", path)
	}
	return filepath.Abs(path)
}
