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
const Members = 3

// Model is each member's weights for the links and the features.
type Model struct {
	links [Members][Links][Width]Vector
	rows  [][Members]Vector
	facts [Facts]int32 // into rows, whose first is empty
	words map[Feature]int32
}

// A file of weights is rows of a feature's number and then a byte for each weight of each
// member, counted in steps of Grain. The rows of the links come first, and have no number.
const (
	Grain   = 1.0 / 64
	rowSize = 4 + Members*Width
)

//go:embed weights.bin
var weights []byte

// Fitted is the model that comes with redline.
var Fitted = sync.OnceValue(func() *Model { return Load(weights) })

// Load reads a file of weights.
func Load(file []byte) *Model {
	count := len(file) / rowSize
	m := &Model{rows: make([][Members]Vector, 1, 1+count), words: make(map[Feature]int32, count)}
	for n := range count {
		f, bytes := Feature(binary.LittleEndian.Uint32(file[n*rowSize:])), file[n*rowSize+4:]
		var row [Members]Vector
		for i := range Members * Width {
			row[i/Width][i%Width] = float32(int8(bytes[i])) * Grain
		}
		switch {
		case n < int(Links)*Width:
			for member := range row {
				m.links[member][n/Width][n%Width] = row[member]
			}
		case f.IsWord():
			m.words[f] = int32(len(m.rows))
		default:
			m.facts[f] = int32(len(m.rows))
		}
		m.rows = append(m.rows, row)
	}
	return m
}

// Odds is the log odds of each unit of a tree.
func (m *Model) Odds(tree *segment.Tree, contexts []Context) [][Outputs]float32 {
	units := len(tree.Units)
	sums, describer := make([][Members]Vector, units), Describe(tree, contexts)
	for i, u := range tree.Units {
		for _, f := range describer.Features(u) {
			at := m.rowOf(f.Feature)
			for member := 0; member < Members && at > 0; member++ {
				sums[i][member].Add(&m.rows[at][member], f.Strength)
			}
		}
	}
	odds, pass := make([][Outputs]float32, units), Pass{Vectors: make([]Vector, units, 5*units)}
	for member := range Members {
		pass.Links = &m.links[member]
		for i := range sums {
			pass.Vectors[i] = sums[i][member]
		}
		for i, last := range pass.Run(tree) {
			odds[i][IsFinding] += last[IsFinding] / Members
			odds[i][Continues] += last[Continues] / Members
		}
	}
	return odds
}

func (m *Model) rowOf(f Feature) int32 {
	if f.IsWord() {
		return m.words[f]
	}
	return m.facts[f]
}

// Probability turns log odds into a probability.
func Probability(logOdds float32) float64 { return 1 / (1 + math.Exp(-float64(logOdds))) }
