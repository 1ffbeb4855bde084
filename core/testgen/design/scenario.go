package design

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/words"
)

// Scenario is one test to write: a row, or a row of each table. Its cells are
// those of the scenario table, and its ID is that of the plan table.
type Scenario struct {
	Row
	Rows        []Row    // what it was made from, the scenario table's first
	Line        int      // of its row or its first words, from 1
	Fingerprint string   // changes when what it asks for does
	Calls       []string // the declared functions that it writes out a call to
}

// merge pairs the rows that share a number, in the order of their first
// appearance. Rows with one id in one kind of table stay apart.
func merge(rows []Row) []Scenario {
	type side struct {
		key  string
		plan bool
	}
	var scenarios []Scenario
	unpaired := map[side]int{}
	for _, row := range rows {
		other := side{row.Key(), !row.Plan}
		if at, found := unpaired[other]; found && !different(scenarios[at].Row, row) {
			scenarios[at] = pair(scenarios[at].Row, row)
			delete(unpaired, other)
			continue
		}
		unpaired[side{row.Key(), row.Plan}] = len(scenarios)
		scenarios = append(scenarios, Scenario{Row: row, Rows: []Row{row}})
	}
	return scenarios
}

func pair(plan, detail Row) Scenario {
	if detail.Plan {
		plan, detail = detail, plan
	}
	s := Scenario{Row: detail, Rows: []Row{detail, plan}}
	s.ID, s.Number = plan.ID, plan.Number
	s.Description = cmp.Or(detail.Description, plan.Description)
	s.Expected = cmp.Or(detail.Expected, plan.Expected)
	s.Manual = detail.Manual && plan.Manual // where the tables disagree, asking for a test hides nothing
	s.Requirements = distinct(slices.Concat(plan.Requirements, detail.Requirements))
	return s
}

// different reports whether two rows plainly describe different things: both
// say enough to judge, and they have no word in common, or one among many.
func different(a, b Row) bool {
	ours, theirs := a.stems(), b.stems()
	shared := 0
	for stem := range ours {
		if theirs[stem] {
			shared++
		}
	}
	fewest := min(len(ours), len(theirs))
	return shared == 0 && fewest >= 3 || shared == 1 && fewest >= 9
}

func (r Row) stems() map[string]bool {
	stems := map[string]bool{}
	for _, word := range words.SplitNames(strings.Join([]string{r.Description, r.Input, r.Expected, r.Criteria}, " ")) {
		switch word {
		case "test", "tests", "req", "the", "and", "for", "with", "when", "from", "are", "not", "return", "returns", "returned":
		default:
			if len(word) > 2 {
				stems[Stem(word)] = true
			}
		}
	}
	return stems
}

// Stem is the start that most forms of a word share, also "chunk" with "chunker". It decides which rows
// pair up, and so which tests a file needs, and therefore does not follow changes to words.Stem.
func Stem(word string) string {
	for _, ending := range []string{"ation", "ing", "ion", "ies", "ied", "ed", "es", "s", "e", "y"} {
		if stem, cut := strings.CutSuffix(word, ending); cut && len(stem) > 2 && (ending != "s" || !strings.HasSuffix(stem, "s")) {
			word = stem
			break
		}
	}
	if n := len(word); n > 3 && word[n-1] == word[n-2] {
		word = word[:n-1]
	}
	return word[:min(len(word), 5)]
}

// Stems is those of the words in s that can tell one name from another.
func Stems(s string) []string {
	var found []string
	for _, word := range words.SplitNames(s) {
		switch word {
		case "a", "an", "the", "is", "has", "get", "to", "of", "for", "from", "in", "on", "by", "if", "with", "and", "test":
		default:
			found = append(found, Stem(word))
		}
	}
	return found
}
