package store

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"

	"redline/core/doc/text"
)

// Change is a file's new text. Old is what it must still hold, or nil to create it.
type Change struct {
	Path string
	Old  *text.File
	New  string
}

// plannedWrite is a file of a write that is under way, by the hashes of its two texts.
type plannedWrite struct {
	Path string `json:"path"`
	Old  string `json:"old"`
	New  string `json:"new"`
}

// WriteAll replaces several files together. If one fails, the others are put
// back. If redline is killed half way, the next Open completes the write.
func (r *Record[E]) WriteAll(changes ...Change) error {
	if len(changes) == 1 {
		return Write(changes[0].Path, changes[0].Old, changes[0].New)
	}
	if err := r.announce(changes); err != nil {
		return err
	}
	for n, c := range changes {
		if err := Write(c.Path, c.Old, c.New); err != nil {
			return errors.Join(err, r.putBack(changes[:n]))
		}
	}
	return r.endWrite()
}

// announce checks every file, and notes the write in the record.
func (r *Record[E]) announce(changes []Change) error {
	var plan []plannedWrite
	for _, c := range changes {
		info, err := os.Stat(c.Path)
		if err == nil {
			err = writable(c.Path, info)
		}
		if err := errors.Join(holds(c.Path, c.Old), err); err != nil {
			return cannotWrite(c.Path, err)
		}
		hash := text.Hash(c.New)
		if err := r.keep(hash, c.New); err != nil {
			return err
		}
		plan = append(plan, plannedWrite{Path: RealPath(c.Path), Old: text.Hash(c.Old.Text), New: hash})
	}
	data, err := marshal(plan)
	if err == nil {
		err = replacement{path: r.writing(), data: data, mode: private}.land()
	}
	if err != nil {
		return r.cannotSave(err)
	}
	return nil
}

// putBack undoes the part of a write that was made. If that fails too, the note
// of the write stays, so that the next Open completes it.
func (r *Record[E]) putBack(made []Change) error {
	for _, c := range made {
		if err := Write(c.Path, &text.File{Text: c.New, Encoding: c.Old.Encoding}, c.Old.Text); err != nil {
			return err
		}
	}
	return r.endWrite()
}

func (r *Record[E]) endWrite() error {
	if err := os.Remove(r.writing()); err != nil {
		return r.cannotSave(err)
	}
	syncDir(string(r.folder))
	return nil
}

// completeWrite finishes a write that was interrupted after its first file. It
// leaves alone a file that someone has changed since.
func (r *Record[E]) completeWrite() (completed bool, err error) {
	data, err := os.ReadFile(r.writing())
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	var plan []plannedWrite
	if err := errors.Join(err, json.Unmarshal(data, &plan)); err != nil {
		return false, r.damaged(r.writing(), err)
	}
	var rest []Change
	begun := false
	for _, planned := range plan {
		if err := r.Claim(planned.Path); err != nil {
			return false, err
		}
		file, _ := text.ReadFile(planned.Path) // one that cannot be read holds neither text
		hash := text.Hash(file.Text)
		begun = begun || hash == planned.New
		if hash != planned.Old {
			continue
		}
		updated, err := r.Version(planned.New)
		if err != nil {
			return false, err
		}
		rest = append(rest, Change{Path: planned.Path, Old: &file, New: updated})
	}
	for n := 0; begun && n < len(rest); n++ {
		if err := Write(rest[n].Path, rest[n].Old, rest[n].New); err != nil {
			return false, fmt.Errorf("an interrupted write cannot be completed: %w", err)
		}
	}
	return begun, r.endWrite()
}

// Interrupted reports whether a write of several files has begun and not ended.
func (l Log[E]) Interrupted() bool { return l.folder != "" && !isGone(l.writing()) }
