package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// private is the mode of every file in the state folder.
const private fs.FileMode = 0o600

// Record is a draft's record, open for writing by one goroutine at a time.
type Record[E any] struct {
	folder
	draft  string
	opened lock // on the draft, from Open
	inUse  lock // in the record, from the first Append: it binds a redline with another temporary folder too

	end      chain
	size     int64    // of the journal's whole lines
	tail     []byte   // what follows them, to be set aside
	kept     []string // versions that no line names yet
	appended bool
	closed   bool
}

// Open locks a draft and gives the events recorded for it. The draft need not
// exist, and may be a Name. Nothing is written until the first Append or Keep.
func Open[E any](dir, draftPath string) (*Record[E], []E, error) {
	draft, at := locate(dir, draftPath)
	opened, err := lockDraft(draft, at)
	if err != nil {
		return nil, nil, err
	}
	j, err := load[E](at)
	if err != nil {
		opened.release()
		return nil, nil, err
	}
	return &Record[E]{folder: at, draft: draft, opened: opened, end: j.end, size: int64(j.sound), tail: j.tail}, j.Events, nil
}

// Keep stores a version of a text for good, and gives its Hash. Keep a text
// before appending the event that names it.
func (r *Record[E]) Keep(text string) (string, error) {
	hash, err := r.keep(text)
	if err == nil {
		r.kept = append(r.kept, hash)
	}
	return hash, err
}

// Append adds events, all or none, and returns once they are on disk. After a
// failure it may be called again.
func (r *Record[E]) Append(events ...E) error {
	if len(events) == 0 {
		return nil
	}
	if err := r.prepare(); err != nil {
		return err
	}
	line, end, err := encodeEntry(r.end, entry[E]{Events: events, Versions: r.kept})
	if err == nil {
		err = r.extend(line)
	}
	if err != nil {
		return r.cannotSave(err)
	}
	r.end, r.kept, r.appended = end, nil, true
	r.size += int64(len(line))
	return nil
}

// prepare makes sure that there is a journal, and that it is ours.
func (r *Record[E]) prepare() (err error) {
	if r.closed {
		return r.cannotSave(fs.ErrClosed)
	}
	if r.appended {
		return nil
	}
	if err := makeDir(string(r.folder)); err != nil {
		return r.cannotSave(err)
	}
	if r.inUse.file == nil {
		if r.inUse, err = take(r.lock(), r.draft); err != nil {
			return err
		}
	}
	if _, err := os.Stat(r.journal()); r.size == 0 && err != nil {
		line, end := encodeHeader(r.draft)
		if err := (replacement{path: r.journal(), data: line, mode: private}).land(); err != nil {
			return r.cannotSave(err)
		}
		r.end, r.size = end, int64(len(line))
	}
	return nil
}

var errOvertaken = errors.New("something else changed or removed it meanwhile")

// extend opens the journal anew each time. A handle kept open would go on
// writing, unseen, to a journal that had been removed or replaced.
func (r *Record[E]) extend(line []byte) error {
	file, err := os.OpenFile(r.journal(), os.O_WRONLY, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return errOvertaken
	} else if err != nil {
		return err
	}
	defer file.Close()
	if info, err := file.Stat(); err != nil || info.Size() != r.size+int64(len(r.tail)) {
		return errOvertaken
	}
	if r.tail != nil {
		if err := r.setAside(file); err != nil {
			return err
		}
	}
	if _, err = file.WriteAt(line, r.size); err == nil {
		err = file.Sync()
	}
	if err != nil {
		_ = file.Truncate(r.size) // failing that, the next Open finds a torn line
	}
	return err
}

// setAside moves a torn last line to a file of its own.
func (r *Record[E]) setAside(journal *os.File) error {
	side := replacement{path: r.torn(string(r.tail)), data: r.tail, mode: private}
	err := side.land()
	if err == nil {
		err = journal.Truncate(r.size)
	}
	if err == nil {
		r.tail = nil
	}
	return err
}

// Close notes how far the journal reaches, so that a cut-off end can be told
// later, and lets go of the draft. No event depends on it.
func (r *Record[E]) Close() error {
	defer r.opened.release()
	defer r.inUse.release()
	note := r.appended && !r.closed
	r.closed = true
	if _, err := os.Stat(r.journal()); note && err == nil {
		head, _ := marshal(r.end) // a number and a string always encode
		if err := (replacement{path: r.head(), data: append(head, '\n'), mode: private}).land(); err != nil {
			return r.cannotSave(err)
		}
	}
	return nil
}

func (f folder) cannotSave(err error) error {
	next := remedy(err, "check that folder, or give another --state-dir")
	if errors.Is(err, errOvertaken) {
		next = "quit and open the draft again"
	}
	return fmt.Errorf("cannot save to the record in %s: %w; %s", f, cause(err), next)
}
