package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"redline/core/finding"
	"redline/core/sys/testkit"
)

func list(t testing.TB) []Draft {
	t.Helper()
	drafts, err := List(".")
	if err != nil {
		t.Fatal(err)
	}
	return drafts
}

func TestPairing(t *testing.T) {
	for _, c := range []struct{ name, files, want string }{
		{"plain", "draft.md verdict.md notes.md", "draft.md=verdict.md notes.md="},
		{"numbered run", "001-issue.md 002-draft.md 003-verdict.md 004-draft.md 005-verdict.md 006-verdict.json 007-draft.md",
			"002-draft.md=003-verdict.md 004-draft.md=005-verdict.md,006-verdict.json 007-draft.md="},
		{"numbers are not text", "9-draft.md 10-verdict.md 11-draft.md 100-verdict.md", "9-draft.md=10-verdict.md 11-draft.md=100-verdict.md"},
		{"same number", "01-draft.md 01-verdict.md 02-draft.md 02-verdict.md", "01-draft.md=01-verdict.md 02-draft.md=02-verdict.md"},
		{"no earlier draft", "001-verdict.md 002-draft.md", "002-draft.md="},
		{"numbered subjects", "001-spec.md 002-plan.md 003-spec-review.md 004-verdict.md", "001-spec.md=003-spec-review.md 002-plan.md=004-verdict.md"},
		{"suffixes", "a.md a.review.md a-verdict.json a_feedback.txt a.md.review.md b.md", "a.md=a-verdict.json,a.md.review.md,a.review.md,a_feedback.txt b.md="},
		{"prefixes", "plan.md other.md review-plan.md review-of-plan.md", "other.md= plan.md=review-of-plan.md,review-plan.md"},
		{"reviewers and rounds", "plan.md x.md plan-gemini-review.md plan-review-2.md plan.review.ana.md",
			"plan.md=plan-gemini-review.md,plan-review-2.md,plan.review.ana.md x.md="},
		{"letter case", "Plan.MD PLAN_REVIEW.md x.markdown", "Plan.MD=PLAN_REVIEW.md x.markdown="},
		{"verdict in place of draft", "auth-draft.md auth-verdict.md db-draft.md", "auth-draft.md=auth-verdict.md db-draft.md="},
		{"trailing numbers", "draft-1.md draft-2.md verdict-2.md lld-8.md lld-9.review.md", "draft-1.md= draft-2.md=verdict-2.md lld-8.md="},
		{"the only draft", "README.md plan.md review.md", "plan.md=review.md"},
		{"no guess between two", "a.md b.md verdict.md", "a.md= b.md="},
		{"drafts about reviewing", "api.md api-review-process.md code-review.md code-review.verdict.md",
			"api-review-process.md= api.md= code-review.md=code-review.verdict.md"},
		{"a reviewed readme", "README.md README.review.md CHANGELOG.md", "README.md=README.review.md"},
		{"filed apart", "a.md b.md reviews/a.md reviews/b-review.md reviews/c.md", "a.md=reviews/a.md b.md=reviews/b-review.md reviews/c.md="},
		{"subfolders", "z.md one/draft.md one/verdict.md two/deep/draft.md", "z.md= one/draft.md=one/verdict.md two/deep/draft.md="},
		{"passed over", ".git/a.md node_modules/x/a.md ._a.md a.json a.go dir.md/a.py", ""},
	} {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			for file := range strings.FieldsSeq(c.files) {
				testkit.Write(t, file, "text")
			}
			var got []string
			for _, d := range list(t) {
				got = append(got, filepath.ToSlash(d.Path+"="+strings.Join(d.Verdicts, ",")))
				if beside := Beside(d.Path); !slices.Equal(beside, d.Verdicts) {
					t.Errorf("beside %s: %q, but listed with %q", d.Path, beside, d.Verdicts)
				}
			}
			if got := strings.Join(got, " "); got != c.want {
				t.Errorf("got  %s\nwant %s", got, c.want)
			}
		})
	}
}

const (
	approved = "## Verdict\n[x] **APPROVED** - Ready\n[ ] **REVISE** - Fix first\n"
	revise   = "## Verdict\n[ ] **APPROVED** - Ready\n[x] **REVISE** - Fix first\n"
)

