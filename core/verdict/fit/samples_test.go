package main

import (
	"slices"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/finding"
	"redline/core/verdict"
)

// TestTheLabelledSamples fails when a change to the features was not followed by a new fit.
func TestTheLabelledSamples(t *testing.T) {
	files, err := filesIn("../testdata/labelled")
	if err != nil {
		t.Fatal(err)
	}
	var wanted, found, listed, right, refusals, stated int
	var approved []string
	for _, file := range files {
		k, src := cutLabels(file.Name, string(file.Data))
		v, err := verdict.Read(file.Name, src)
		if err != nil {
			t.Fatal(err)
		}
		if k.Status != finding.Approved && !slices.Contains(k.Also, finding.Approved) {
			refusals++
			if v.Status == finding.Approved {
				approved = append(approved, file.Name)
			}
			if v.Status == finding.Approved && v.Stated {
				stated++
			}
		}
		lines := text.IndexLines(src)
		var starts []int
		for _, p := range v.Points {
			checkWordsAreKept(t, v, p)
			starts = append(starts, lines.Number(p.Origin().Extent.Start))
		}
		spans := k.Optional
		for _, f := range k.Findings {
			spans = append(spans, [2]int{f.Line, f.End})
			if slices.ContainsFunc(starts, func(line int) bool { return f.Line <= line && line <= f.End }) {
				found++
			}
		}
		for _, line := range starts {
			if slices.ContainsFunc(spans, func(span [2]int) bool { return span[0] <= line && line <= span[1] }) {
				right++
			}
		}
		wanted, listed = wanted+len(k.Findings), listed+len(starts)
	}
	if 100*len(approved) > 2*refusals || 200*stated > refusals { // many short samples are written to look like approvals
		t.Errorf("%d of %d refusals are approved, and policy would act on %d: %q", len(approved), refusals, stated, approved)
	}
	if wanted == 0 || 100*found < 96*wanted || 100*right < 94*listed {
		t.Errorf("found %d of %d, and %d of the %d listed are findings", found, wanted, right, listed)
	}
}

func checkWordsAreKept(t *testing.T, v verdict.Verdict, p verdict.Point) {
	t.Helper()
	written, kept := words.Terms(p.Origin().Extent.Of(v.Text)), words.Terms(p.Text())
	const markers = 3                                                                                            // a list's number, a box, or the names of tags
	if lost := len(written) - words.Shared(written, kept); lost > markers && !strings.Contains(v.Text, `": "`) { // JSON's keys are no words of a finding
		t.Errorf("%s: %d words are missing from %q", v.Name, lost, p.Text())
	}
}
