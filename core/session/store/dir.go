// Package store is everything that redline keeps on disk: for each review a
// hash-chained journal beside immutable versions of its texts, an index that
// finds the review of a file, the lock that keeps a second redline out, and the
// safe writing of the files themselves. It knows nothing of what the events
// mean. docs/record.md gives the formats.
package store

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"

	"redline/core/doc/text"
)

// Dir is the state folder: flag if it is given, else redline under
// $XDG_STATE_HOME, else under the platform's own place. It creates nothing.
func Dir(flag string) (string, error) {
	if flag != "" {
		return filepath.Abs(flag)
	}
	// The XDG specification says to ignore a relative path.
	if base := os.Getenv("XDG_STATE_HOME"); filepath.IsAbs(base) {
		return filepath.Join(base, "redline"), nil
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", errors.New("there is no home folder to keep the record in; give --state-dir or set XDG_STATE_HOME")
	}
	if runtime.GOOS == "windows" {
		return filepath.Join(home, "AppData", "Local", "redline"), nil
	}
	return filepath.Join(home, ".local", "state", "redline"), nil
}

// Name stands in for a path when a draft has no file, as with piped text. It
// leads to the same record from every working folder.
func Name(label string) string { return "<" + label + ">" }

func isName(draft string) bool { return strings.HasPrefix(draft, "<") && strings.HasSuffix(draft, ">") }

// trueName is the one name of a draft, however it was reached.
func trueName(draft string) string {
	if isName(draft) {
		return draft
	}
	return RealPath(draft)
}

func reviews(dir string) string { return filepath.Join(dir, "reviews") }

// RealPath is the absolute path with symbolic links resolved, as far as it
// exists. A link to a missing file leads to where that file would be.
func RealPath(path string) string {
	const maxLinks = 40 // as the kernel counts, so that a loop of links ends
	for range maxLinks {
		// Split, unlike Dir, keeps a ".." until the link before it is followed.
		parent, name := filepath.Split(path)
		parent = realDir(parent)
		path = filepath.Join(parent, name)
		target, err := os.Readlink(path)
		if err != nil {
			break
		}
		path = target
		if !filepath.IsAbs(target) {
			path = parent + string(filepath.Separator) + target
		}
	}
	return path
}

// IsInside reports whether a path leads to something in a folder, once symbolic links are followed.
func IsInside(dir, path string) bool {
	relative, err := filepath.Rel(RealPath(dir), RealPath(path))
	return err == nil && filepath.IsLocal(relative)
}

func realDir(dir string) string {
	resolved, err := filepath.EvalSymlinks(cmp.Or(dir, "."))
	if err != nil {
		dir = filepath.Clean(dir)
		if dir == filepath.Dir(dir) {
			return dir
		}
		return filepath.Join(realDir(filepath.Dir(dir)), filepath.Base(dir))
	}
	if filepath.IsAbs(resolved) {
		return resolved
	}
	// Unlike os.Getwd, which prefers $PWD, Unix itself gives a path without links.
	cwd, err := syscall.Getwd()
	if err != nil {
		return resolved
	}
	if runtime.GOOS == "windows" {
		cwd = realDir(cwd)
	}
	return filepath.Join(cwd, resolved)
}

// folder is where one review's record lies.
type folder string

func (f folder) journal() string  { return filepath.Join(string(f), "journal.jsonl") }
func (f folder) head() string     { return filepath.Join(string(f), "head") }
func (f folder) lock() string     { return filepath.Join(string(f), "lock") }
func (f folder) place() string    { return filepath.Join(string(f), "place") }
func (f folder) writing() string  { return filepath.Join(string(f), "writing") }
func (f folder) versions() string { return filepath.Join(string(f), "versions") }

func (f folder) torn(line string) string {
	return filepath.Join(string(f), "torn-"+text.Hash(line)[:8])
}

// makeDir creates a private folder and its parents, so that they outlast a power cut.
func makeDir(path string) error {
	err := os.Mkdir(path, 0o700)
	if parent := filepath.Dir(path); errors.Is(err, fs.ErrNotExist) && parent != path {
		if err = makeDir(parent); err == nil {
			err = os.Mkdir(path, 0o700)
		}
	}
	if errors.Is(err, fs.ErrExist) {
		return nil
	} else if err == nil {
		syncDir(filepath.Dir(path))
	}
	return err
}
