package classify

import (
	_ "embed" // for the weights
	"encoding/binary"
	"slices"
	"sync"

	"redline/core/verdict/segment"
)

// A file of weights is used as it lies. It opens with a hash table of words, four bytes a slot. Rows follow: one for each fact, one for
// each slot, and then those of the links. A row has a byte for each weight, counted in steps of Grain from Zero.
const (
	Slots = 1 << slotBits
	Grain = 1.0 / 64
	Zero  = 128

	slotBits = 14
)

// Model is two sets of weights, each fitted from another start. One alone now and then loses a whole list.
type Model [2]member

type member struct {
	links       [Links]Square
	table, rows []byte
}

//go:embed weights.bin
var weights []byte

// Fitted is the model that comes with redline.
var Fitted = sync.OnceValue(func() *Model { return Load(weights) })

// Load takes a file of weights, with a half for each member.
func Load(file []byte) *Model {
	var model Model
	for i, half := range slices.Collect(slices.Chunk(file, len(file)/len(model))) {
		model[i].table, model[i].rows = half[:4*Slots], half[4*Slots:]
		for n, weight := range model[i].rows[(Facts+Slots)*Width:] {
			model[i].links[n/len(Square{})][n%len(Square{})] = Grain * (float32(weight) - Zero)
		}
	}
	return &model
}

// RowOf is the row of a feature, or else the free one that a word would have.
func RowOf(table []byte, f Feature) (row int, isThere bool) {
	if !f.IsWord() {
		return int(f), true
	}
	for slot := int(f * 0x9e3779b1 >> (32 - slotBits)); ; slot = (slot + 1) % Slots {
		if held := Feature(binary.LittleEndian.Uint32(table[4*slot:])); held == f || held == 0 {
			return Facts + slot, held == f
		}
	}
}

// odds is the log odds of each unit of a tree, as the mean of the members'.
func (m *Model) odds(tree *segment.Tree, contexts []Context) [][Approves + 1]float32 {
	var each [len(m)][]Vector
	var group sync.WaitGroup
	for n := range m {
		pass := Pass{Links: &m[n].links, Describe: Describe(tree, contexts).Features, Sum: m[n].sum}
		group.Go(func() { each[n] = pass.Run(tree) })
	}
	group.Wait()
	odds := make([][Approves + 1]float32, len(tree.Units))
	for _, vectors := range each {
		for i, vector := range vectors {
			for output := range odds[i] {
				odds[i][output] += vector[output] / float32(len(m))
			}
		}
	}
	return odds
}

// sum gives a vector the sum of the rows of up to 256 features. One addition sums four weights, in 16 bits each.
func (m *member) sum(p *Pass, vector int, features []Feature) {
	const everyOther = 0x00ff00ff00ff00ff
	var sums [Width / 8][2]uint64
	zero := 0
	for _, f := range features {
		at, isThere := RowOf(m.table, f)
		if !isThere {
			continue
		}
		row := (*[Width]byte)(m.rows[at*Width:])
		for i := range sums {
			eight := binary.LittleEndian.Uint64(row[8*i:])
			sums[i][0], sums[i][1] = sums[i][0]+eight&everyOther, sums[i][1]+eight>>8&everyOther
		}
		zero += Zero
	}
	for n := range 2 * len(sums) {
		four, v := sums[n/2][n%2], p.Vectors[vector][n/2*8+n%2:][:7]
		v[0] = Grain * float32(int(uint16(four))-zero)
		v[2] = Grain * float32(int(uint16(four>>16))-zero)
		v[4] = Grain * float32(int(uint16(four>>32))-zero)
		v[6] = Grain * float32(int(four>>48)-zero)
	}
}
