package draft_test

import (
	"testing"

	"redline/core/draft"
	"redline/core/finding"
	"redline/core/verdict"
)

func TestAReplacementInASentenceIsATrackedChange(t *testing.T) {
	const src = "# Lockers\n\nThe code is the door number.\n"
	for sentence, want := range map[string]string{
		`"The code is the door number" is guessable. Replace it with "The code is random."`: "# Lockers\n\nThe code is random.\n",
		`“the door number.” should read “six digits.”`:                                      "# Lockers\n\nThe code is six digits.\n",
		`"the door number" is guessable, but don't replace it with "the date".`:             src,
		`"the door number" is as guessable as "the date".`:                                  src,
	} {
		found := gather(t, src, read(t, "Verdict: REVISE\n\n## Issues\n\n- "+sentence+"\n")).Findings
		if got := edited(t, src, found[0].Fix.Edits[""]); got != want {
			t.Errorf("%s gives %q", sentence, got)
		}
	}
}

func TestAFixStatedAsAReplacementMakesTheSameChange(t *testing.T) {
	const src = "Bank A\nIt locks.\n\nBank B\nIt locks.\n"
	fix := func(r ...verdict.Replacement) finding.Finding {
		return gather(t, src, verdict.Verdict{Points: []verdict.Point{{Replacements: r}}}).Findings[0]
	}
	state := draft.Replacements(parse(t, src))
	first := fix(verdict.Replacement{Old: "B\nIt locks", New: "B\nIt opens"})
	if got := edited(t, src, fix(state(first.Fix.Edits[""])...).Fix.Edits[""]); got != "Bank A\nIt locks.\n\nBank B\nIt opens.\n" || state(nil) != nil {
		t.Errorf("got %q", got)
	}
}
