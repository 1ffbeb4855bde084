package draft_test

import (
	"cmp"
	"fmt"
	"strings"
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

func TestAdviceAndPlaceholdersStayProse(t *testing.T) {
	const src = "# T\n\nParcels wait for ever. Then they go.\n"
	for _, proposed := range []string{"consider a limit, perhaps a week", "a week ... (rest unchanged)", "a week [existing text]", "Clarify how long"} {
		updates(t, src, src+"\n"+heading+"- Reword.\n", applyOptions{}, replacing("for ever", proposed))
	}
	updates(t, src, strings.Replace(src, "for ever", "for `f(...)` days", 1), applyOptions{}, replacing("for ever", "for `f(...)` days"))
}

func TestAReplacementKeepsItsBlockWhole(t *testing.T) {
	const table, fence = "| a | b |\n|-|-|\n| red | two |\n", "```\nred\n```\n"
	for _, tt := range []struct{ src, old, new, want string }{
		{table, "red", "x | y\nz", "| a | b |\n|-|-|\n| x \\| y z | two |\n"},
		{table, "| red | two |", "| x | 2 |\n| y | 3 |", "| a | b |\n|-|-|\n| x | 2 |\n| y | 3 |\n"},
		{table, "red | two", "gone", ""},
		{"> It is red.\n", "red.", "blue.\n\nOr green.", "> It is blue.\n>\n> Or green.\n"},
		{"- a\n\n  ```\n  red\n  ```\n", "red", "x\ny", "- a\n\n  ```\n  x\n  y\n  ```\n"},
		{fence, "red", "```\nblue\n```", ""},
		{fence, "red\n```", "blue", ""},
		{"It is red.\n", "red.", "so:\n```\nx", ""},
	} {
		want := cmp.Or(tt.want, tt.src+"\n"+heading+"- Reword.\n")
		updates(t, tt.src, want, applyOptions{}, replacing(tt.old, tt.new))
	}
}

func TestAChainOfReplacementsLandsOnce(t *testing.T) {
	chain := func(steps ...string) verdict.Verdict {
		v := answering()
		for i := range steps[1:] {
			point := replacing(steps[i], steps[i+1]).Points[0]
			point.Body = fmt.Sprintf("Step %d.", i+1)
			v.Points = append(v.Points, point)
		}
		return v
	}
	updates(t, "# T\n\nUse red, blue, green.\n", "# T\n\nUse blue, green, pink.\n", applyOptions{}, chain("red", "blue", "green", "pink"))
	updates(t, "# T\n\nUse red.\n", "# T\n\nUse blue.\n\n"+heading+"- Step 2.\n", applyOptions{}, chain("red", "blue", "green"))
	updates(t, "# T\n\nUse red, blue.\n", "# T\n\nUse red, blue.\n\n"+heading+"- Step 1.\n- Step 2.\n", applyOptions{}, chain("red", "blue", "red"))
}