func TestStatusIsTheStrictestAndNeverApprovedUnread(t *testing.T) {
	t.Chdir(t.TempDir())
	for file, content := range map[string]string{
		"a.md": "", "a.review.md": approved,
		"b.md": "", "b.review.md": approved, "b.verdict.md": revise,
		"c.md": "", "c.review.md": approved, "c.verdict.md": "\x00",
		"d.md": "",
	} {
		testkit.Write(t, file, content)
	}
	drafts := list(t)
	for i, want := range []finding.Status{finding.Approved, finding.Revise, finding.Unknown, finding.Unknown} {
		if said := drafts[i].Said(); said.Status != want || (said.Err != nil) != (drafts[i].Path == "c.md") {
			t.Errorf("%s is %s (%v), want %s", drafts[i].Path, said.Status, said.Err, want)
		}
	}
}

func TestLinksToFilesCountAndLinksToFoldersAreNotFollowed(t *testing.T) {
	t.Chdir(t.TempDir())
	testkit.Write(t, ".elsewhere/plan.md", "")
	for link, target := range map[string]string{"plan.md": ".elsewhere/plan.md", "gone.md": "nothing", "loop": "."} {
		testkit.Must(t, os.Symlink(target, link))
	}
	if drafts := list(t); len(drafts) != 1 || drafts[0].Path != "plan.md" {
		t.Errorf("got %v", drafts)
	}
}

func TestMissingFolder(t *testing.T) {
	missing := filepath.Join(t.TempDir(), "missing")
	if _, err := List(missing); err == nil || !strings.Contains(err.Error(), "cannot list "+missing) {
		t.Errorf("got %v", err)
	}
	if got := Beside(filepath.Join(missing, "plan.md")); got != nil {
		t.Errorf("got %v", got)
	}
}

func BenchmarkList500(b *testing.B) {
	b.Chdir(b.TempDir())
	tier := "## Tier %d\n\n### Cost\n- [ ] No issues found.\n\n### Safety\n" +
		strings.Repeat("- [ ] **Unbounded retries:** Section 2.4 retries `upload` for ever, so one bad file stalls the queue.\n  - Recommendation: stop after five.\n", 8)
	review := fmt.Sprintf(tier+tier+tier, 1, 2, 3) + "\n" + revise
	for i := range 500 {
		testkit.Write(b, fmt.Sprintf("%04d-draft.md", 2*i), "# Plan\n")
		testkit.Write(b, fmt.Sprintf("%04d-verdict.md", 2*i+1), review)
	}
	for b.Loop() {
		for _, shown := range list(b)[450:] { // a tall screenful
			if shown.Said().Status != finding.Revise {
				b.Fatal("a verdict was misread")
			}
		}
	}
}

func TestAReportIsToldFromDraftsAndPairedWithTheFilesThatItCovers(t *testing.T) {
	const report = "\n\n## Blocking issues\n\n- tasks.md:L3 contradicts spec.md.\n\nVerdict: REVISE\n"
	for name, title := range map[string]string{"analysis.md": "# What I found", "notes.md": "# Specification Analysis Report", "second.md": "# Review of the feature", "review.md": "# Notes"} {
		dir := t.TempDir()
		for file, content := range map[string]string{
			name: title + report, "spec.md": "# Spec\n", "tasks.md": "# Tasks\n", "subtasks.md": "# Subtasks\n",
			"sales-report.md": "# Design: the sales report\n\nIt follows spec.md.\n",
		} {
			testkit.Write(t, filepath.Join(dir, file), content)
		}
		drafts, err := List(dir)
		testkit.Must(t, err)
		var got []string
		for _, d := range drafts {
			got = append(got, strings.ReplaceAll(fmt.Sprint(d.Path, d.With, d.Verdicts, d.Said().Blockers), dir+string(filepath.Separator), ""))
		}
		if want := "sales-report.md[] [] 0|spec.md[tasks.md] [" + name + "] 1|subtasks.md[] [] 0"; strings.Join(got, "|") != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if beside, members := Beside(filepath.Join(dir, "tasks.md")), Members(dir); len(beside) != 1 || len(members) != 4 || filepath.Base(members[0]) != "spec.md" {
			t.Errorf("%s: beside tasks.md lie %q, and the folder stands for %q", name, beside, members)
		}
	}
}
