package pin

import "redline/core/doc/words"

// Holds reports whether the draft has a phrase's words, in that order.
func (x *Index) Holds(phrase string) bool {
	for place := range x.phrases().find(phrase) {
		if !x.skips(place) {
			return true
		}
	}
	return false
}

// Clues counts the distinct names and quotes in prose that the draft holds, and
// those that it lacks. A section or test that it lacks is missing too, but one
// that it has proves nothing: most drafts have a section 2.
func (x *Index) Clues(prose string) (held, missing int) {
	prose = withoutFences(prose)
	quotes, names := mentions(prose)
	seen := map[string]bool{}
	for _, clue := range append(append(quotes, names...), identifiers(prose)...) {
		key := words.Key(clue)
		if seen[key] || len(words.Split(clue)) < 2 && !isIdentifier(clue) {
			continue
		}
		if seen[key] = true; x.Holds(clue) {
			held++
		} else {
			missing++
		}
	}
	lacked := map[label]bool{}
	for l := range cited(prose, false) {
		if _, defined := x.labels()[l]; !defined && (l.family == sectionFamily || l.family == testFamily) {
			lacked[l] = true
		}
	}
	return held, missing + len(lacked)
}
