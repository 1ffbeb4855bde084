package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/sys/config"
	"redline/core/testgen/design"
)

// DefaultPath is where a design's tests go, relative to its project: the first
// test file that it lists, or else one in tests/ named after its module or itself.
func DefaultPath(d *design.Design, draftPath string) string {
	for _, f := range d.Files {
		if f.IsTest() && f.Change != design.Delete {
			return filepath.FromSlash(path.Clean(strings.ReplaceAll(f.Path, `\`, "/")))
		}
	}
	subject := strings.TrimSuffix(filepath.Base(draftPath), filepath.Ext(draftPath))
	if len(d.Modules) > 0 {
		subject = d.Modules[0][strings.LastIndexByte(d.Modules[0], '.')+1:]
	}
	return filepath.Join("tests", "test_"+cmp.Or(strings.Join(design.Words(subject), "_"), "design")+".py")
}

// Locate is DefaultPath on disk. The project is the draft's repository, or else
// the current folder. A path that would leave it, even through a link, is refused.
func Locate(d *design.Design, draftPath string) (string, error) {
	project, name := cmp.Or(config.Repository(filepath.Dir(draftPath)), "."), DefaultPath(d, draftPath)
	outside := fmt.Errorf("the design puts its tests in %s, which is not a place in the project; name the test file yourself", name)
	inGit := slices.Contains(strings.Split(strings.ToLower(filepath.ToSlash(name)), "/"), ".git")
	if !filepath.IsLocal(name) || inGit || strings.HasPrefix(name, "~") || strings.Contains(name, ":") {
		return "", outside
	}
	root, err := os.OpenRoot(project)
	if err != nil {
		return "", err
	}
	defer root.Close()
	if _, err := root.Stat(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", fmt.Errorf("%w (%w)", outside, errors.Unwrap(err))
	}
	located := filepath.Join(project, name)
	if here, err := os.Getwd(); err == nil {
		if short, err := filepath.Rel(here, located); err == nil && filepath.IsLocal(short) {
			return short, nil
		}
	}
	return located, nil
}
