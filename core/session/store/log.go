package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// ErrDamaged means that a record is not as it was written. Nothing is changed
// or removed on that account.
var ErrDamaged = errors.New("is damaged")

// Log is a record as it stood when it was read.
type Log[E any] struct {
	Draft  string // the draft's real path, or its Name
	Events []E
	Torn   bool // an unfinished last line was left out
	folder
}

// Read gives a draft's record without locking or writing anything. A draft
// that has no record has no events.
func Read[E any](dir, draftPath string) (Log[E], error) {
	draft, at := locate(dir, draftPath)
	j, err := load[E](at)
	j.Draft = draft
	return j.log(at), err
}

// All gives every record that can be read, in the order of the drafts' paths.
// The error names each one that cannot.
func All[E any](dir string) ([]Log[E], error) {
	entries, err := os.ReadDir(reviews(dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, cannotRead(reviews(dir), err)
	}
	var logs []Log[E]
	var failures []error
	for _, e := range entries {
		if !e.IsDir() {
			continue
		}
		at := folder(filepath.Join(reviews(dir), e.Name()))
		j, err := load[E](at)
		if failures = append(failures, err); len(j.Events) > 0 {
			logs = append(logs, j.log(at))
		}
	}
	slices.SortFunc(logs, func(a, b Log[E]) int { return strings.Compare(a.Draft, b.Draft) })
	return logs, errors.Join(failures...)
}

// Checked is what Verify found to be sound.
type Checked struct {
	Events, Versions int
	Torn             bool // an unfinished last line was left out
}

// Verify checks a draft's journal and every version that it names. What it
// finds wrong matches ErrDamaged.
func Verify(dir, draftPath string) (Checked, error) {
	_, at := locate(dir, draftPath)
	j, err := load[json.RawMessage](at)
	failures := []error{err}
	slices.Sort(j.Versions)
	versions := slices.Compact(j.Versions)
	for _, hash := range versions {
		_, err := at.Version(hash)
		failures = append(failures, err)
	}
	return Checked{Events: len(j.Events), Versions: len(versions), Torn: j.tail != nil}, errors.Join(failures...)
}

func (j journal[E]) log(at folder) Log[E] {
	return Log[E]{Draft: j.Draft, Events: j.Events, Torn: j.tail != nil, folder: at}
}

// load gives all of a journal or, with an error, none of it.
func load[E any](at folder) (none journal[E], _ error) {
	// The head is read first: a redline that is writing only ever gets ahead of it.
	var head chain
	if data, err := os.ReadFile(at.head()); err == nil && json.Unmarshal(data, &head) != nil {
		return none, at.damaged(at.head(), errors.New("it cannot be read"))
	}
	data, err := os.ReadFile(at.journal())
	switch {
	case errors.Is(err, fs.ErrNotExist) && head.Lines == 0:
		return none, nil
	case errors.Is(err, fs.ErrNotExist):
		return none, at.damaged(at.journal(), errors.New("it is missing"))
	case err != nil:
		return none, cannotRead(at.journal(), err)
	}
	j, err := decode[E](data, head)
	if errors.Is(err, errNewer) {
		return none, fmt.Errorf("%s %w; upgrade redline, or give another --state-dir", at.journal(), err)
	} else if err != nil {
		return none, at.damaged(at.journal(), err)
	}
	return j, nil
}

func (f folder) damaged(path string, how error) error {
	return fmt.Errorf("%s %w: %w; restore it from a backup, or move %s away to start this review afresh", path, ErrDamaged, how, f)
}

func cannotRead(path string, err error) error {
	return fmt.Errorf("cannot read %s: %w; check it, or give another --state-dir", path, cause(err))
}
