package text_test

import (
	"testing"

	"redline/core/doc/text"
)

func TestOneOfMatchesWholeWords(t *testing.T) {
	for word, want := range map[string]bool{"int8": true, "uint": true, "int": true, "in": false, "nt": false, "": false} {
		if got := text.OneOf(word, "int8 uint int"); got != want {
			t.Errorf("OneOf(%q) = %v", word, got)
		}
	}
}

func TestContainsFoldIgnoresCase(t *testing.T) {
	for s, want := range map[string]bool{"Open QUESTIONS": true, "question": true, "Été: Question": true, "questio": false, "": false} {
		if got := text.ContainsFold(s, "question"); got != want {
			t.Errorf("ContainsFold(%q) = %v", s, got)
		}
	}
}
