// Package classify tells which units of a review are findings. Each unit gets a
// probability from weighted features, of which none has a veto. The weights are
// in weights.tsv, which the program in ../fit writes.
package classify

import (
	_ "embed" // for the weights
	"math"
	"strconv"
	"strings"
	"sync"
)

// Model is the weight of each feature, in log odds.
type Model map[Feature]float64

//go:embed weights.tsv
var weights string

// Fitted is the model that comes with redline.
var Fitted = sync.OnceValue(func() Model {
	model := make(Model, strings.Count(weights, "\n"))
	for line := range strings.Lines(weights) {
		var f Feature
		f.Group, line, _ = strings.Cut(line, "\t")
		f.Name, line, _ = strings.Cut(line, "\t")
		f.With, line, _ = strings.Cut(line, "\t")
		model[f], _ = strconv.ParseFloat(strings.TrimSpace(line), 64) // a test checks the file
	}
	return model
})

func (m Model) logOdds(features []Feature) (sum float64) {
	for _, f := range features {
		sum += m[f]
	}
	return sum
}

// Probability turns log odds into a probability.
func Probability(logOdds float64) float64 { return 1 / (1 + math.Exp(-logOdds)) }
