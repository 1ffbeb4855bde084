package verdict_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"redline/core/finding"
	"redline/core/verdict"
)

func TestLimits(t *testing.T) {
	for review, limit := range map[string]string{
		"## Issues\n" + strings.Repeat("- Slow.\n", finding.Max+1):           "10,000 findings",
		"## Answers\n" + strings.Repeat("- Q1: No.\n", finding.Max+1):        "10,000 findings",
		`{"issues": [` + strings.Repeat(`"Slow.",`, finding.Max) + `"x"]}`:   "10,000 findings",
		`{"data": [` + strings.Repeat("1,", 500_000) + "1]}":                 "500,000 keys and values",
		strings.Repeat("a\n", 100_001):                                       "100,000 lines",
		strings.Repeat("> ", 200) + "deep":                                   "100 levels",
		`{"issues": ["x"], "summary": "` + strings.Repeat(">", 110) + ` x"}`: "100 levels",
		strings.Repeat(`{"a":`, 200):                                         "100 levels",
	} {
		v, err := verdict.Read("big.md", review)
		if err == nil || !strings.Contains(err.Error(), limit) || !strings.HasPrefix(err.Error(), "big.md: ") || v.Status != finding.Unknown {
			t.Errorf("%.30q gives %s, %v", review, v.Status, err)
		}
		if errors.Is(err, finding.ErrTooMany) != strings.Contains(limit, "findings") {
			t.Errorf("%.30q gives %v", review, err)
		}
	}
	if v := read(t, "## Issues\n"+strings.Repeat("- Slow.\n", finding.Max)); len(v.Points) != finding.Max {
		t.Errorf("%d points at the limit", len(v.Points))
	}
}

func TestALongListIsReadAsAShortOneIs(t *testing.T) {
	for _, count := range []int{3, 40, 400} {
		var list strings.Builder
		for n := range count {
			fmt.Fprintf(&list, "- **Doors:** Time `relay%d` out.\n", n)
		}
		v := read(t, "# Review\n\n## Suggestions\n"+list.String()+"\n## Verdict\nAPPROVED\n")
		if len(v.Points) != count || v.Status != finding.Approved {
			t.Errorf("%d suggestions give %d, and %s", count, len(v.Points), v.Status)
		}
	}
}

func TestNothingAddedTurnsATickedReviseIntoApproval(t *testing.T) {
	var lines []string
	for _, s := range samples(t) {
		lines = append(lines, strings.Split(s.text, "\n")...)
	}
	lines = slices.DeleteFunc(lines, func(line string) bool { return strings.Contains(line, "Round") })
	rapid.Check(t, func(t *rapid.T) {
		review := "## Verdict\n[x] **REVISE**\n\n" + strings.Join(rapid.SliceOfN(rapid.SampledFrom(lines), 0, 30).Draw(t, "lines"), "\n")
		if v, err := verdict.Read("review.md", review); err != nil || v.Status == finding.Approved {
			t.Fatalf("%s, %v", v.Status, err)
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add(ownJSON)
	f.Add("```")
	f.Add("|\n|---|\n|\n")
	f.Add("`:1 is wrong. Changes requested")
	f.Add("# " + strings.Repeat(".", 300) + "1")
	f.Add("--- a/x.md\n+++ b/x.md\n@@ -1 +1 @@\n-a\n+b\n")
	for _, s := range samples(f) {
		f.Add(s.text)
	}
	f.Fuzz(func(t *testing.T, review string) {
		v, err := verdict.Read("review.md", review)
		if err != nil {
			if !strings.Contains(err.Error(), "limit") {
				t.Fatal(err)
			}
			return
		}
		if v.Text != review || v.Status == "" || v.Status == finding.Unknown && len(v.Warnings) == 0 {
			t.Fatalf("status %q with warnings %q", v.Status, v.Warnings)
		}
		checkCoverage(t, v)
		for _, p := range v.Points {
			if p.Kind == "" || p.Severity == "" || p.Text() == "" && p.Origin().Extent.Len() == 0 || p.Line < 0 || p.EndLine < p.Line {
				t.Fatalf("%+v", p)
			}
		}
	})
}

func TestTheFieldsOfAResolvedFindingAreNoFindings(t *testing.T) {
	const entry = "### %d. The lock is never released\n\n**Severity:** High\n\n**Problem:** Step 2 returns early.\n\n**Fix:** Release it in a defer.\n\n**Status:** %s\n\n"
	v := read(t, "## Findings\n\n"+fmt.Sprintf(entry, 1, "Open")+fmt.Sprintf(entry, 2, "Resolved"))
	if len(v.Points) != 1 {
		t.Errorf("got:\n%s", digest(v, ""))
	}
}

func BenchmarkRead(b *testing.B) {
	run := func(name, review string) {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(review)))
			b.ReportAllocs()
			for b.Loop() {
				read(b, review)
			}
		})
	}
	for _, s := range samples(b) {
		if s.name == "tiered.md" || s.name == "claude-emoji.md" || s.name == "pipeline.json" {
			run(s.name, s.text)
		}
	}
	var long strings.Builder
	for _, s := range samples(b) {
		if strings.HasPrefix(s.text, "#") && long.Len() < 20_000 {
			long.WriteString(s.text + "\n")
		}
	}
	run("20 KB", long.String())
	for _, n := range []int{100, 1000} {
		run(fmt.Sprint(n, " findings"), "## Issues\n"+strings.Repeat("### Slow list\nThe page scans the table.\n\n**Fix:** Add an index.\n", n))
	}
}
