package session

import (
	"path/filepath"
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/verdict"
)

// Unsure counts the remarks that may be findings, less those that the person has made findings.
func (s *Session) Unsure() (count int) {
	for _, v := range s.Verdicts.List {
		for _, remark := range v.Remarks {
			if remark.Unsure && !isTaken(s.Review(), v.Name, remark) {
				count++
			}
		}
	}
	return count
}

// isTaken reports whether a person has made a finding of a verdict's remark, even if they then set that aside.
func isTaken(r *review.Review, verdictName string, remark verdict.Remark) bool {
	covers := func(o finding.Origin) bool { return o.Name == verdictName && o.Extent.Overlaps(remark.Extent) }
	return r.Findings.First(func(i *review.Item) bool {
		return i.Basis == review.RaisedHere && slices.ContainsFunc(i.Origins, covers)
	}) != nil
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
