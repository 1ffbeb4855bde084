package finding

import (
	"encoding/json"
	"slices"
	"testing"

	"redline/core/doc/text"
)

func TestTextJoinsTitleAndBody(t *testing.T) {
	for _, c := range []struct{ title, body, want string }{
		{"Speed", "Cache it.", "Speed: Cache it."},
		{"Is it fast?", "Measure.", "Is it fast? Measure."},
		{"Speed", "", "Speed"},
		{"", "Cache it.", "Cache it."},
	} {
		if got := (Finding{Title: c.title, Body: c.body}).Text(); got != c.want {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}

func TestOnlyAMinorCheckIsAWarning(t *testing.T) {
	for severity, want := range map[Severity]bool{Blocking: true, High: true, Minor: false} {
		if (Finding{Severity: severity}).IsError() != want {
			t.Errorf("%s: want IsError %v", severity, want)
		}
	}
}

func ids(findings ...Finding) []string {
	Identify(findings)
	var all []string
	for _, f := range findings {
		all = append(all, f.ID)
	}
	return all
}

func TestAnIDComesFromContentNotPlace(t *testing.T) {
	here := ids(Finding{Title: "ab", Body: "c", Place: Location{File: "a.md", Span: text.At(1)}})[0]
	if moved := ids(Finding{Title: "ab", Body: "c", Place: Location{File: "a.md", Span: text.At(9)}})[0]; moved != here {
		t.Errorf("%s became %s", here, moved)
	}
	if other := ids(Finding{Title: "a", Body: "bc"})[0]; other == here {
		t.Errorf("other content has the same id %s", other)
	}
}

func TestIDsAreNeverShared(t *testing.T) {
	for _, c := range []struct{ given, want []string }{
		{[]string{"a", "a", "b", "a"}, []string{"a", "a-2", "b", "a-3"}},
		{[]string{"a", "a-2", "a"}, []string{"a", "a-2", "a-3"}},
		{[]string{"a", "a", "a-2"}, []string{"a", "a-2", "a-2-2"}},
	} {
		var findings []Finding
		for _, id := range c.given {
			findings = append(findings, Finding{ID: id})
		}
		if got := ids(findings...); !slices.Equal(got, c.want) {
			t.Errorf("%v: got %v", c.given, got)
		}
	}
}

// Journals hold this form and this id, so a change here needs a new format number.
func TestTheStoredForm(t *testing.T) {
	f := Finding{ID: ID("a", "b"), Source: FromDraft, Kind: Check, Severity: Minor, Place: Location{File: "a.md", Span: text.At(2)}, Fix: Fix{Edits: EditsIn("a.md", text.Insert(2, "x"))}}
	const want = `{"id":"59b271ae1bbc","source":"draft","kind":"check","severity":"minor","place":{"file":"a.md","start":2,"end":2},"fix":{"edits":{"a.md":[{"start":2,"end":2,"new":"x"}]}}}`
	if got, err := json.Marshal(f); err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestTheStrictestStatusCounts(t *testing.T) {
	order := []Status{Approved, Unknown, Discuss, Revise, Rejected}
	for i, a := range order {
		for j, b := range order {
			if got := Strictest(a, b); got != order[max(i, j)] {
				t.Errorf("%s and %s gave %s", a, b, got)
			}
		}
	}
	if got := Strictest(); got != Unknown {
		t.Errorf("no reviewer gave %s", got)
	}
	if got := Strictest(Approved, ""); got != Unknown {
		t.Errorf("a status that is none of ours gave %s", got)
	}
}
