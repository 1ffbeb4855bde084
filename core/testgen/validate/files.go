package validate

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Find replaces each folder among some paths with the files in it that pytest
// would collect. A file that is named twice is listed once.
func Find(paths []string) ([]string, error) {
	var found []string
	for _, path := range paths {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			found = append(found, path) // reading it says what is wrong
			continue
		}
		before := len(found)
		err := fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
			full, base := filepath.Join(path, name), filepath.Base(name)
			switch {
			case err != nil:
				return fmt.Errorf("cannot read %s: %w", full, err)
			case entry.IsDir() && name != "." && isSkippedFolder(full):
				return fs.SkipDir
			case !entry.IsDir() && strings.HasSuffix(base, ".py") && (strings.HasPrefix(base, "test_") || strings.HasSuffix(base, "_test.py")):
				found = append(found, full)
			}
			return nil
		})
		if err != nil {
			return nil, err
		} else if len(found) == before {
			return nil, fmt.Errorf("%s holds no test_*.py or *_test.py; name a test file or another folder", path)
		}
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(found, func(path string) bool {
		isRepeat := seen[filepath.Clean(path)]
		seen[filepath.Clean(path)] = true
		return isRepeat
	}), nil
}

// isSkippedFolder follows pytest's default norecursedirs, and its rule for virtual environments.
func isSkippedFolder(path string) bool {
	name := filepath.Base(path)
	_, err := os.Stat(filepath.Join(path, "pyvenv.cfg"))
	return err == nil || strings.HasPrefix(name, ".") || strings.HasSuffix(name, ".egg") || oneOf(name, "build dist node_modules venv __pycache__ CVS _darcs")
}
