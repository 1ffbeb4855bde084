package session

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/input"
	"redline/core/session/store"
	"redline/core/sys/config"
)

// Files is the files of a review, as they were last read or written.
type Files struct {
	root  string // the real folder that their names start from
	piped bool
	list  []diskFile
}

type diskFile struct {
	review.File
	onDisk text.File // under the path that the person gave
	absent bool      // there is no file yet, and writing creates it
}

func newDiskFile(name string, file text.File, doc *markdown.Doc) diskFile {
	source := review.NewSource(file.Text)
	if doc != nil {
		source.Markdown = new(*doc)
		source.Markdown.Name = name
	}
	return diskFile{File: review.File{Name: name, Source: source}, onDisk: file}
}

// Get is a file by its name in the review, under the path that the person knows it by.
func (f *Files) Get(name string) text.File {
	if n := f.index(name); n >= 0 {
		return f.list[n].onDisk
	}
	return text.File{Name: f.pathOf(name)}
}

// First is the file that the review was opened on.
func (f *Files) First() text.File { return f.list[0].onDisk }

// IsNew reports whether writing would create the first file.
func (f *Files) IsNew() bool { return f.list[0].absent }

// Folder is where the files' names start from, as seen from the working folder.
func (f *Files) Folder() string {
	if f.piped {
		return ""
	}
	return FromHere(f.root)
}

// FromHere shortens a real path that lies within the working folder.
func FromHere(path string) string {
	if relative, err := filepath.Rel(store.RealPath("."), path); err == nil && filepath.IsLocal(relative) {
		return relative
	}
	return path
}

// Repository is where a draft's own paths start from; "" if that is not known.
func (f *Files) Repository() string {
	if f.piped {
		return ""
	}
	return config.Repository(filepath.Dir(f.First().Name))
}

// moveRoot has the files' names start from another folder.
func (f *Files) moveRoot(root string) {
	f.root = root
	for n, d := range f.list {
		f.list[n] = newDiskFile(f.nameOf(d.onDisk.Name), d.onDisk, d.Markdown)
	}
}

func (f *Files) key() string { return RecordKey(f.First(), f.piped) }

func (f *Files) index(name string) int {
	return slices.IndexFunc(f.list, func(d diskFile) bool { return d.Name == name })
}

func (f *Files) pathOf(name string) string {
	if filepath.IsAbs(name) {
		return name
	}
	return FromHere(filepath.Join(f.root, filepath.FromSlash(name)))
}

// nameOf names a file by its path from the root, which is the same from whatever
// folder redline is run, and on whatever machine. A stream keeps the name it has.
func (f *Files) nameOf(path string) string {
	if path == input.Stdin {
		return input.StdinName
	}
	if info, err := os.Stat(path); path == input.StdinName || err == nil && !info.Mode().IsRegular() {
		return path
	}
	name, err := filepath.Rel(f.root, store.RealPath(path))
	if err != nil { // as on another drive
		return store.RealPath(path)
	}
	return filepath.ToSlash(name)
}

func (f *Files) opening() []review.File {
	files := make([]review.File, len(f.list))
	for n, d := range f.list {
		files[n] = d.File
	}
	return files
}

// reread gives the files as they are now, and the paths of those whose text has changed.
func (f *Files) reread() (now Files, changed []string, err error) {
	now = *f
	if f.piped {
		return now, nil, nil
	}
	now.list = slices.Clone(f.list)
	for n := range now.list {
		d := &now.list[n]
		file, err := text.ReadFile(d.onDisk.Name)
		switch gone := errors.Is(err, fs.ErrNotExist); {
		case gone && d.absent:
			continue
		case gone:
			return now, nil, fmt.Errorf("%s was moved or deleted; your decisions are kept, so put it back, or quit and open it where it is", d.onDisk.Name)
		case err != nil:
			return now, nil, err
		case file.Text == "" && d.Text != "":
			return now, nil, fmt.Errorf("%s is empty now; your decisions are kept, so put its text back to go on", file.Name)
		case file.Text != d.Text:
			d.Source, changed = review.NewSource(file.Text), append(changed, file.Name)
		}
		file.Text = d.Text // an unchanged text is held only once
		d.onDisk, d.absent = file, false
	}
	return now, changed, nil
}

func (f *Files) write(r *record, writes []review.FileWrite) error {
	if r.open == nil {
		return errOnlyRead
	}
	changes := make([]store.Change, len(writes))
	for n, w := range writes {
		d := &f.list[f.index(w.File)]
		if now, err := text.ReadFile(d.onDisk.Name); err == nil && now.Text == w.Old {
			d.onDisk.Encoding = now.Encoding // the same text saved another way is no change
		}
		changes[n] = store.Change{Path: d.onDisk.Name, New: w.New}
		if !d.absent {
			changes[n].Old = &text.File{Text: w.Old, Encoding: d.onDisk.Encoding}
		}
	}
	if err := r.open.WriteAll(changes...); err != nil {
		return err
	}
	for _, w := range writes {
		d := &f.list[f.index(w.File)]
		d.Source, d.onDisk.Text, d.absent = review.NewSource(w.New), w.New, false
	}
	return nil
}
