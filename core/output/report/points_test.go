package report

import (
	"testing"

	"redline/core/finding"
	"redline/core/review"
)

func TestAPointIsKnownByItsTitleOrMostOfItsWords(t *testing.T) {
	item := func(title, body string) *review.Item {
		return &review.Item{Finding: finding.Finding{Title: title, Body: body}}
	}
	known := pointsOf([]*review.Item{item("Expiry", "Links last."), item("", "one two three four five"), item("", "one two")})
	for other, want := range map[*review.Item]bool{
		item("expiry", "In other words."):           true,
		item("", "one two three four six"):          true,
		item("", "six one two three four"):          true,
		item("", "one two three six seven"):         false,
		item("", "one two three"):                   false,
		item("", "one two three four five six ten"): false,
		item("", ""): false,
	} {
		if got := known.include(other); got != want {
			t.Errorf("%q: got %v, want %v", other.Text(), got, want)
		}
	}
}
