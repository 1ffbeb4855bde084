package session

import (
	"errors"
	"fmt"
	"slices"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/runner"
	"redline/core/session/store"
)

// Log is a review's record, as it stood when it was read.
type Log = store.Log[*review.Event]

// Records is the reviews in a state folder.
func Records(stateDir string) store.Store[*review.Event] {
	return store.Store[*review.Event]{Dir: stateDir, Upgrade: review.FromFormat1}
}

// RecordKey is the name that a text's record is found by. Piped text has no
// path, so its content names it.
func RecordKey(file text.File, piped bool) string {
	if piped {
		return store.Name("piped " + text.Hash(file.Text))
	}
	return file.Name
}

// record is a review's record for a runner. One that is only read has no lock, and takes nothing.
type record struct {
	log   Log
	open  *store.Record[*review.Event] // nil if it is only read
	root  string
	first review.File // by which the record is found until a round has begun
}

var errOnlyRead = errors.New("the record is open for reading only")

func openRecord(key, src string, opts Options) (*record, error) {
	records := Records(opts.StateDir)
	if opts.ReadOnly {
		log, err := records.Read(key, src)
		if err == nil && log.Interrupted() {
			err = fmt.Errorf("a write of %s and its other files was interrupted; open the review to complete it", key)
		}
		return &record{log: log}, err
	}
	open, err := records.Open(key, src)
	if err != nil {
		return nil, err
	}
	return &record{log: open.Log, open: open}, nil
}

func (r *record) Append(now *review.Review, events ...*review.Event) error {
	if r.open == nil {
		return errOnlyRead
	}
	place := store.Place{Root: r.root, Files: map[string]string{}}
	for _, d := range now.Documents {
		place.Files[d.Name] = d.Saved
	}
	if len(place.Files) == 0 {
		place.Files[r.first.Name] = r.first.Hash
	}
	return r.open.Append(place, events...)
}

func (r *record) Keep(hash, src string) error {
	if r.open == nil {
		return errOnlyRead
	}
	return r.open.Keep(hash, src)
}

func (r *record) Version(hash string) (string, error) {
	if r.open == nil {
		return r.log.Version(hash)
	}
	return r.open.Version(hash)
}

// Text makes a record the Texts of its review.
func (r *record) Text(hash string) (string, error) { return r.Version(hash) }

func (r *record) Close() error {
	if r.open == nil {
		return nil
	}
	return r.open.Close()
}

// LastDecision gives a review as it stood when it was last decided.
func LastDecision(log Log) (*runner.Runner, error) {
	for n, e := range slices.Backward(log.Events) {
		if e.Kind == review.Decided && !e.Shared {
			return runner.Resume(runner.Setup{Record: &record{log: log}}, log.Events[:n+1])
		}
	}
	return nil, errors.New("no decision is recorded")
}
