package dialog

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"
)

func TestALongTextIsEditedAsIfItWereAllInTheField(t *testing.T) {
	for seed, piece := range []string{"One line, 漢字 and all.\n", "One sentence of many, é. "} {
		random, f := rand.New(rand.NewPCG(uint64(seed), 0)), newField()
		want := []rune(strings.Repeat(piece, 300))
		cursor := len(want)
		f.set(string(want))
		for range 12 {
			code := []rune{tea.KeyLeft, tea.KeyLeft, tea.KeyRight, tea.KeyBackspace, 'x', tea.KeyHome}[random.IntN(6)]
			for range 1 + random.IntN(40) {
				pressed := tea.KeyPressMsg{Code: code}
				switch {
				case code == tea.KeyHome:
					pressed.Mod, cursor = tea.ModCtrl, 0
				case code == tea.KeyLeft:
					cursor = max(0, cursor-1)
				case code == tea.KeyRight:
					cursor = min(len(want), cursor+1)
				case code == 'x':
					pressed.Text, want, cursor = "x", slices.Insert(want, cursor, 'x'), cursor+1
				case cursor > 0:
					want, cursor = slices.Delete(want, cursor-1, cursor), cursor-1
				}
				f.press(pressed)
			}
			f.insert(strings.Repeat(piece, 20))
			want, cursor = slices.Insert(want, cursor, []rune(strings.Repeat(piece, 20))...), cursor+20*len([]rune(piece))
			if left, right := f.halves(); left != string(want[:cursor]) || right != string(want[cursor:]) {
				t.Fatalf("seed %d: the field has %d and %d bytes, want the cursor at character %d of %d", seed, len(left), len(right), cursor, len(want))
			}
		}
	}
}
