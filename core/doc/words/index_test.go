package words_test

import (
	"strings"
	"testing"

	"redline/core/doc/words"
)

func TestTheClosestTextSharesMostTerms(t *testing.T) {
	var index words.Index[string]
	for _, text := range []string{"lock leaks", "lock timeout retry", "timeout retry cache"} {
		index.Add(strings.Fields(text))
	}
	for _, c := range []struct {
		terms         string
		refused, want int
	}{{"lock timeout retry", -1, 1}, {"lock timeout retry", 1, 2}, {"retry timeout", -1, 1}, {"lock", 0, 1}, {"door", -1, -1}} {
		if got := index.Closest(strings.Fields(c.terms), func(number, _ int) bool { return number != c.refused }); got != c.want {
			t.Errorf("%q without %d gives %d, want %d", c.terms, c.refused, got, c.want)
		}
	}
}
