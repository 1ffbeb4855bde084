package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// relative is a review that a file without one may belong to.
type relative struct {
	at    folder
	path  string // where that review has the file
	moved bool   // nothing is there any more
}

// mostAlike is the share of its lines that a moved file must have kept, to be known again after an edit.
const mostAlike = 0.8

// relatives finds the reviews that have a file with this text. It also finds
// those that miss a file of this name or folder whose text was nearly this.
func relatives(dir, draft, src string) (found []relative) {
	hash := text.Hash(src)
	candidates := slices.Concat(marked(dir, byText, hash), marked(dir, byName, filepath.Base(draft)), marked(dir, byFolder, filepath.Dir(draft)))
	slices.Sort(candidates)
	var edited []relative
	for _, at := range slices.Compact(candidates) {
		p := at.readPlace()
		for _, name := range p.names() {
			r := relative{at: at, path: p.Path(name)}
			near := filepath.Base(r.path) == filepath.Base(draft) || filepath.Dir(r.path) == filepath.Dir(draft)
			if p.Files[name] != hash && !near || r.path == draft {
				continue
			}
			r.moved = isGone(r.path)
			if p.Files[name] == hash {
				found = append(found, r)
			} else if r.moved && alike(at, p.Files[name], src) {
				edited = append(edited, r)
			}
		}
	}
	return slices.Concat(found, format1Relatives(dir, hash), edited)
}

func format1Relatives(dir, hash string) (found []relative) {
	entries, _ := os.ReadDir(reviews(dir)) // with no folder there are no records
	for _, e := range entries {
		at := folder(filepath.Join(reviews(dir), e.Name()))
		if !at.isFormat1() || isGone(at.VersionPath(hash)) || isMigrated(dir, at) {
			continue
		}
		if j, err := load[struct{}](at); err == nil && !isName(j.Draft) {
			found = append(found, relative{at: at, path: j.Draft, moved: isGone(j.Draft)})
		}
	}
	return found
}

func isGone(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func alike(at folder, hash, src string) bool {
	old, err := at.Version(hash)
	if err != nil {
		return false
	}
	lines, before, after, kept := map[string]int{}, 0, 0, 0
	for line := range strings.Lines(old) {
		line = strings.TrimSpace(line)
		if line != "" {
			lines[line]++
			before++
		}
	}
	for line := range strings.Lines(src) {
		line = strings.TrimSpace(line)
		if line != "" {
			after++
			kept += min(lines[line], 1)
			lines[line] = max(0, lines[line]-1)
		}
	}
	return kept > 0 && float64(kept) >= mostAlike*float64(max(before, after))
}

// find gives the record of a file. If it has none, that may be the record of a
// file that has moved here, and from says where that was. Failing that, copies
// lists the paths of other files with this text, which have a review.
func find(dir, draft, src string) (at folder, from string, copies []string) {
	at = locate(dir, draft)
	if at != "" || isName(draft) || src == "" {
		return at, "", nil
	}
	var latest relative
	for _, r := range relatives(dir, draft, src) {
		switch {
		case !r.moved:
			copies = append(copies, r.path)
		case latest.at == "" || r.path == latest.path && r.at.readPlace().At.After(latest.at.readPlace().At):
			latest = r
		}
	}
	if latest.at != "" {
		return latest.at, latest.path, nil
	}
	return "", "", copies
}
