package verdict

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// readRetraction notes a block that takes back an approval given in it or above
// it. Such words are too informal to decide anything, so they only cast doubt.
func (p page) readRetraction(b *markdown.Block, whole bool) {
	if !p.approving {
		return
	}
	if b.Kind == markdown.Quote && len(b.Children) > 0 {
		b, whole = b.Children[0], false
	}
	for sentence := range sentences(text.Clip(p.lead(b), 4000)) {
		for line := range strings.Lines(sentence) {
			if retracts(line, whole) {
				p.state(statement{status: finding.Unknown, weight: outright, text: line})
				return
			}
		}
	}
}

// retracts reports whether a sentence goes back on an approval. A bare order to
// stop does so only where the whole draft is the subject.
func retracts(sentence string, whole bool) bool {
	w := words(sentence)
	if !afterthoughts.opens(w) && !halts.find(w) {
		return retractions.affirmed(w)
	}
	opening := words(firstClause(sentence))
	if afterthoughts.whole(opening) && (denials.find(w) || faults.find(w) || demands.find(w) || halts.find(w)) {
		return true
	}
	if said := proseStatus(w); afterthoughts.opens(opening) && said != "" && said != finding.Approved {
		return true
	}
	return retractions.affirmed(w) || whole && slices.ContainsFunc(strings.FieldsFunc(sentence, endsClause), halting)
}

// halting reports whether a clause is no more than an order to stop, such as
// "please don't merge this yet". "Hold off on the cache" is about a part.
func halting(clause string) bool {
	w := words(clause)
	for len(w) > 0 && !halts.opens(w) && (haltFillers.opens(w) || afterthoughts.opens(w) || glue.opens(w)) {
		w = w[1:]
	}
	_, n := halts.prefix(w)
	rest := skipGlue(w[n:])
	return n > 0 && (len(rest) == 0 || haltFillers.opens(rest) || conditions.opens(rest))
}
