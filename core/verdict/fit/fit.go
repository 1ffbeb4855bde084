package main

import (
	"math"
	"math/rand/v2"
	"strings"

	"redline/core/verdict/classify"
)

const (
	pairWeight     = 0.5  // the pairs are many, and all from one pipeline
	copyWeight     = 0.15 // for each copy in another form
	dropout        = 0.4  // the share of features that each step does without, so that none is leant on alone
	sampleWeight   = 1.5
	optionalWeight = 0.02 // optional units are mostly repeats, so they count faintly as remarks
	penalty        = 1.5  // on the square of a weight
	wordPenalty    = 30.0 // words generalise less well than structure
	rate           = 0.15
	longReview     = 6.0 // findings; a review with more counts for less than its size
)

const (
	epochs           = 20
	wordRepositories = 4    // a word is a feature only if so many repositories use it
	smallestWeight   = 0.02 // smaller ones are left out of the file
)

// example is one unit, with the numbers of its features.
type example struct {
	review   *review
	features []int
	target   float64
	weight   float64
}

type dataset struct {
	reviews  []*review
	examples []example
	features []classify.Feature
}

func newDataset(reviews []*review) *dataset {
	d := &dataset{reviews: reviews}
	numbers := map[classify.Feature]int{}
	for _, r := range reviews {
		describer := classify.Describe(r.tree)
		weight := r.weight * math.Sqrt(longReview/max(longReview, float64(len(r.blocking))))
		for i, u := range r.tree.Units {
			if r.labels[i] == inside || !classify.CanBeFinding(u) {
				continue
			}
			e := example{review: r, weight: weight}
			switch r.labels[i] {
			case isFound:
				e.target = 1
			case optional:
				e.weight *= optionalWeight
			default:
			}
			for _, f := range describer.Features(u) {
				if _, known := numbers[f]; !known {
					numbers[f], d.features = len(d.features), append(d.features, f)
				}
				e.features = append(e.features, numbers[f])
			}
			d.examples = append(d.examples, e)
		}
	}
	return d
}

// fit finds the weights for the reviews that are used, by gradient descent with a step for each feature (AdaGrad).
func (d *dataset) fit(uses func(*review) bool) classify.Model {
	var examples []example
	for _, e := range d.examples {
		if uses(e.review) {
			examples = append(examples, e)
		}
	}
	shrink := d.penalties(examples)
	weights, squares := make([]float64, len(d.features)), make([]float64, len(d.features))
	random := rand.New(rand.NewPCG(1, 1))
	var kept []int
	for range epochs {
		random.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
		for _, e := range examples {
			sum := 0.0
			kept = kept[:0]
			for _, f := range e.features {
				if random.Float64() >= dropout {
					kept, sum = append(kept, f), sum+weights[f]/(1-dropout)
				}
			}
			miss := e.weight * (classify.Probability(sum) - e.target)
			for _, f := range kept {
				if shrink[f] > 0 {
					gradient := miss + shrink[f]*weights[f]
					squares[f] += gradient * gradient
					weights[f] -= rate * gradient / math.Sqrt(squares[f]+0.1)
				}
			}
		}
	}
	model := classify.Model{}
	for f, weight := range weights {
		if math.Abs(weight) >= smallestWeight {
			model[d.features[f]] = weight
		}
	}
	return model
}

// penalties is each feature's penalty, spread over the examples that have it. It is 0 for a feature that is not to be used.
func (d *dataset) penalties(examples []example) []float64 {
	uses, repositories := make([]float64, len(d.features)), make([]int, len(d.features))
	seen := map[string][]bool{}
	for _, e := range examples {
		// All samples are by one hand, so they count as one repository.
		repository, _, _ := strings.Cut(e.review.repository, " ")
		if seen[repository] == nil {
			seen[repository] = make([]bool, len(d.features))
		}
		in := seen[repository]
		for _, f := range e.features {
			uses[f]++
			if !in[f] {
				in[f] = true
				repositories[f]++
			}
		}
	}
	shrink := make([]float64, len(d.features))
	for f, feature := range d.features {
		switch {
		case uses[f] == 0:
		case !feature.IsWord():
			shrink[f] = penalty / uses[f]
		case repositories[f] >= wordRepositories:
			shrink[f] = wordPenalty / uses[f]
		}
	}
	return shrink
}
