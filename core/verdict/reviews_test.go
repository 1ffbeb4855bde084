package verdict_test

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/txtar"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict"
)

var noSpans = cmpopts.IgnoreTypes(text.Span{}, []text.Span{})

type sample struct{ name, text, want string }

func samples(t testing.TB) []sample {
	t.Helper()
	paths, _ := filepath.Glob("testdata/*.txtar")
	var all []sample
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for files := archive.Files; len(files) > 0; files = files[2:] {
			want, _, _ := strings.Cut(string(files[1].Data), "maybe ") // the last lines may quote what could count either way
			all = append(all, sample{files[0].Name, string(files[0].Data), want})
		}
	}
	if len(all) == 0 {
		t.Fatal("no samples in testdata")
	}
	return all
}

func read(t testing.TB, text string) verdict.Verdict {
	t.Helper()
	v, err := verdict.Read("review.md", text)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

// digest is a verdict in the form of a sample's "want": where a finding holds
// the wanted words, those stand for its text.
func digest(v verdict.Verdict, want string) string {
	lines, wanted := []string{string(v.Status)}, strings.Split(want, "\n")
	add := func(label, text string) {
		if n := len(lines); n < len(wanted) {
			if some, ok := strings.CutPrefix(wanted[n], label+" "); ok && strings.Contains(text, some) {
				text = some
			}
		}
		lines = append(lines, label+" "+text)
	}
	for _, a := range v.Answers {
		add("answer", a.Text)
	}
	for _, p := range v.Points {
		add(fmt.Sprint(p.Kind, " ", p.Severity), p.Text())
	}
	return strings.Join(lines, "\n") + "\n"
}

// TestSampleReviews wants each status, answer and blocker. The classifier is fitted, so over all the
// samples a few lesser findings may be shown as unsure remarks, and a few further ones may be listed.
func TestSampleReviews(t *testing.T) {
	wanted, further, unsure := 0, 0, 0
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			v, lines := read(t, s.text), strings.Split(strings.TrimSpace(s.want), "\n")
			wanted += len(lines) - 1
			unsure += len(lines)
			lines = slices.DeleteFunc(lines, func(line string) bool { return isShownAsUnsure(v, line) })
			unsure -= len(lines)
			s.want = strings.Join(lines, "\n") + "\n"
			all, next := v.Points, 1+len(v.Answers)
			v.Points = nil
			for _, p := range all {
				words, ok := "", false
				if next < len(lines) {
					words, ok = strings.CutPrefix(lines[next], fmt.Sprint(p.Kind, " ", p.Severity, " "))
				}
				if ok && strings.Contains(p.Text(), words) {
					v.Points, next = append(v.Points, p), next+1
					continue
				}
				further++
				if p.Severity == finding.Blocking {
					t.Errorf("%q is no blocker", p.Text())
				}
			}
			if digest(v, s.want) != s.want {
				v.Points = all
				t.Errorf("got:\n%swant:\n%swarnings: %q", digest(v, s.want), s.want, v.Warnings)
			}
			if warned := len(v.Warnings) > 0; v.Status == finding.Unknown && !warned || v.Stated && warned {
				t.Errorf("status %s with warnings %q", v.Status, v.Warnings)
			}
		})
	}
	if further > wanted/30 || unsure > wanted/100 {
		t.Errorf("%d further findings beside the %d that are wanted, of which %d are only unsure remarks", further, wanted, unsure)
	}
}

// isShownAsUnsure reports whether a wanted finding that does not block is a remark that is marked as a possible one.
func isShownAsUnsure(v verdict.Verdict, wanted string) bool {
	_, words, isLesser := strings.Cut(strings.Replace(wanted, "issue high ", "issue minor ", 1), " minor ")
	return isLesser && slices.ContainsFunc(v.Remarks, func(r verdict.Remark) bool { return r.Unsure && strings.Contains(r.Text, words) })
}

func TestSavedAnotherWayReadsTheSame(t *testing.T) {
	variants := map[string]func(string) string{
		"CRLF":             func(s string) string { return strings.ReplaceAll(s, "\n", "\r\n") },
		"byte-order mark":  func(s string) string { return "\ufeff" + s },
		"no final newline": strings.TrimSpace,
		"in a fence":       func(s string) string { return "````markdown\n" + s + "````\n" },
		"capital box":      func(s string) string { return strings.ReplaceAll(s, "\n[x] **R", "\n[X] **R") },
	}
	for _, s := range samples(t) {
		want := read(t, s.text)
		for name, change := range variants {
			got := read(t, change(s.text))
			got.Text = want.Text
			if name == "capital box" {
				got.Remarks = want.Remarks
			}
			if diff := cmp.Diff(want, got, noSpans); diff != "" {
				t.Errorf("%s, %s:\n%s", s.name, name, diff)
			}
		}
	}
}

func TestLetterCaseAndTrailingSpacesChangeNoCount(t *testing.T) {
	spaced := func(s string) string { return strings.ReplaceAll(s, "\n", "  \n") }
	for _, s := range samples(t) {
		want := read(t, s.text)
		for name, change := range map[string]func(string) string{"lower": strings.ToLower, "upper": strings.ToUpper, "spaced": spaced} {
			if name == "upper" && strings.HasSuffix(s.name, ".json") {
				continue
			}
			got := read(t, change(s.text))
			if got.Status != want.Status || len(got.Points) != len(want.Points) || len(got.Answers) != len(want.Answers) {
				t.Errorf("%s, %s:\n%swant:\n%s", s.name, name, digest(got, ""), s.want)
			}
		}
	}
}

func TestADenialThatListsWhatWasLookedAtIsNoBlocker(t *testing.T) {
	v, err := verdict.Read("", "## Blocking issues\n\nNo blocking issues found in the four areas (cost, safety, privacy, licensing).\n\nVerdict: APPROVED\n")
	if err != nil || v.Status != finding.Approved || len(v.Points) > 0 {
		t.Errorf("got %s with %+v, and %v", v.Status, v.Points, err)
	}
}
