package classify

import (
	"strings"
	"testing"
)

func TestEachLineOfTheWeightsIsOneWeight(t *testing.T) {
	if got, want := len(Fitted()), strings.Count(weights, "\n"); got != want || want == 0 {
		t.Errorf("%d weights from %d lines", got, want)
	}
	for feature, weight := range Fitted() {
		if weight == 0 {
			t.Errorf("%v has no weight", feature)
		}
	}
}
