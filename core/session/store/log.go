package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

// ErrDamaged means that a record is not as it was written. Nothing is changed
// or removed on that account.
var ErrDamaged = errors.New("is damaged")

// Store is the records in a state folder, whose events are of one type.
type Store[E any] struct {
	Dir string
	// Upgrade restates the events of a format-1 journal, whose draft had this path.
	Upgrade func(draft string, events []json.RawMessage) ([]E, error)
}

// Log is a record as it stood when it was read.
type Log[E any] struct {
	ID     string
	Place  Place // of a format-1 record, only the root
	Events []E
	Torn   bool // an unfinished last line was left out

	MovedFrom string   // where the review last saw the file that it was found by, if that was elsewhere
	Copies    []string // if there are no events: other files with the same text, which have a review
	folder
}

// Read gives the record of a file without locking or writing anything. One that
// has no record has no events. The file's text, if it is given, finds a review that it had elsewhere.
func (s Store[E]) Read(draftPath, src string) (Log[E], error) {
	at, from, copies := find(s.Dir, trueName(draftPath), src)
	log, _, err := s.load(at)
	log.MovedFrom, log.Copies = from, copies
	return log, err
}

// load reads a record of either format. For "" it gives an empty one.
func (s Store[E]) load(at folder) (Log[E], journal[E], error) {
	if at == "" {
		return Log[E]{}, journal[E]{}, nil
	}
	if !at.isFormat1() {
		j, err := load[E](at)
		return Log[E]{ID: j.ID, Place: at.readPlace().Place, Events: j.Events, Torn: j.tail != nil, folder: at}, j, err
	}
	old, err := load[json.RawMessage](at)
	log := Log[E]{Place: Place{Root: filepath.Dir(old.Draft)}, Torn: old.tail != nil, folder: at}
	if isName(old.Draft) {
		log.Place.Root = old.Draft
	}
	if err != nil {
		return log, journal[E]{}, err
	}
	if log.Events, err = s.Upgrade(old.Draft, old.Events); err != nil {
		return Log[E]{}, journal[E]{}, at.damaged(at.journal(), err)
	}
	return log, journal[E]{entry: entry[E]{Events: log.Events, Versions: old.Versions}}, nil
}

// All gives every record that can be read. The error names each one that cannot.
func (s Store[E]) All() ([]Log[E], error) {
	entries, err := os.ReadDir(reviews(s.Dir))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, cannotRead(reviews(s.Dir), err)
	}
	var logs []Log[E]
	var failures []error
	for _, e := range entries {
		at := folder(filepath.Join(reviews(s.Dir), e.Name()))
		if !e.IsDir() || at.isFormat1() && isMigrated(s.Dir, at) {
			continue
		}
		log, _, err := s.load(at)
		failures = append(failures, err)
		if len(log.Events) > 0 && log.Place.Root != "" {
			logs = append(logs, log)
		}
	}
	return logs, errors.Join(failures...)
}

// Checked is what Verify found to be sound.
type Checked struct {
	Events, Versions int
	Torn             bool // an unfinished last line was left out
}

// Verify checks a draft's journal and every version that it names. What it
// finds wrong matches ErrDamaged.
func Verify(dir, draftPath, src string) (Checked, error) {
	at, _, _ := find(dir, trueName(draftPath), src)
	if at == "" {
		return Checked{}, nil
	}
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
