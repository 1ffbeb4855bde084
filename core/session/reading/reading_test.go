package reading_test

import (
	"fmt"
	"strings"
	"testing"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/reading"
	"redline/core/session/sessiontest"
)

const (
	plan = "# Export plan\n\nFiles are kept forever.\n\nLinks never expire.\n\nThe job runs nightly.\n"
	said = `# Review

I read the whole plan today.

## Blocking issues

1. Storage grows without bound. Nobody owns the bucket.

## Minor issues

1. "Links never expire" is unsafe.
2. The wording is loose in places.

## Verdict

REVISE
`
)

type place struct{ *sessiontest.Place }

func open(t *testing.T) place {
	return place{sessiontest.New(t, "Ada", plan).Put("said.md", said).Open("said.md")}
}

func (p place) read() reading.Reading {
	return reading.Of(p.Review(), p.Session.Verdicts.List[0].Verdict)
}

func (p place) part(words string) reading.Part {
	p.Helper()
	for _, part := range p.read().Parts {
		if strings.Contains(part.Of(said), words) {
			return part
		}
	}
	p.Fatalf("no part says %q", words)
	return reading.Part{}
}

// findings gives the severity and the words of each part that is a finding.
func (p place) findings() (all string) {
	for _, part := range p.read().Parts {
		if part.Item != nil {
			all += fmt.Sprintf("%s: %s\n", part.Item.Severity, text.Head(part.Item.Text(), 13))
		}
	}
	return all
}

// group is the units that hold some words.
func (p place) group(severity finding.Severity, words ...string) agent.Group {
	group := agent.Group{Severity: severity}
	for n, unit := range p.read().Units() {
		for _, each := range words {
			if strings.Contains(unit, each) {
				group.Units = append(group.Units, n)
			}
		}
	}
	return group
}

const storage, links, loose = "blocking: Storage grows\n", "minor: \"Links never \n", "minor: The wording i\n"

func TestARemarkBecomesAFindingAndAFindingARemark(t *testing.T) {
	p := open(t)
	p.Same("as read", p.findings(), storage+links+loose)
	p.Do(p.read().Promote(p.part("whole plan")))
	p.Same("the remark, after opening again", p.Open("said.md").Item("whole plan").Open(), true)
	p.Same("it is a finding", p.part("whole plan").Item != nil, true)

	id := p.ID("wording is loose")
	p.Do(review.Regroup([]string{id}, nil, review.AsRemark))
	p.Same("set aside", p.part("wording is loose").Item, (*review.Item)(nil))
	p.Do(p.read().Promote(p.part("wording is loose")))
	p.Same("the same finding is back", p.part("wording is loose").Item.ID, id)
}

func TestThePiecesOfABlockerAllBlock(t *testing.T) {
	p := open(t)
	part := p.part("Storage grows")
	cuts := p.read().Cuts(part)
	cut := cuts[len(cuts)-1]
	p.Same("the last cut", strings.HasPrefix(said[cut:], "Nobody owns"), true)
	p.Do(p.read().Split(part, cut))
	p.Same("the findings", p.findings(), storage+"blocking: Nobody owns t\n"+links+loose)
}

func TestAFindingTakesInTheRemarkBesideIt(t *testing.T) {
	p := open(t)
	p.Do(review.Regroup([]string{p.ID("wording is loose")}, nil, review.AsRemark))
	p.Do(p.read().Extend(p.part("Links never"), p.part("wording is loose")))
	both := p.part("Links never")
	p.Same("one finding has both", both.Item == p.part("wording is loose").Item && both.Item.Open(), true)
	p.Same("its place", p.Review().Where(both.Item.Place), "line 5")
	p.Same("it splits at its lines", fmt.Sprint(p.read().Cuts(both)), fmt.Sprint([]int{strings.Index(said, "2. The wording")}))
}

func (p place) sort(groups ...agent.Group) (told string) {
	for _, move := range p.read().Moves(groups) {
		told += move.What + "\n"
		if move.Action != nil {
			p.Do(move.Action)
		}
	}
	return told
}

func TestAnAgentsSortingAddsPinsAndRanksButNeverEasesABlocker(t *testing.T) {
	p := open(t)
	pinned := p.group(finding.High, "wording is loose")
	pinned.Place = p.At("runs nightly")
	p.Same("the moves", p.sort(p.group(finding.High, "whole plan"), p.group(finding.Minor, "Storage grows"), pinned),
		"A new high finding\nFrom blocking to minor, but only you can ease what blocks\nFrom minor to high\nPinned to line 7\nOnly a remark\n")
	p.Same("the findings", p.findings(), "high: I read the wh\n"+storage+"high: The wording i\n")
}

func TestAnAgentsSortingJoinsFindingsAndLeavesDecidedOnesAlone(t *testing.T) {
	p := open(t)
	p.Same("a blocker left out", p.sort(p.group(finding.Minor, "Links never", "wording is loose")),
		"Two findings are one\nOnly a remark, but only you can ease what blocks\n")
	p.Same("joined", p.part("Links never").Item, p.part("wording is loose").Item)
	p.Do(review.Accept(p.ID("Storage grows"), ""), review.Accept(p.part("Links never").Item.ID, ""))
	p.Same("once all is decided", p.sort(p.group(finding.High, "Links never")), "")
}
