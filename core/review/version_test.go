package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
)

func (r *rig) authors() string {
	var all []string
	for _, region := range r.doc().Authors {
		all = append(all, fmt.Sprint(region.Author, ": ", region.Of(r.doc().Text)))
	}
	return strings.Join(all, "|")
}

func TestAnEditIsANewVersionThatCanBeRestored(t *testing.T) {
	r := begin(t, settled, revise(retention)).accept("retention")
	r.refuses(review.Rewrite(file, r.preview()), "unchanged")
	r.refuses(review.Rewrite(file, strings.Repeat("> ", 200)+"Deep."), "100")
	r.refuses(review.Rewrite(file, r.preview()+strings.Repeat("a", text.MaxFileSize)), "16 MB")
	r.edit("nightly", "daily")
	same(t, "the kind", r.Versions[2].Made.Kind, review.Edited)
	same(t, "the parent", r.Versions[2].Parent, r.Versions[1].Hash)
	same(t, "the file", r.disk, settled)
	same(t, "the tracked change", r.sheet("").Changes[0].Before, "Exports run nightly.\n")

	r.refuses(review.Restore(file, review.NewSource("Other.")), "no version of this draft")
	r.do(review.ReleaseLocks(r.span("daily")), review.Restore(file, r.version(0)))
	same(t, "the text", r.preview(), settled)
	same(t, "versions", len(r.Versions), 4)
	same(t, "locks on what was only restored", r.locked(), "")
	r.is("retention", review.Undecided)
}

func TestEachChangeHasItsAuthor(t *testing.T) {
	r := begin(t, settled, revise(retention)).accept("retention").edit("nightly", "daily")
	r.propose("", "An edit.", "never", "soon").accept("An edit").do(review.Land()).revised("Anyone", "Nobody").notice()
	r.do(review.Replace(file, replaced(t, r.preview(), "Export plan", "Export idea"), track.Agent))
	same(t, "authors", r.authors(), "agent: idea|person: daily|reviewer: for a month|agent: soon|outside: Nobody")
	same(t, "locks", r.locked(), "Exports run daily.")
}

func TestOurChecksRunAgainAfterAnEdit(t *testing.T) {
	r := begin(t, settled).edit("Anyone", "```\nAnyone")
	r.is("never closed", review.Undecided)
	same(t, "checks, once the fault is gone", len(r.edit("```\n", "").Items()), 0)

	r = begin(t, settled+"```\n").accept("never closed").revised("```\n", "").notice()
	same(t, "the text, without a fix for a fault that is gone", r.preview(), settled)
	r.edit("a link.\n", "a link.\n```\n").is("never closed", review.Undecided)
}

func TestOnlyFindingsOnAChangedSectionNeedAnotherLook(t *testing.T) {
	check := func(id, sections string) string {
		return fmt.Sprintf(`{"id":%q,"kind":"check","severity":"high","body":"Check %s.","authority":"model","quote":"Links never expire.","sections":[%s]}`, id, id, sections)
	}
	verdict := revise(metrics, retention, expiry, budget, scanner, check("number", `"§2"`), check("title", `"3. Security"`), check("none", ""), check("lost", `"Security", "Costs"`))
	revisit := func(r *rig) string {
		var ids []string
		for _, id := range []string{"metrics", "retention", "expiry", "budget", "scanner", "number", "title", "none", "lost"} {
			if r.item(id).Drift != review.Unchanged {
				ids = append(ids, id)
			}
		}
		return strings.Join(ids, " ")
	}
	r := begin(t, settled, verdict)
	same(t, "after the reviewer's own change", revisit(r.accept("retention").do(review.Write())), "")
	same(t, "after an edit of Design", revisit(r.edit("nightly", "nightly, at two")), "metrics budget number none lost")
	same(t, "after an addition to Security", revisit(begin(t, settled, verdict).edit("a link.\n", "a link.\nMore.\n")), "expiry budget scanner title none lost")
}

func TestSectionOf(t *testing.T) {
	same(t, "without headings", begin(t, "A.\n\nB.\n").doc().SectionOf(text.Span{End: 1}), text.Span{End: 7})
	r := begin(t, "Intro.\n\n## One\n\nA.\n\n## Two\n\nB.\n\nC.\n")
	for words, want := range map[string]string{"Intro": "Intro.\n\n", "A.": "## One\n\nA.\n\n", "A.\n\n## Two": "## One\n\nA.\n\n## Two\n\nB.\n\nC.\n", "": r.disk} {
		same(t, "the section of "+words, r.doc().SectionOf(r.span(words).Span).Of(r.disk), want)
	}
}

