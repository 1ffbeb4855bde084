package wording

import "testing"

func TestEachLexiconHasRoomToSpare(t *testing.T) {
	for _, index := range []*lexicon{labels(), rulings()} {
		used := 0
		for _, s := range index.slots {
			if s.key != 0 {
				used++
			}
		}
		if used == 0 || 3*used > 2*len(index.slots) {
			t.Errorf("%d of %d slots are used; give it another size", used, len(index.slots))
		}
	}
}
