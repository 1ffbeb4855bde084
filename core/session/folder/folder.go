// Package folder finds the drafts in a folder and the verdicts that belong to
// each: from the names of the files, and where those do not tell, from what they say.
package folder

import (
	"cmp"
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
	With     []string // the other files that a report on it covers
	Verdicts []string
	// Said reads the verdicts on its first call, so that a long list costs only the rows that are shown.
	Said func() Said
}

// Said is what a draft's verdicts come to.
type Said struct {
	Status   finding.Status // the strictest; Unknown with none, or with one that cannot be read
	Blockers int
	Err      error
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
	for _, n := range specFirst(pairFolder(dir, entries).drafts) {
		paths = append(paths, n.path)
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
	waiting := p.waiting()
	for _, n := range waiting {
		if cmp.Or(p.leader[n.path], n.path) != n.path {
			continue
		}
		draft := p.group(dir, n, waiting)
		draft.Said = sync.OnceValue(func() Said { return read(draft.Verdicts) })
		drafts = append(drafts, draft)
		for _, path := range draft.Verdicts {
			taken[path] = true
		}
	}
	for _, e := range entries {
		if e.IsDir() && !strings.HasPrefix(e.Name(), ".") && !text.OneOf(e.Name(), "node_modules vendor venv") {
			below, _ := walk(filepath.Join(dir, e.Name()), taken)
			drafts = append(drafts, below...)
		}
	}
	return drafts, nil
}

func pairFolder(dir string, entries []fs.DirEntry) pairing {
	var filed []name
	for _, e := range entries {
		if e.IsDir() && text.OneOf(strings.ToLower(e.Name()), reviewWords) {
			below, _ := os.ReadDir(filepath.Join(dir, e.Name()))
			filed = append(filed, names(dir, e.Name(), below)...)
		}
	}
	files := names(dir, "", entries)
	p := pair(files, filed)
	p.pairReports(dir, slices.Concat(files, filed))
	return p
}

// group is a draft with the others that it leads, and the verdicts on any of them.
func (p pairing) group(dir string, first name, all []name) Draft {
	with, verdicts := []string(nil), slices.Clone(p.verdicts[first.path])
	for _, n := range all {
		if len(p.leader) == 0 {
			break
		}
		if n.path != first.path && p.leader[n.path] == first.path {
			with = append(with, n.path)
			verdicts = append(verdicts, slices.DeleteFunc(slices.Clone(p.verdicts[n.path]), func(v string) bool { return slices.Contains(verdicts, v) })...)
		}
	}
	return Draft{Path: filepath.Join(dir, first.path), With: within(dir, with), Verdicts: within(dir, verdicts)}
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

func read(verdicts []string) (said Said) {
	var statuses []finding.Status
	for _, path := range verdicts {
		var v verdict.Verdict
		file, err := text.ReadFile(path)
		if err == nil {
			v, err = verdict.Read(path, file.Text)
		}
		if err != nil {
			v.Status, said.Err = finding.Unknown, err
		}
		statuses = append(statuses, v.Status)
		for _, point := range v.Points {
			if point.Severity == finding.Blocking {
				said.Blockers++
			}
		}
	}
	said.Status = finding.Strictest(statuses...)
	return said
}
