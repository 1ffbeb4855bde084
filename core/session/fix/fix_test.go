//go:build unix

package fix

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/sys/config"
)

var files = []text.File{{Name: "draft.md", Text: "red green blue\n"}}

func replace(start, end int, updated string) finding.Edits {
	return finding.EditsIn("draft.md", text.Edit{Span: text.Span{Start: start, End: end}, New: updated})
}

func TestFindingsKeepTheirIdsAndGainWhatArrived(t *testing.T) {
	findings := []finding.Finding{
		{ID: "worked-in", Kind: finding.Suggestion, Fix: finding.Fix{Proposal: "Use pink."}},
		{ID: "declined", Kind: finding.Suggestion, Fix: finding.Fix{Proposal: "Use grey."}},
		{ID: "passed-over", Kind: finding.Issue},
		{ID: "has-one", Kind: finding.Issue, Fix: finding.Fix{Edits: replace(10, 14, "navy")}},
		{ID: "answer", Kind: finding.Resolution, Fix: finding.Fix{Proposal: "Yes."}},
		{ID: "question", Kind: finding.Question},
	}
	const answer = `{"declined": [{"finding": "declined", "reason": "Too dull."}], "edits": [
		{"finding": "worked-in", "find": "red", "replace": "pink"}, {"finding": "f9", "find": "green", "replace": "lime"}]`
	var asked []string
	result, err := Draft(t.Context(), files, findings, Options{
		Agent: agent.Agent{Name: "fake", Args: []string{"sh", "-c", `echo "$0"; exit 1`, answer}},
		Meter: agent.NewMeter(config.Limits{}, 0, func(c agent.Call) { asked = c.Findings }),
	})
	if err == nil || !slices.Equal(asked, []string{"worked-in", "declined", "passed-over"}) || len(result.Findings) != 7 {
		t.Fatalf("asked about %v, and got %+v, %v", asked, result, err)
	}
	want := slices.Clone(findings)
	want[0].Fix = finding.Fix{Edits: replace(0, 3, "pink"), By: "fake"}
	want[1].Fix = finding.Fix{Proposal: "Use grey.", By: "fake", Note: "Too dull."}
	if diff := cmp.Diff(want, result.Findings[:6]); diff != "" {
		t.Error(diff)
	}
	stray := result.Findings[6]
	if stray.ID == "" || !stray.Fix.Guessed || stray.Place.Of(files[0].Text) != "green" || stray.Title != "A change by fake for f9" {
		t.Errorf("got %+v", stray)
	}
}

func TestWithNothingToFixNothingIsSent(t *testing.T) {
	result, err := Draft(t.Context(), files, []finding.Finding{{ID: "q", Kind: finding.Question}}, Options{Agent: agent.Agent{Args: []string{"false"}}})
	if len(result.Findings) != 1 || err != nil {
		t.Errorf("got %+v, %v", result, err)
	}
}
