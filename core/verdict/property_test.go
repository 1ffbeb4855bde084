package verdict_test

import (
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict"
)

func TestMain(m *testing.M) {
	if flag.Set("rapid.seed", "1") != nil || flag.Set("rapid.checks", "400") != nil {
		os.Exit(2)
	}
	os.Exit(m.Run())
}

type failer interface{ Fatalf(string, ...any) }

// checkCoverage fails unless each non-blank byte is in exactly one unit, and in exactly one finding, answer, remark or piece of frame.
func checkCoverage(t failer, v verdict.Verdict) {
	parts := slices.Clone(v.Frame)
	for _, p := range v.Points {
		parts = append(parts, p.Origin().Extent)
	}
	for _, a := range v.Answers {
		parts = append(parts, a.Extent)
	}
	for _, r := range v.Remarks {
		parts = append(parts, r.Extent)
	}
	slices.SortFunc(parts, text.Span.Compare)
	for _, spans := range [][]text.Span{v.Units, parts} {
		end := 0
		for _, span := range append(slices.Clone(spans), text.At(len(v.Text))) {
			if span.Start < end || strings.TrimSpace(v.Text[end:span.Start]) != "" {
				t.Fatalf("%v does not follow on from %d in %q", span, end, v.Text)
			}
			end = span.End
		}
	}
}

func TestEveryByteIsAccountedFor(t *testing.T) {
	all := samples(t)
	var lines []string
	for _, s := range all {
		checkCoverage(t, read(t, s.text))
		lines = append(lines, strings.Split(s.text, "\n")...)
	}
	rapid.Check(t, func(t *rapid.T) {
		review := strings.Join(rapid.SliceOfN(rapid.SampledFrom(lines), 0, 40).Draw(t, "lines"), rapid.SampledFrom([]string{"\n", "\r\n", "\n\n"}).Draw(t, "end"))
		v, err := verdict.Read("review.md", review)
		if err != nil {
			t.Fatal(err)
		}
		checkCoverage(t, v)
	})
}

func TestABlockerAddedAnywhereIsListedAndWithholdsApproval(t *testing.T) {
	const blocker = "Tokens are stored in plain text, so anyone can take over the ZEBRA account."
	approving := slices.DeleteFunc(samples(t), func(s sample) bool {
		// What an earlier round raised is closed by the later one, and a line in JSON is no item.
		return !strings.HasPrefix(s.want, "approved") || !strings.HasSuffix(s.name, ".md") || strings.Contains(s.text, "## Round 2")
	})
	marks := []string{"- **BLOCKER:** ", "- [Blocking] ", "1. **Critical**: ", "* 🔴 Must fix: ", "**P0:** ", "### BLOCKER: "}
	rapid.Check(t, func(t *rapid.T) {
		lines := strings.Split(rapid.SampledFrom(approving).Draw(t, "review").text, "\n")
		item := "\n" + rapid.SampledFrom(marks).Draw(t, "mark") + blocker + "\n"
		isOpen := func(at int) bool { // a heading or a tagged line takes the status line below it, which may close it
			section, _, _ := strings.Cut(strings.Join(lines[at:], "\n"), "##")
			return item[1] != '#' && item[2] != '*' || !strings.Contains(section, "**Status:** Resolved") && !strings.Contains(section, "**Status:** Fixed")
		}
		review := strings.Join(slices.Insert(lines, rapid.IntRange(0, len(lines)).Filter(isOpen).Draw(t, "line"), item), "\n")
		v, err := verdict.Read("review.md", review)
		isListed := slices.ContainsFunc(v.Points, func(p verdict.Point) bool {
			return p.Severity == finding.Blocking && strings.Contains(p.Text(), blocker)
		})
		if err != nil || v.Status == finding.Approved || !isListed {
			t.Fatalf("%s, listed %t, %v:\n%s", v.Status, isListed, err, review)
		}
	})
}
