package review_test

import (
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/review"
)

const tasks = "# Tasks\n\n- Write the exporter.\n- Never delete a link.\n"

func twoFiles(t tester, verdicts ...string) *rig {
	t.Helper()
	r := newRig(t, settled)
	r.other = tasks
	return r.open(verdicts...)
}

// fixBoth has an agent fix the finding on expiry in the draft and in the second file.
func (r *rig) fixBoth() *rig {
	const id = "expiry"
	p := r.proposal(id, "", "never", "soon")
	p.Fixes[0].Edits[second] = []text.Edit{{Span: spanOf(r.t, tasks, "Never delete"), New: "Expire"}}
	return r.offers(p).do(review.Allow(id))
}

func TestAFixOverTwoFilesLandsWholeOrNotAtAll(t *testing.T) {
	r := twoFiles(t, revise(expiry)).fixBoth().accept("expiry")
	same(t, "where", r.Where(r.item("expiry").Place), "plan.md:18")
	r.do(review.Write())
	same(t, "the files", r.disk+r.other, strings.NewReplacer("never", "soon", "Never delete", "Expire").Replace(settled+tasks))

	r = twoFiles(t, revise(expiry)).fixBoth().accept("expiry")
	r.other = replaced(t, tasks, "Never delete", "Keep")
	r.refuses(review.Write(), "changed on disk")
	same(t, "the draft, once the other file has changed under the fix", r.notice().preview(), settled)
	r.refuses(approve, "a blocking finding is open")
}

func TestFindingsFollowARenamedFile(t *testing.T) {
	r := twoFiles(t, revise(expiry)).fixBoth().accept("expiry").do(review.Distrust(review.Subject{Input: second}))
	r.refuses(review.Rename("lost.md", "found.md"), "not in this review")
	r.do(review.Rename(second, "work.md"), review.Rename(file, "design.md"))
	same(t, "where", r.Where(r.item("expiry").Place), "design.md:18")
	same(t, "the other file", must(r.Preview()).Texts["work.md"], replaced(t, tasks, "Never delete", "Expire"))
	same(t, "the untrusted mark follows", strings.Contains(strings.Join(r.UntrustedInputs, " "), "work.md"), true)
}

func TestLeavingAFileOutClosesNoFinding(t *testing.T) {
	r := twoFiles(t, revise(expiry)).fixBoth().accept("expiry")
	r.do(review.Comment(r.Document(second).At(spanOf(t, tasks, "exporter")), "Who does?", review.AsBlocking))
	r.other = ""
	r.notice().is("expiry", review.Undecided)
	same(t, "the comment still blocks", r.item("Who does?").Blocks(), true)
	same(t, "where", r.Where(r.item("Who does?").Place), "whole draft")
}
