//go:build unix

package main

import (
	"os"
	"strings"
	"testing"
)

const analysis = `# Specification Analysis Report

| ID | Severity | Location | Summary |
|---|---|---|---|
| A1 | CRITICAL | spec.md:L3 | The export must name its format. |
| A2 | CRITICAL | plan.md:L3, tasks.md:L3 | The plan and the tasks disagree on the store. |
`

func threeFiles(t *testing.T) *desk {
	return newDesk(t).Write("specs/spec.md", "# Spec\n\nUsers can export their data.\n").Write("specs/plan.md", "# Plan\n\nExports go to a bucket.\n").
		Write("specs/tasks.md", "# Tasks\n\nWrite exports to a disk.\n").Write("specs/analysis.md", analysis)
}

func TestAThreeFileSpecIsOneReview(t *testing.T) {
	t.Parallel()
	desk := threeFiles(t)
	desk.Start("specs").Sees("spec.md and 2 more", "2 blocking").Press("enter").Sees("Users can export").
		Press("m", "backspace").Type(" as CSV.").Press("enter").Sees("Exports go to a bucket", "plan.md:3").
		Press(".").Sees("Write exports to a disk").
		Press("I", "ctrl+u").Type("Write exports to the bucket.").Press("enter").Sees("100% resolved").
		Press("B").Sees("spec.md", "plan.md", "tasks.md").Press("esc").
		Press("A").Sees("+Users can export their data as CSV.", "+Write exports to the bucket.").Press("enter").
		Sees("1 of 1 draft decided").Press("q").Exits(0)
	desk.Holds("specs/spec.md", "as CSV").Holds("specs/tasks.md", "the bucket").Is("specs/plan.md", "# Plan\n\nExports go to a bucket.\n")
}

func TestFilesThatAReportCitesAreOfferedAndLaterComeAlong(t *testing.T) {
	t.Parallel()
	desk := threeFiles(t)
	desk.Start("specs/spec.md").Sees("Found analysis.md", "also cites").Press("B").Sees("Add specs/plan.md, specs/tasks.md").
		Press("enter").Sees("now covers 3 files").Press("S", "enter").Exits(10)
	must(t, os.Rename(desk.Path("specs"), desk.Path("moved")))
	desk.Start("moved/spec.md").Sees("has followed the file", "2 blocking").Press("A").Sees("Not ready to approve")
}

func TestAReviewPassesBetweenTwoHomesAndBack(t *testing.T) {
	t.Parallel()
	ada, grace := threeFiles(t), threeFiles(t)
	ada.Env, grace.Env = []string{"USER=ada"}, []string{"USER=grace"}
	for name, d := range map[string]*desk{"Ada": ada, "Grace": grace} {
		d.Write(".config/redline/config.toml", `name = "`+name+`"`)
	}
	const shared = "specs/spec.md.review.jsonl"
	pass := func(from, to *desk) *terminal {
		from.Start("export", "specs/spec.md", "--format", "review", "-o", shared).Exits(0)
		if strings.Contains(from.Read(shared), from.Dir) {
			t.Error("the review holds an absolute path")
		}
		return to.Write(shared, from.Read(shared)).Start("specs/spec.md")
	}
	ada.Start("specs", "specs/analysis.md").Sees("2 blocking").Press("r").Sees("1 blocking").Press("q").Exits(12)
	pass(ada, grace).Sees("with the decisions of Ada", "1 blocking").Press("[").Sees("rejected by Ada").
		Press("a").Sees("2 blocking").Press("r").Sees("1 blocking").Press("q").Exits(12)
	pass(grace, ada).Sees("You disagree on 1 finding", "Ada: Decided: rejected", "Grace: Decided: agreed").
		Press("r", "A", "enter").Exits(0)
	pass(ada, grace).Sees("You disagree", "Ada approved it").Press("q").Exits(12)
}

func TestACloneIsOfferedTheReviewOfItsText(t *testing.T) {
	desk := blockedPair(t)
	desk.Start("draft.md", "verdict.json").Sees("1 blocking").Press("S", "enter").Exits(10)
	desk.Write("clone/draft.md", desk.Read("draft.md")).Start("clone/draft.md").Sees("The same text has a review").
		Press("B", "enter").Sees("1 blocking")
}

func TestWhatChangesBehindTheApproveBoxIsShownFirst(t *testing.T) {
	t.Parallel()
	desk := newDesk(t).Write("draft.md", "# Plan\n\nKeep backups.\n").Write("verdict.json", `{"status": "approved"}`)
	term := desk.Start("draft.md", "verdict.json").Sees("Keep backups").Press("A").Sees("Approve draft.md?")
	desk.Write("draft.md", "# Plan\n\nDrop the database.\n")
	term.NoLongerSees("Approve draft.md?").Sees("Drop the database").Press("A").Sees("Approve draft.md?")
	desk.Write("verdict.json", `{"status": "revise", "findings": [{"kind": "issue", "severity": "blocking", "text": "Never drop it."}]}`)
	term.NoLongerSees("Approve draft.md?").Sees("REVISE", "1 blocking").Press("A").Sees("Not ready to approve")
}

func TestAnOpenMarkerIsNotCalledResolved(t *testing.T) {
	t.Parallel()
	newDesk(t).Write("spec.md", "# Spec\n\nExports are kept for [NEEDS CLARIFICATION: how long?].\n").
		Start("spec.md").Sees("spec.md  1 open question")
}
