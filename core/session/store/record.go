package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
)

// private is the mode of every file in the state folder.
const private fs.FileMode = 0o600

// Record is a review's record, open for writing by one goroutine at a time.
type Record[E any] struct {
	Log[E] // as it was opened
	// Recovered says that an interrupted write was completed, so files read before the opening are out of date.
	Recovered bool

	dir, draft string
	opened     map[string]lock // on each of the files
	inUse      lock            // in the record, from the first Append: it binds a redline with another temporary folder too
	old        folder          // a format-1 record, until it is migrated
	noted      Place

	end      chain
	size     int64    // of the journal's whole lines
	tail     []byte   // what follows them, to be set aside
	kept     []string // versions that no line names yet
	appended bool
	closed   bool
}

// Open locks a file and gives its record, found as by Read. The file need not
// exist, and may be a Name. Nothing is written until the first Append or Keep,
// except to complete a write of several files that was interrupted.
func (s Store[E]) Open(draftPath, src string) (_ *Record[E], err error) {
	r := &Record[E]{dir: s.Dir, draft: trueName(draftPath), opened: map[string]lock{}}
	if err := r.Claim(draftPath); err != nil {
		return nil, err
	}
	at, from, copies := find(s.Dir, r.draft, src)
	var j journal[E]
	r.Log, j, err = s.load(at)
	if err == nil && at != "" {
		r.Recovered, err = r.completeWrite()
	}
	if err != nil {
		return nil, errors.Join(err, r.Close())
	}
	r.MovedFrom, r.Copies, r.noted = from, copies, r.Place
	r.end, r.size, r.tail = j.end, int64(j.sound), j.tail
	if at == "" || at.isFormat1() {
		r.ID, r.old, r.kept = strings.ToLower(rand.Text()), at, j.Versions
		r.folder = folder(filepath.Join(reviews(s.Dir), r.ID))
	}
	return r, nil
}

// Claim locks more of the review's files.
func (r *Record[E]) Claim(paths ...string) error {
	for _, path := range paths {
		draft := trueName(path)
		if _, ours := r.opened[draft]; ours {
			continue
		}
		held, err := lockDraft(r.dir, draft)
		if err != nil {
			return err
		}
		r.opened[draft] = held
	}
	return nil
}

// Version gives the text that was kept under a hash, and checks it.
func (r *Record[E]) Version(hash string) (string, error) {
	if r.old != "" && isGone(r.VersionPath(hash)) {
		return r.old.Version(hash)
	}
	return r.folder.Version(hash)
}

// Keep stores a version of a text for good, under its text.Hash. Keep a text
// before appending the event that names it.
func (r *Record[E]) Keep(hash, src string) error {
	err := r.keep(hash, src)
	if err == nil {
		r.kept = append(r.kept, hash)
	}
	return err
}

// Append adds events, all or none, and returns once they are on disk. After a
// failure it may be called again. place is where the files lie after them.
func (r *Record[E]) Append(place Place, events ...E) error {
	if len(events) == 0 {
		return nil
	}
	if err := r.prepare(); err != nil {
		return err
	}
	if place.Root != r.noted.Root || !maps.Equal(place.Files, r.noted.Files) || r.old != "" {
		if err := notePlace(r.dir, r.folder, place); err != nil {
			return r.cannotSave(err)
		}
		r.noted, r.old = place, ""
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
	if r.size > 0 {
		return nil
	}
	// Only this keeps two redlines that cannot see each other's locks from starting a record each.
	if other := locate(r.dir, r.draft); other != "" && other != r.old && other != r.folder {
		return r.cannotSave(errOvertaken)
	}
	if err := r.start(); err != nil {
		return r.cannotSave(err)
	}
	return nil
}

// start writes a new journal. That of a format-1 record begins with all of its
// events and versions, and leaves the old files as they are.
func (r *Record[E]) start() error {
	h := header{ID: r.ID}
	if r.old == "" {
		return r.begin(encodeHeader(h))
	}
	h.From = filepath.Base(string(r.old))
	for _, hash := range r.kept {
		src, err := r.Version(hash)
		if err == nil {
			err = r.keep(hash, src)
		}
		if err != nil {
			return err
		}
	}
	first, end := encodeHeader(h)
	line, end, err := encodeEntry(end, entry[E]{Events: r.Events})
	if err == nil {
		err = mark(r.dir, byFormat1, h.From, r.ID)
	}
	if err != nil {
		return err
	}
	return r.begin(append(first, line...), end)
}

func (r *Record[E]) begin(lines []byte, end chain) error {
	err := replacement{path: r.journal(), data: lines, mode: private}.land()
	if err == nil {
		r.end, r.size = end, int64(len(lines))
	}
	return err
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
	if size, err := file.Seek(0, io.SeekEnd); err != nil || size != r.size+int64(len(r.tail)) {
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
	for _, held := range r.opened {
		defer held.release()
	}
	clear(r.opened)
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
