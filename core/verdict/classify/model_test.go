package classify

import (
	"testing"

	"redline/core/verdict/segment"
)

func TestTheWeightsHaveEveryRow(t *testing.T) {
	if want := len(Model{}) * (4*Slots + (Facts+Slots+int(Links)*Width)*Width); len(weights) != want {
		t.Errorf("%d bytes, want %d; run the program in ../fit", len(weights), want)
	}
}

func TestThereIsRoomForEachFact(t *testing.T) {
	tree, err := segment.Split("- The latch waits for ever.")
	if err != nil {
		t.Fatal(err)
	}
	d := Describe(tree, Contexts(tree))
	if d.Features(tree.Units[0]); d.next > Facts {
		t.Errorf("%d facts in room for %d", d.next, Facts)
	}
}
