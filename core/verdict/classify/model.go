// Package classify tells which units of a review are findings. Each unit gets a
// probability from weighted features, of which none has a veto. The weights are
// in weights.bin, which the program in ../fit writes.
package classify

import (
	_ "embed" // for the weights
	"encoding/binary"
	"math"
	"sync"

	"redline/core/verdict/segment"
)

// Members is how many sets of weights are fitted, each from another start. Their mean is steadier than any one.
const Members = 2

// Model is each member's weights for the links and the features.
type Model struct {
	links [Members][Links][Width]Vector
	rows  []row
	facts [Facts]int32 // into rows, whose first is never used
	words map[Feature]int32
}

// A file of weights is rows of a feature's number and then a byte for each weight of each member,
// counted in steps of Grain from Zero. The rows of the links come first, and have no number.
const (
	Grain   = 1.0 / 64
	Zero    = 128
	rowSize = 4 + Members*Width
)

// row holds a feature's bytes four to a number, so that one addition sums four weights. Up to 256 rows can be summed.
type row [Members * Width / 4]uint64

// addTo adds a multiple of the sum of some rows to each member's vector.
func (r *row) addTo(vectors *[Members]Vector, rows int, times float32) {
	zero, grain := int32(rows*Zero), times*Grain
	for n, four := range r {
		weights := vectors[n/(Width/4)][n%(Width/4)*4:][:4]
		weights[0] += grain * float32(int32(uint16(four))-zero)
		weights[1] += grain * float32(int32(uint16(four>>16))-zero)
		weights[2] += grain * float32(int32(uint16(four>>32))-zero)
		weights[3] += grain * float32(int32(four>>48)-zero)
	}
}

//go:embed weights.bin
var weights []byte

// Fitted is the model that comes with redline.
var Fitted = sync.OnceValue(func() *Model { return Load(weights) })

// Load reads a file of weights.
func Load(file []byte) *Model {
	count := len(file) / rowSize
	m := &Model{rows: make([]row, count), words: make(map[Feature]int32, count)}
	for n := range count {
		f, bytes := Feature(binary.LittleEndian.Uint32(file[n*rowSize:])), file[n*rowSize+4:]
		for i := range m.rows[n] {
			four := bytes[4*i:][:4]
			m.rows[n][i] = uint64(four[0]) | uint64(four[1])<<16 | uint64(four[2])<<32 | uint64(four[3])<<48
		}
		switch {
		case n < int(Links)*Width:
			var vectors [Members]Vector
			m.rows[n].addTo(&vectors, 1, 1)
			for member, v := range vectors {
				m.links[member][n/Width][n%Width] = v
			}
		case f.IsWord():
			m.words[f] = int32(n)
		default:
			m.facts[f] = int32(n)
		}
	}
	return m
}

// odds is the log odds of each unit of a tree.
func (m *Model) odds(tree *segment.Tree, contexts []Context, mayBeOne func(*segment.Unit) bool) [][Outputs]float32 {
	units := len(tree.Units)
	sums, describer := make([][Members]Vector, units), Describe(tree, contexts)
	for i, u := range tree.Units {
		for _, e := range describer.Evidence(u) {
			m.add(&sums[i], e)
		}
	}
	odds, pass := make([][Outputs]float32, units), Pass{mayBeOne: mayBeOne, Vectors: make([]Vector, units, 2*units+48)}
	for member := range Members {
		pass.Links = &m.links[member]
		for i := range sums {
			pass.Vectors[i] = sums[i][member]
		}
		for i, last := range pass.Run(tree) {
			for output := range Outputs {
				odds[i][output] += last[output] / Members
			}
		}
	}
	return odds
}

func (m *Model) add(vectors *[Members]Vector, e Evidence) {
	var sum row
	known := 0
	for _, f := range e.Features {
		var at int32
		if f.IsWord() {
			at = m.words[f]
		} else {
			at = m.facts[f]
		}
		if at == 0 {
			continue
		}
		known++
		for i, four := range &m.rows[at] {
			sum[i] += four
		}
	}
	if known > 0 {
		sum.addTo(vectors, known, e.Strength)
	}
}

// Probability turns log odds into a probability.
func Probability(logOdds float32) float64 { return 1 / (1 + math.Exp(-float64(logOdds))) }
