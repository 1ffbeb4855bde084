package draft_test

import (
	"slices"
	"testing"

	"redline/core/finding"
)

const doors = "# Doors\n\n## 1. Codes\n\nThe code is the door number. A courier types the code on the keypad.\n\n## 2. Power\n\nMains only.\n"

func TestOnePointFromTwoReviewersIsOneFinding(t *testing.T) {
	first := issue("Section 1 makes the code the door number, which a thief can guess. Draw a random code.")
	second := issue("§1: any thief reads the number off the door. The code has to be random.")
	first.Kind, first.Severity, second.Severity = finding.Suggestion, finding.Minor, finding.Blocking
	alone := gather(t, doors, raising("a.md", first)).Findings[0]
	found := gather(t, doors, raising("a.md", first), raising("b.md", second)).Findings
	if len(found) != 1 {
		t.Fatalf("got %+v", found)
	}
	f := found[0]
	if f.ID != alone.ID || f.Kind != finding.Issue || f.Severity != finding.Blocking || f.Fix.Proposal != "" || !slices.Equal(f.Raisers(), []string{"a.md", "b.md"}) {
		t.Errorf("got %+v", f)
	}
	holds(t, f.Text(), first.Body, second.Body)
}

func TestAPointThatAReviewRepeatsIsOneFinding(t *testing.T) {
	const point = "The keypad freezes in winter."
	found := gather(t, doors, raising("a.md", issue(point+" Heat it."), issue("**"+point+"**"))).Findings
	if len(found) != 1 || len(found[0].Origins) != 2 || found[0].Body != point+" Heat it." {
		t.Errorf("got %+v", found)
	}
}

func TestDifferentPointsStayApart(t *testing.T) {
	for _, pair := range [][2]string{
		{"Section 1: the door code that a courier types is too short.", "Section 1: the keypad shows the door code as a courier types."},
		{"Section 1 needs a test for an expired parcel code.", "Section 1 needs a test for a duplicate parcel code."},
		{"Section 1 lacks a random delay against a thief.", "Section 2 lacks a random delay against a thief, and a battery."},
		{"Section 1 promises a courier the door code, but no expiry.", "Section 1 promises the courier a keypad at every door, which costs too much."},
		{"Section 1 should lock the keypad after three guesses.", "Section 1 should not lock the keypad after three guesses."},
	} {
		if found := gather(t, doors, raising("a.md", issue(pair[0])), raising("b.md", issue(pair[1]))).Findings; len(found) != 2 {
			t.Errorf("%q are merged", pair)
		}
	}
}
