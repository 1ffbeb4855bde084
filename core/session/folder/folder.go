// Package folder finds the drafts in a folder and the verdicts that belong to
// each, from the names of the files.
package folder

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict"
)

// Draft is a draft with its verdicts. Paths start with the folder that was listed.
type Draft struct {
	Path     string
	Verdicts []string
	// Status is the strictest of the verdicts', or Unknown with none. One that
	// cannot be read counts as Unknown, and gives the error. They are read on the
	// first call, so that a long list costs only the rows that are shown.
	Status func() (finding.Status, error)
}

// Beside gives the verdicts that lie beside a draft, if any.
func Beside(draftPath string) []string {
	dir, base := filepath.Split(draftPath)
	entries, _ := os.ReadDir(filepath.Clean(dir)) // a folder that cannot be read shows no verdict
	return within(dir, pairFolder(dir, entries).verdicts[base])
}

// Members gives the Markdown files of one folder that are not reviews, with the
// specification first. They are what the folder stands for as a draft.
func Members(dir string) []string {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has none
	var paths []string
	for _, n := range pairFolder(dir, entries).drafts {
		if n.subject() == "spec" || n.subject() == "proposal" || n.subject() == "requirements" {
			paths = slices.Insert(paths, 0, n.path)
		} else {
			paths = append(paths, n.path)
		}
	}
	return within(dir, paths)
}

// List gives the drafts in a folder, then those of its subfolders. It passes
// over hidden folders, those of dependencies, and any that it cannot read.
func List(dir string) ([]Draft, error) {
	drafts, err := walk(dir, nil)
	if err != nil {
		return nil, fmt.Errorf("cannot list %s: %w; check the path", dir, errors.Unwrap(err))
	}
	return drafts, nil
}

// walk leaves out the files that the folder above took as its verdicts.
func walk(dir string, taken map[string]bool) ([]Draft, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return taken[filepath.Join(dir, e.Name())] })
	p := pairFolder(dir, entries)
	var drafts []Draft
	taken = map[string]bool{}
	for _, n := range p.waiting() {
		draft := Draft{Path: filepath.Join(dir, n.path), Verdicts: within(dir, p.verdicts[n.path])}
		draft.Status = sync.OnceValues(func() (finding.Status, error) { return strictest(draft.Verdicts) })
		drafts = append(drafts, draft)
		for _, path := range draft.Verdicts {
			taken[path] = true
		}
	}
	for _, e := range entries {
		if e.IsDir() && !strings.HasPrefix(e.Name(), ".") && !among(" node_modules vendor venv ", e.Name()) {
			below, _ := walk(filepath.Join(dir, e.Name()), taken)
			drafts = append(drafts, below...)
		}
	}
	return drafts, nil
}

func pairFolder(dir string, entries []fs.DirEntry) pairing {
	var filed []name
	for _, e := range entries {
		if e.IsDir() && among(reviewWords, strings.ToLower(e.Name())) {
			below, _ := os.ReadDir(filepath.Join(dir, e.Name()))
			filed = append(filed, names(dir, e.Name(), below)...)
		}
	}
	return pair(names(dir, "", entries), filed)
}

func names(dir, sub string, entries []fs.DirEntry) []name {
	var found []name
	for _, e := range entries {
		if n, ok := parseName(filepath.Join(sub, e.Name())); ok && (e.Type().IsRegular() || text.IsFile(filepath.Join(dir, n.path))) {
			found = append(found, n)
		}
	}
	return found
}

func within(dir string, paths []string) []string {
	var joined []string
	for _, path := range paths {
		joined = append(joined, filepath.Join(dir, path))
	}
	return joined
}

func strictest(verdicts []string) (_ finding.Status, unread error) {
	var statuses []finding.Status
	for _, path := range verdicts {
		var v verdict.Verdict
		file, err := text.ReadFile(path)
		if err == nil {
			v, err = verdict.Read(path, file.Text)
		}
		if err != nil {
			v.Status, unread = finding.Unknown, err
		}
		statuses = append(statuses, v.Status)
	}
	return finding.Strictest(statuses...), unread
}
