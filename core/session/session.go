// Package session holds the use cases that the screen and the commands share,
// and does their I/O. It joins the rules of core/review to the files on disk,
// the verdicts and the record.
package session

import (
	"cmp"
	"errors"
	"os/user"
	"slices"
	"strings"
	"time"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/runner"
	"redline/core/session/store"
	"redline/core/sys/config"
)

// Session is one review in progress, with its files locked against other redlines.
type Session struct {
	Options
	Person   review.Actor
	Files    *Files
	Verdicts *Verdicts
	Notices  []string // what was found or resumed on opening

	runner *runner.Runner
	record *record
}

// Options is how a review is opened.
type Options struct {
	StateDir string
	Config   config.Config
	Piped    bool
	ReadOnly bool   // only to look, also while another redline has the draft
	Base     string // a file or a git revision to show the changes since
}

var bySystem = review.Actor{Role: review.BySystem}

// Review is the review as it stands. It never changes: each step makes another.
func (s *Session) Review() *review.Review { return s.runner.Review() }

// Do makes a step of the person's. When it returns, the step is in the record, or nothing has changed.
func (s *Session) Do(action review.Action) error { return s.runner.Do(s.Person, action) }

// DoAs is Do for another actor.
func (s *Session) DoAs(actor review.Actor, action review.Action) error {
	return s.runner.Do(actor, action)
}

// Stage makes a step of redline's own, which reaches the record only with the next Do.
func (s *Session) Stage(action review.Action) error { return s.runner.Stage(bySystem, action) }

// Try gives the review that a step of the person's would lead to. Nothing is recorded or written.
func (s *Session) Try(action review.Action) (*review.Review, error) {
	return s.runner.Try(s.Person, action)
}

// Text gives a text that the review has kept, by its hash.
func (s *Session) Text(hash string) (string, error) { return s.runner.Text(hash) }

// Unsent is where typed text waits until it is sent.
func (s *Session) Unsent() store.Unsent { return store.UnsentFor(s.StateDir, s.Files.key()) }

// Close lets go of the files.
func (s *Session) Close() error { return s.record.Close() }

// Refresh takes in what has changed on disk, and lists the files and verdicts that did.
func (s *Session) Refresh() (changed []string, err error) {
	if s.Review().Decided != nil {
		return nil, nil
	}
	files, changed, err := s.Files.reread()
	if err != nil {
		return nil, err
	}
	verdicts, changedVerdicts := s.Verdicts.reread()
	changed = append(changed, changedVerdicts...)
	oldFiles, oldVerdicts := *s.Files, *s.Verdicts
	*s.Files, *s.Verdicts = files, verdicts
	if len(changed) > 0 {
		err = s.Begin()
	}
	if err != nil {
		*s.Files, *s.Verdicts = oldFiles, oldVerdicts
		return nil, err
	}
	return changed, nil
}

// Decide ends the round, provided that the files and verdicts still hold what
// the person saw, even if the decision writes nothing.
func (s *Session) Decide(actor review.Actor, decision review.Decision) error {
	_, changed, err := s.Files.reread()
	if err != nil {
		return err
	}
	if _, verdicts := s.Verdicts.reread(); len(changed)+len(verdicts) > 0 {
		return store.ErrChanged
	}
	return s.DoAs(actor, review.Decide(decision))
}

// Diff is the exact change that writing would make to the files, with the person's approval if asked.
func (s *Session) Diff(approving bool) (string, error) {
	var stamp *review.Stamp
	if approving {
		stamp = review.StampOf(s.Person, time.Now())
	}
	r := s.Review()
	outgoing, err := r.Outgoing(stamp)
	if err != nil {
		return "", err
	}
	var patch strings.Builder
	for _, d := range r.Documents {
		patch.WriteString(text.Unified(d.Name, d.SavedText(), outgoing[d.Name]))
	}
	return patch.String(), nil
}

// Distrust marks whole inputs as untrusted, as the command line asks.
func (s *Session) Distrust(paths []string) error {
	for _, path := range paths {
		name := s.Files.nameOf(path)
		if !slices.Contains(s.Review().InputNames(), name) {
			return errors.New("--untrusted " + path + " is neither the draft nor one of its verdicts")
		}
		if slices.Contains(s.Review().UntrustedInputs, name) {
			continue
		}
		if err := s.Stage(review.Distrust(review.Subject{Input: name})); err != nil {
			return err
		}
	}
	return nil
}

func personOf(settings config.Config) review.Actor {
	actor := review.Actor{Role: review.ByPerson, Name: settings.Name, Tier: settings.Tier}
	if actor.Name == "" {
		account, _ := user.Current() // without one, the person has no name
		actor.Name = cmp.Or(account, new(user.User)).Username
	}
	return actor
}

// PolicyOf is the rules that some settings declare for a draft.
func PolicyOf(settings config.Config) review.Policy {
	weights := settings.Approval.Weights
	return review.Policy{
		Threshold: settings.Approval.Threshold, OverrideTiers: settings.Approval.OverrideTiers,
		Weights: map[finding.Severity]float64{finding.Blocking: weights.Blocking, finding.High: weights.High, finding.Minor: weights.Minor},
		Routes:  settings.Routes, CannotRevise: settings.CannotRevise, OnReject: settings.OnRejectAction,
		Skippable: settings.Gate.Skippable, SendBackConfidence: settings.Gate.SendBackConfidence, MaxRevisions: settings.Agent.MaxRevisions,
		InlineSuggestions: settings.Suggestions == "inline", LockOwnText: true, RaiseChanges: true,
	}
}
