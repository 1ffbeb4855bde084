package validate

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// Find replaces each folder among some paths with the test files in it, of
// every language. A file that is named twice is listed once.
func Find(paths []string) ([]string, error) {
	var found []string
	for _, path := range paths {
		if !text.IsFolder(path) {
			found = append(found, path) // reading it says what is wrong
			continue
		}
		before := len(found)
		err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			full, base := filepath.Join(path, name), filepath.Base(name)
			switch {
			case err != nil && name == ".":
				return fmt.Errorf("cannot read %s: %w", full, err)
			case err != nil:
				found = append(found, full) // it is reported as unreadable, beside the rest
			case entry.IsDir() && name != "." && isSkippedFolder(full):
				return fs.SkipDir
			case !entry.IsDir() && isTestFile(base):
				found = append(found, full)
			}
			return nil
		})
		if err != nil {
			return nil, err
		} else if len(found) == before {
			return nil, fmt.Errorf("%s holds no test_*.py, *_test.py, *_test.go, *.test.ts, *.spec.ts or the like; name a test file or another folder", path)
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(found, func(path string) bool {
		isRepeat := seen[filepath.Clean(path)]
		seen[filepath.Clean(path)] = true
		return isRepeat
	}), nil
}

// isSkippedFolder follows pytest's default norecursedirs, its rule for virtual environments, and the go command.
func isSkippedFolder(path string) bool {
	name := filepath.Base(path)
	_, err := os.Stat(filepath.Join(path, "pyvenv.cfg"))
	return err == nil || strings.HasPrefix(name, ".") || strings.HasSuffix(name, ".egg") || text.OneOf(name, "build dist node_modules testdata vendor venv __pycache__ CVS _darcs")
}
