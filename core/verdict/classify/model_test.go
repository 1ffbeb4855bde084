package classify

import (
	"testing"

	"redline/core/verdict/segment"
)

func TestTheWeightsAreWholeRows(t *testing.T) {
	if len(weights)%rowSize != 0 || len(Fitted().words) == 0 {
		t.Errorf("%d bytes in rows of %d, with %d words", len(weights), rowSize, len(Fitted().words))
	}
}

func TestThereIsRoomForEachFact(t *testing.T) {
	tree, err := segment.Split("- The latch waits for ever.")
	if err != nil {
		t.Fatal(err)
	}
	d := Describe(tree, Contexts(tree))
	if d.Evidence(tree.Units[0]); d.next > Facts {
		t.Errorf("%d facts in room for %d", d.next, Facts)
	}
}
