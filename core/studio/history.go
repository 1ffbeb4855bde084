package studio

import (
	"redline/core/doc/markdown"
	"redline/core/review"
)

// Changelog says how a version differs from its parent.
func (s *Session) Changelog(v review.Version) (markdown.Changelog, error) {
	var docs [2]*markdown.Doc
	for i, hash := range []string{v.Parent, v.Hash} {
		src, err := s.Text(hash)
		if err != nil {
			return markdown.Changelog{}, err
		}
		if docs[i], err = markdown.Parse(src); err != nil {
			return markdown.Changelog{}, err
		}
	}
	return markdown.Compare(docs[0], docs[1]), nil
}
