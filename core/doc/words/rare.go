package words

import (
	_ "embed" // for the list of everyday stems
	"strings"
	"sync"
)

// The list holds the stems that reviews from eight or more repositories use.
// fit.go writes it, and has to be run again when Stem changes.
//
//go:embed everyday.txt
var everydayList string

var everyday = sync.OnceValue(func() map[string]bool {
	stems := make(map[string]bool, strings.Count(everydayList, "\n"))
	for stem := range strings.FieldsSeq(everydayList) {
		stems[stem] = true
	}
	return stems
})

// IsRare reports whether a stem says something of a text's subject: it is no
// number, and not one that any review might use.
func IsRare(stem string) bool {
	return len(stem) > 2 && !strings.ContainsFunc(stem, isDigit) && !everyday()[stem]
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }
