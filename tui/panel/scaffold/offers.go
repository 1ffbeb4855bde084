package scaffold

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"redline/core/testgen/scaffold"
	"redline/tui/ui/draw"
)

// offers is what a typed line can call, the likeliest first.
type offers []scaffold.Offer

// lastWord splits off the name that is being typed.
func lastWord(typed string) (before, word string) {
	before = strings.TrimRightFunc(typed, func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return before, typed[len(before):]
}

// matching lists the offers that start with a word, then those that hold it.
func (o offers) matching(word string) offers {
	var starting, holding offers
	for _, offer := range o {
		if at := strings.Index(strings.ToLower(offer.Name), strings.ToLower(word)); at == 0 {
			starting = append(starting, offer)
		} else if at > 0 {
			holding = append(holding, offer)
		}
	}
	return append(starting, holding...)
}

// called is the index of the offer whose bracket was opened last, or -1.
func (o offers) called(typed string) int {
	found, latest := -1, 0
	for i, offer := range o {
		at := strings.LastIndex(typed, offer.Name+"(")
		if _, joined := lastWord(typed[:max(at, 0)]); at >= latest && joined == "" {
			found, latest = i, at
		}
	}
	return found
}

// complete finishes the name that is being typed. On a lone name, it goes on to the next offer,
// and after a whole call, to the comparison.
func (o offers) complete(typed string) string {
	if at := o.called(typed); at >= 0 && typed == o[at].Name+"(" {
		return o[(at+1)%len(o)].Name + "("
	}
	if call := strings.TrimRight(typed, " "); strings.HasSuffix(call, ")") {
		if strings.Contains(call, "==") || strings.Count(call, "(") != strings.Count(call, ")") {
			return typed
		}
		return call + " == "
	}
	before, word := lastWord(typed)
	fits := o.matching(word)
	if len(fits) == 0 || word == "" && typed != "" && !strings.ContainsAny(typed[len(typed)-1:], " (=") {
		return typed
	}
	if object, _, isMethod := strings.Cut(fits[0].Name, "."); isMethod && strings.HasSuffix(before, ".") {
		return before + fits[0].Name[len(object)+1:] + "("
	}
	return before + fits[0].Name + "("
}

// guide gives the two forms of a line, and the signatures that fit what is typed so far.
func (o offers) guide(forms, typed string) string {
	const most = 3
	_, word := lastWord(typed)
	fits := o.matching(word)
	if at := o.called(typed); at >= 0 {
		if word == "" || len(fits) == 0 || !strings.HasPrefix(fits[0].Name, word) {
			fits = nil
		}
		fits = slices.Compact(append(offers{o[at]}, fits...))
	}
	rows := []string{"Type " + forms + "."}
	if len(fits) > most {
		rows[0] += fmt.Sprintf(" Tab offers these and %d more:", len(fits)-most)
	}
	for _, offer := range fits[:min(len(fits), most)] {
		rows = append(rows, "› "+draw.Line(offer.Signature))
	}
	return strings.Join(rows, "\n")
}
