package studio

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/store"
)

// Log is a draft's record, as it stood when it was read.
type Log = store.Log[*review.Event]

// RecordKey is the name that a text's record is kept under. Piped text has no
// path, so its content names it.
func RecordKey(file text.File, piped bool) string {
	if piped {
		return store.Name("piped " + store.Hash(file.Text))
	}
	return file.Name
}

// sealed is a record that is only read, and so needs no lock.
type sealed struct{ Log }

var errSealed = errors.New("the record is open for reading only")

func (sealed) Append(...*review.Event) error { return errSealed }
func (sealed) Keep(string) (string, error)   { return "", errSealed }
func (sealed) Close() error                  { return nil }

// LastDecision gives the review as it stood when it was last decided.
func LastDecision(log Log) (*review.Desk, error) {
	for n, e := range slices.Backward(log.Events) {
		if e.Kind == review.Decided {
			return review.Resume(review.Setup{Record: sealed{log}, Now: time.Now}, log.Events[:n+1])
		}
	}
	return nil, fmt.Errorf("no decision is recorded for %s", log.Draft)
}