func TestWhatThePersonWritesIsLocked(t *testing.T) {
	r := begin(t, plan, revise(metrics, retention)).accept("retention")
	r.do(reword("metrics", "Count it all."), review.Compare(file, replaced(t, plan, "Anyone", "Nobody")))
	r.do(review.Decline(r.id("Anyone"), "")).edit("Links never expire.", "Links expire soon.\nAfter a day.").edit("a day", "a week")
	same(t, "locks", r.locked(), "- Count it all.|Links expire soon.\nAfter a week.")
	r.refuses(review.ReleaseLocks(r.span("nightly")), "nothing is locked")
	r.refuses(review.SetLock(r.span("\n\n"), review.FreezeText), "select some text")
	r.refuses(review.SetLock(r.doc().At(text.Span{End: 9999}), review.FreezeText), "select it again")
	same(t, "locks", r.do(review.ReleaseLocks(r.span("soon")), review.SetLock(r.span(" nightly"), review.FreezeTone)).locked(), "- Count it all.|nightly")
}

func TestTooManyFindingsAreRefused(t *testing.T) {
	r, flood := begin(t, settled), make([]finding.Finding, finding.Max+1)
	r.refuses(review.Raise(flood...), "10,000")
	r.read = func(*review.Review) (review.Reading, error) { return review.Reading{Findings: flood}, nil }
	r.refuses(review.Rewrite(file, "Other."), "10,000")
	r.read = func(*review.Review) (review.Reading, error) { return review.Reading{}, errFull }
	r.refuses(review.Rewrite(file, "Other."), "full")
}

func TestTheSheetShowsOneOfTwoRivals(t *testing.T) {
	r := begin(t, settled, revise(retention, archive, expiry))
	shown := func(focus string) string { return r.sheet(focus).Changes[0].Finding }
	same(t, "the first", shown(""), "retention")
	same(t, "the one in focus", shown("archive"), "archive")
	r.do(review.Decline("retention", ""))
	same(t, "the pending one", shown(""), "archive")
	r.accept("archive")
	same(t, "the decided one", shown("retention"), "archive")
	same(t, "a blocker's pin", r.sheet("").Pins[2], track.Pin{Span: r.span("Links never expire").Span, Finding: "expiry", Urgent: true})
}

func TestSuggestionsStandInOrderUnderTheirOneHeading(t *testing.T) {
	r := begin(t, settled, revise(metrics, audit))
	added := func(focus string) (all string) {
		for _, change := range r.sheet(focus).Changes {
			all += change.After
		}
		return all
	}
	const want = "\n## Reviewer Suggestions\n\n- Count the failures.\n- Log each download.\n"
	same(t, "pending", added(""), want)
	same(t, "with the second in focus", added("audit"), want)
	r.accept("audit")
	same(t, "with the second accepted", added("metrics"), want)
}

func TestSourceCodeIsNeverReadAsMarkdown(t *testing.T) {
	r := newRig(t, "")
	r.language, r.policy.LockOwnText, r.policy.RaiseChanges = "python", false, false
	r.open().do(review.Rewrite(file, "one = 1\n"))
	same(t, "changes drawn on a new file", len(r.sheet("").Changes), 0)
	r.edit("one = 1\n", "one = 1\n```\n"+strings.Repeat("> ", 200)).do(review.Write()).revised("one", "first").notice()
	same(t, "findings", len(r.Items()), 0)
	same(t, "its outline", r.doc().Markdown, nil)
}

func TestLocksCoverOnlyThePersonsLines(t *testing.T) {
	r := begin(t, settled)
	r.do(review.SetLock(r.span("Exports run nightly."), review.FreezeTone))
	r.do(review.Rewrite(file, strings.NewReplacer("nightly", "daily", "Links never", "Links", "Anyone can share a link.", "## Mine").Replace(settled)))
	same(t, "locks", r.locked(), "Exports run daily.|Exports run daily.|## Mine")
}

func TestTheSheetDrawsEachStateOfAChange(t *testing.T) {
	r := begin(t, "Go {++on++}.\n\nFiles are kept forever.\n\nNew.\n", revise(retention))
	r.do(review.Compare(file, replaced(t, r.disk, "New", "Old")))
	states := func() (all []track.State) {
		for _, change := range r.sheet("").Changes {
			all = append(all, change.State)
		}
		return all
	}
	const pending, accepted, rejected = track.Pending, track.Accepted, track.Rejected
	for _, c := range []struct {
		action func(id string) review.Action
		want   []track.State
	}{
		{func(id string) review.Action { return review.Accept(id, "") }, []track.State{accepted, accepted, accepted}},
		{func(id string) review.Action { return review.Decline(id, "") }, []track.State{rejected, rejected, rejected}},
		{func(id string) review.Action { return review.RequestChange(id, "No.") }, []track.State{pending, rejected, pending}},
		{review.Reinstate, []track.State{pending, pending, pending}},
	} {
		for _, item := range r.Items() {
			r.do(c.action(item.ID))
		}
		same(t, "states", slices.Equal(states(), c.want), true)
	}
	same(t, "the change's sides", r.sheet("").Changes[2].Before+r.sheet("").Changes[2].After, "Old.\nNew.\n")
	r.do(review.AcceptAll()).is("Changed", review.Accepted)
}
