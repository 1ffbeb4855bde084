package store

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"redline/core/doc/text"
)

// Place is where a review's files lie on this machine. It is kept beside the
// journal, which holds no absolute path, and is rewritten when they move.
type Place struct {
	Root  string            `json:"root"`  // the folder that the files' names start from, or the Name of piped text
	Files map[string]string `json:"files"` // the hash of each file's saved text, by its name
}

// Path is where a file of the review lies.
func (p Place) Path(name string) string {
	if isName(p.Root) {
		return p.Root
	}
	return filepath.Join(p.Root, filepath.FromSlash(name))
}

func (p Place) names() []string { return slices.Sorted(maps.Keys(p.Files)) }

// notedPlace is a place with when it was noted: of two reviews that have one file, the later counts.
type notedPlace struct {
	Place
	At time.Time `json:"at"`
}

func (f folder) readPlace() (p notedPlace) {
	data, _ := os.ReadFile(f.place()) // without one, the review is found by no file
	_ = json.Unmarshal(data, &p)
	return p
}

// The index is a folder for each key, with an empty file for each review that
// once had it. An entry is only a hint: the review's place says whether it holds.
func indexFolder(dir, kind, key string) string {
	return filepath.Join(dir, "index", text.Hash(kind + " " + key)[:24])
}

// The kinds of key.
const (
	byPath    = "path"
	byName    = "name"
	byFolder  = "folder"
	byText    = "text"
	byFormat1 = "format 1"
)

func mark(dir, kind, key, id string) error {
	at := indexFolder(dir, kind, key)
	if _, err := os.Stat(filepath.Join(at, id)); err == nil {
		return nil
	}
	if kind != byPath && kind != byFormat1 { // losing these to a power cut loses only a hint
		return errors.Join(os.MkdirAll(at, 0o700), os.WriteFile(filepath.Join(at, id), nil, private))
	}
	if err := makeDir(at); err != nil {
		return err
	}
	return replacement{path: filepath.Join(at, id), mode: private}.land()
}

func marked(dir, kind, key string) []folder {
	entries, _ := os.ReadDir(indexFolder(dir, kind, key)) // most keys have no folder
	var found []folder
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), ".") {
			found = append(found, folder(filepath.Join(reviews(dir), e.Name())))
		}
	}
	return found
}

// notePlace makes a review findable by its files.
func notePlace(dir string, at folder, p Place) error {
	id := filepath.Base(string(at))
	for name, hash := range p.Files {
		path := p.Path(name)
		keys := map[string]string{byPath: path, byName: filepath.Base(path), byFolder: filepath.Dir(path), byText: hash}
		for kind, key := range keys {
			if isName(path) && kind != byPath {
				continue
			}
			if err := mark(dir, kind, key, id); err != nil {
				return err
			}
		}
	}
	data, err := marshal(notedPlace{Place: p, At: time.Now().UTC()})
	if err != nil {
		return err
	}
	return replacement{path: at.place(), data: append(data, '\n'), mode: private}.land()
}

// locate finds the record of the file that has this true name; "" if there is none.
func locate(dir, draft string) folder {
	var found folder
	var latest time.Time
	for _, at := range marked(dir, byPath, draft) {
		p := at.readPlace()
		holds := slices.ContainsFunc(p.names(), func(name string) bool { return p.Path(name) == draft })
		if holds && p.At.After(latest) {
			found, latest = at, p.At
		}
	}
	if found != "" {
		return found
	}
	old := folder(filepath.Join(reviews(dir), text.Hash(draft)[:format1KeySize]))
	if _, err := os.Stat(string(old)); errors.Is(err, os.ErrNotExist) || isMigrated(dir, old) {
		return ""
	}
	return old
}

// A record of format 1 lies under the start of the hash of its draft's path.
const format1KeySize = 16

func (f folder) isFormat1() bool { return len(filepath.Base(string(f))) == format1KeySize }

func isMigrated(dir string, old folder) bool {
	return slices.ContainsFunc(marked(dir, byFormat1, filepath.Base(string(old))), func(at folder) bool { return at.readPlace().Root != "" })
}
