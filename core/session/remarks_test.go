package session_test

import (
	"slices"
	"strings"
	"testing"

	"redline/core/review"
	"redline/core/session/reading"
	"redline/core/verdict"
)

func TestARemarkIsUnsureUntilAPersonMakesAFindingOfIt(t *testing.T) {
	p := newPlace(t).Put("said.md", "# Review\n\nI read the whole plan today.\n\n## Blocking issues\n\n1. Storage grows without bound.\n\n## Verdict\n\nREVISE\n").Open("said.md")
	v := &p.Session.Verdicts.List[0]
	n := slices.IndexFunc(v.Remarks, func(r verdict.Remark) bool { return strings.Contains(r.Extent.Of(v.Text), "whole plan") })
	v.Remarks[n].Unsure = true
	p.Same("unsure", p.Session.Unsure(), 1)
	p.Do(reading.Of(p.Review(), v.Verdict).Promote(reading.Part{Span: v.Remarks[n].Extent}))
	p.Do(review.Regroup([]string{p.ID("whole plan")}, nil, review.AsRemark))
	p.Same("unsure, though it was set aside again", p.Session.Unsure(), 0)
}
