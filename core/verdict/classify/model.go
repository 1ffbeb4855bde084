package classify

import (
	_ "embed" // for the weights
	"encoding/binary"
	"sync"

	"redline/core/verdict/segment"
)

// Members is how many sets of weights are fitted, each from another start. Their mean is steadier than any one.
const Members = 2

// A file of weights is used as it lies. It opens with a hash table of words, four bytes a slot. Rows follow: one for each fact, one for
// each slot, and then those of the links. A row has a byte for each weight of each member, counted in steps of Grain from Zero.
const (
	Slots   = 1 << slotBits
	RowSize = Members * Width
	Grain   = 1.0 / 64
	Zero    = 128

	slotBits = 14
)

// Model is each member's weights for the links and the features.
type Model struct {
	links       [Members][Links]Square
	table, rows []byte
}

//go:embed weights.bin
var weights []byte

// Fitted is the model that comes with redline.
var Fitted = sync.OnceValue(func() *Model { return Load(weights) })

// Load takes a file of weights.
func Load(file []byte) *Model {
	m := &Model{table: file[:4*Slots], rows: file[4*Slots:]}
	for n, weight := range m.rows[(Facts+Slots)*RowSize:] {
		m.links[n%RowSize/Width][n/RowSize/Width][n/RowSize%Width][n%Width] = Grain * (float32(weight) - Zero)
	}
	return m
}

// Slot is where a word is in a table, or else the free slot that it would have.
func Slot(table []byte, word Feature) (slot int, isThere bool) {
	for slot = int(word * 0x9e3779b1 >> (32 - slotBits)); ; slot = (slot + 1) % Slots {
		if held := Feature(binary.LittleEndian.Uint32(table[4*slot:])); held == word || held == 0 {
			return slot, held == word
		}
	}
}

// odds is the log odds of each unit of a tree.
func (m *Model) odds(tree *segment.Tree, contexts []Context) [][outputs]float32 {
	var passes [Members]Pass
	for member := range passes {
		passes[member] = Pass{Links: &m.links[member], Vectors: make([]Vector, len(tree.Units), 2*len(tree.Units)+16)}
	}
	describer, odds := Describe(tree, contexts), make([][outputs]float32, len(tree.Units))
	for i, u := range tree.Units {
		for _, e := range describer.Evidence(u) {
			m.add(&passes, i, e)
		}
	}
	for member := range passes {
		for i, last := range passes[member].Run(tree) {
			for output := range outputs {
				odds[i][output] += last[output] / Members
			}
		}
	}
	return odds
}

// add adds the rows of up to 256 features to a unit's vectors. One addition sums four weights, in 16 bits each.
func (m *Model) add(passes *[Members]Pass, unit int, e Evidence) {
	const everyOther = 0x00ff00ff00ff00ff
	var sums [RowSize / 8][2]uint64
	zero := 0
	for _, f := range e.Features {
		at := int(f)
		if f.IsWord() {
			slot, isThere := Slot(m.table, f)
			if at = Facts + slot; !isThere {
				continue
			}
		}
		row := (*[RowSize]byte)(m.rows[at*RowSize:])
		for i := range sums {
			eight := binary.LittleEndian.Uint64(row[8*i:])
			sums[i][0], sums[i][1] = sums[i][0]+eight&everyOther, sums[i][1]+eight>>8&everyOther
		}
		zero += Zero
	}
	for n := 0; n < 2*len(sums) && zero > 0; n++ {
		four, v, grain := sums[n/2][n%2], passes[4*n/Width].Vectors[unit][n/2*8%Width+n%2:][:7], Grain*e.Strength
		v[0] += grain * float32(int(uint16(four))-zero)
		v[2] += grain * float32(int(uint16(four>>16))-zero)
		v[4] += grain * float32(int(uint16(four>>32))-zero)
		v[6] += grain * float32(int(four>>48)-zero)
	}
}
