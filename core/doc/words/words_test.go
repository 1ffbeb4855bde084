package words_test

import (
	"strings"
	"testing"

	"redline/core/doc/words"
)

func TestSplitting(t *testing.T) {
	const s = "**Été** `max_age`, 2日本 openDoor"
	for _, c := range [][2]string{
		{strings.Join(words.Split(s), "|"), "été|max|age|2|日|本|opendoor"},
		{strings.Join(words.SplitNames(s), "|"), "été|max|age|2|日|本|open|door"},
		{words.Key(s), "été max age 2 日 本 opendoor"},
		{strings.Join(words.Terms("Should the doors be locked, or is locking a door slow?"), "|"), "door|lock|slow"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestTheFormsOfAWordShareAStem(t *testing.T) {
	for _, forms := range []string{"parse parses parsing parsed", "retry retries", "stop stopped", "validate validation"} {
		if got := words.Terms(forms); len(got) != 1 {
			t.Errorf("%q gives %q", forms, got)
		}
	}
	if got := words.Shared(words.Terms("red doors"), words.Terms("a door is blue")); got != 1 {
		t.Errorf("%d terms are shared", got)
	}
}

func FuzzSpans(f *testing.F) {
	f.Add("Été 日本 \xff a_b")
	f.Fuzz(func(t *testing.T, s string) {
		end := 0
		for span := range words.Spans(s) {
			if span.Start < end || span.Len() <= 0 || span.End > len(s) {
				t.Fatalf("%v follows offset %d", span, end)
			}
			end = span.End
		}
	})
}

func TestRareStems(t *testing.T) {
	for word, want := range map[string]bool{"lockers": true, "testing": false, "t080": false, "db": false} {
		if words.IsRare(words.Stem(word)) != want {
			t.Errorf("%s: want %v", word, want)
		}
	}
}
