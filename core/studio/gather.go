package studio

import (
	"path/filepath"
	"slices"

	"redline/core/doc/markdown"
	"redline/core/draft"
	"redline/core/draft/lint"
	"redline/core/finding"
	"redline/core/sys/config"
	"redline/core/sys/crash"
	"redline/core/verdict"
)

// Repository is where a draft's paths start from; "" if that is not known.
func Repository(draftPath string, piped bool) string {
	if piped {
		return ""
	}
	return config.Repository(filepath.Dir(draftPath))
}

// Gather lists all that there is to decide about a draft: what the verdicts
// say, and what our own checks find. Paths are checked if a repository is given.
func Gather(doc *markdown.Doc, repo string, verdicts ...verdict.Verdict) (draft.Gathered, error) {
	checking := crash.Meanwhile(func() []finding.Finding { return lint.Check(doc, lint.Options{Repo: repo, SkipQuestions: true}) })
	g, err := draft.Gather(doc, verdicts...)
	checks := checking()
	if err != nil {
		return g, err
	}
	all := slices.Concat(checks, g.Findings) // a check keeps its id if a verdict uses the same
	finding.Identify(all)
	g.Findings = slices.Concat(all[len(checks):], all[:len(checks)])
	draft.Sort(g.Findings)
	return g, nil
}
