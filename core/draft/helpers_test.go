package draft_test

import (
	"testing"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/verdict"
)

var today = time.Date(2031, 5, 6, 0, 0, 0, 0, time.UTC)

// tester is what tests, benchmarks and properties have in common.
type tester interface {
	Helper()
	Fatal(args ...any)
}

func must[T any](value T, err error) func(tester) T {
	return func(t tester) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func parse(t tester, src string) *markdown.Doc { return must(markdown.Parse(src))(t) }

func gather(t tester, src string, verdicts ...verdict.Verdict) draft.Gathered {
	return must(draft.Gather(docs(t, src), verdicts...))(t)
}

func docs(t tester, src string) []*markdown.Doc { return []*markdown.Doc{parse(t, src)} }

func edited(t tester, src string, fixes ...[]text.Edit) string {
	return must(text.Apply(src, must(text.Merge(fixes...))(t)))(t)
}

func answering(answers ...verdict.Answer) verdict.Verdict {
	return verdict.Verdict{Name: "v.md", Status: finding.Approved, Stated: true, Answers: answers}
}

func suggesting(suggestions ...string) verdict.Verdict {
	v := answering()
	for _, s := range suggestions {
		v.Points = append(v.Points, verdict.Point{Finding: finding.Finding{Kind: finding.Suggestion, Severity: finding.Minor, Body: s}})
	}
	return v
}

// updates checks an update with both kinds of line end, and that a second one changes nothing.
func updates(t *testing.T, before, want string, options applyOptions, verdicts ...verdict.Verdict) {
	t.Helper()
	for _, eol := range []string{"\n", "\r\n"} {
		before, want := text.WithLineEnd(before, eol), text.WithLineEnd(want, eol)
		if got := apply(t, before, options, verdicts...).Text; got != want {
			t.Fatalf("got\n%q\nwant\n%q", got, want)
		}
		if again := apply(t, want, options, verdicts...); again.Text != want || len(again.Changes) > 0 {
			t.Fatalf("a second time gives\n%q", again.Text)
		}
	}
}
