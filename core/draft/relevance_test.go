package draft_test

import (
	"strings"
	"testing"

	"redline/core/finding"
)

const stations = `# Parcel lockers in stations

Each ` + "`door_relay`" + ` opens for a code. Codes last three days. Couriers scan a barcode at the kiosk.

## Open Questions

- Who holds the master key?
- Do we heat the cabinets?
`

func TestAnAnswerByNumberNeedsTheVerdictToFit(t *testing.T) {
	const (
		long    = "Q1: Round each invoice once, after tax, since rounding every row drifts by several cents per month.\n"
		answers = "Verdict: APPROVED\n\n## Answers\n\n- "
		nits    = "\n## Suggestions\n\n- "
	)
	for _, tt := range []struct {
		name, review string
		placed       bool
		status       finding.Status
	}{
		{"terse", answers + "Q1: The station manager.\n", true, finding.Approved},
		{"long and unrelated", answers + long, false, finding.Approved},
		{"under the draft's title", "# Review: Station lockers\n\n" + answers + long, true, finding.Approved},
		{"citing the draft", answers + long + nits + "Test `door_relay`, and \"codes last three days\".\n", true, finding.Approved},
		{"in the question's words", answers + "Q1: The manager holds the master key, in a safe that the night shift can reach with a witness.\n", true, finding.Approved},
		{"under another title", "# Review: Invoice rounding\n\n" + answers + "Q1: Yes.\n", false, finding.Approved},
		{"another title and names", "# Review: Invoice rounding\n\n" + answers + "Q1: Yes.\n" + nits + "Test `tax_rate` and `round_up`.\n", false, finding.Unknown},
		{"none of its rarer words is there", answers + "Q1: Yes.\n" + nits + "Invoices round tax per ledger currency, so cents drift between quarterly payroll statements.\n", false, finding.Unknown},
		{"a title about the review", "# Review: second round, approved\n\n" + answers + "Q1: Me.\n", true, finding.Approved},
	} {
		v := read(t, tt.review)
		got := apply(t, stations, applyOptions{}, v)
		if placed := strings.Contains(got.Text, "key?~~"); placed != tt.placed || got.Status != tt.status || (len(got.Warnings) == 0) != placed {
			t.Errorf("%s: placed %v, status %s, warnings %q", tt.name, placed, got.Status, got.Warnings)
		}
		if tt.status == finding.Unknown && (got.Text != stations || !strings.Contains(got.Warnings[0], "another draft")) {
			t.Errorf("%s: gives %q with warnings %q", tt.name, got.Text, got.Warnings)
		}
		if again := apply(t, got.Text, applyOptions{}, v); again.Text != got.Text {
			t.Errorf("%s: a second time gives %q", tt.name, again.Changes)
		}
	}
}

func TestAReviewThatOnlyProposesNamesIsNotForeign(t *testing.T) {
	v := read(t, "Verdict: APPROVED. The parcel lockers are fine.\n\n## Suggestions\n\n- Add `a_b`, `c_d`, `e_f`, `g_h` and `i_j`.\n")
	if got := apply(t, stations, applyOptions{}, v); len(got.Changes) != 1 || len(got.Warnings) > 0 {
		t.Errorf("got %+v", got)
	}
}
