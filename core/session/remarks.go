package session

import (
	"path/filepath"
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
)

// Unsure counts the remarks that may be findings, less those that the person has made findings.
func (s *Session) Unsure() (count int) {
	var taken []finding.Origin // even those that were then set aside
	for _, item := range s.Review().Findings.Where(func(i *review.Item) bool { return i.Basis == review.RaisedHere }) {
		taken = append(taken, item.Origins...)
	}
	for _, v := range s.Verdicts.List {
		for _, remark := range v.Remarks {
			covers := func(o finding.Origin) bool { return o.Name == v.Name && o.Extent.Overlaps(remark.Extent) }
			if remark.Unsure && !slices.ContainsFunc(taken, covers) {
				count++
			}
		}
	}
	return count
}

// Cited lists the paths of the files that the verdicts cite, which lie beside the draft and are not in the review.
func (s *Session) Cited() (paths []string) {
	for _, cited := range s.Verdicts.Gathered.Missing {
		for _, name := range []string{cited, filepath.Base(cited)} {
			path := s.Files.pathOf(name)
			isVerdict := slices.ContainsFunc(s.Verdicts.List, func(v Verdict) bool { return v.Name == name })
			if !s.Piped && filepath.IsLocal(name) && !isVerdict && s.Files.index(name) < 0 && text.IsFile(path) && !slices.Contains(paths, path) {
				paths = append(paths, path)
				break
			}
		}
	}
	return paths
}
