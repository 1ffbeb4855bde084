package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
)

const (
	epochs       = 48
	batch        = 300 // units between two descents
	rate         = 0.008
	factDecay    = 0.1 // of a weight towards 0, in proportion to the rate
	wordDecay    = 0.3 // words generalise less well than structure
	factDropout  = 0.2 // the share of facts that each step does without, so that none is leant on alone
	wordDropout  = 0.63
	wordStrength = 0.4  // beside 1 for a fact
	blindShare   = 0.18 // of the steps, and of the units in the others, that show only a unit's place and words, so that the words learn too
	copyShare    = 0.5  // of the steps that see a review in another form
	jitter       = 0.4  // the noise on each unit's vector
)

// row is a vector of weights, with what the method of descent (Adam) keeps for it.
type row struct {
	weights                 *classify.Vector
	gradient, mean, squares classify.Vector
	decay, strength         float32
	touched                 bool
}

// trainer fits one member's weights by gradient descent.
type trainer struct {
	random  *rand.Rand
	links   [classify.Links]classify.Square
	rows    []*row // in the order of the file
	touched []*row
	jitters [1024]classify.Vector
	pass    classify.Pass
	steps   []step
	slopes  []classify.Vector // of the loss, for each of the pass's vectors
	uses    []use
	isBlind bool // the unit being described shows only its place and its words
}

// step is one operation on the vectors of a pass.
type step struct {
	link     classify.Link
	from, to int
}

// use is a feature that went into a vector.
type use struct {
	row      *row
	vector   int
	strength float32
}

// fit is the file of weights for some reviews.
func fit(reviews []*review) []byte {
	reviews = slices.Concat(reviews, excerpts(reviews), undone(reviews))
	table := chooseWords(reviews)
	for n, r := range reviews {
		reviews[n] = r.withRows(table)
	}
	var halves [len(classify.Model{})][]byte
	var group sync.WaitGroup
	for n := range halves {
		group.Go(func() {
			t := newTrainer(n)
			t.train(reviews)
			halves[n] = t.file(slices.Clone(table))
		})
	}
	group.Wait()
	return slices.Concat(halves[:]...)
}

func newTrainer(seed int) *trainer {
	t := &trainer{random: rand.New(rand.NewPCG(1, uint64(seed)))}
	t.pass = classify.Pass{Links: &t.links, Sum: t.sum, Trace: func(link classify.Link, from, to int) { t.steps = append(t.steps, step{link, from, to}) }}
	for range classify.Facts {
		t.rows = append(t.rows, &row{weights: t.noise(0.03), decay: factDecay, strength: 1})
	}
	for range classify.Slots {
		t.rows = append(t.rows, &row{weights: &classify.Vector{}, decay: wordDecay, strength: wordStrength})
	}
	for link := range t.links {
		for i := range classify.Width {
			weights := (*classify.Vector)(t.links[link][i*classify.Width:])
			*weights = *t.noise(0.1)
			t.rows = append(t.rows, &row{weights: weights, decay: factDecay, strength: 1})
		}
	}
	for n := range t.jitters {
		t.jitters[n] = *t.noise(jitter)
	}
	return t
}

func (t *trainer) noise(size float64) *classify.Vector {
	var v classify.Vector
	for i := range v {
		v[i] = float32(size * t.random.NormFloat64())
	}
	return &v
}

func (t *trainer) train(reviews []*review) {
	units := 0
	for epoch := range epochs {
		var turns []*review
		for _, r := range reviews {
			turns = append(turns, slices.Repeat([]*review{r}, int(r.share+t.random.Float64()))...)
		}
		for _, n := range t.random.Perm(len(turns)) {
			r := turns[n]
			if len(r.copies) > 0 && t.random.Float64() < copyShare {
				r = r.copies[t.random.IntN(len(r.copies))]
			}
			t.backward(r, t.forward(r))
			if units += len(r.features); units >= batch {
				t.descend(rate * min(float32(epoch+1)/3, 1-(float32(epoch)+0.5)/epochs))
				units = 0
			}
		}
	}
}

// forward weighs a review.
func (t *trainer) forward(r *review) (odds []classify.Vector) {
	t.steps, t.uses = t.steps[:0], t.uses[:0]
	allBlind := t.random.Float64() < blindShare
	t.pass.Describe = func(u *segment.Unit) [][]classify.Feature {
		t.isBlind = allBlind || t.random.Float64() < blindShare
		t.pass.Vectors[u.Index] = t.jitters[t.random.IntN(len(t.jitters))]
		return r.features[u.Index]
	}
	return t.pass.Run(r.tree)
}

// sum adds up the weights of some features, with a share of them left out.
func (t *trainer) sum(p *classify.Pass, vector int, features []classify.Feature) {
	for n, f := range features {
		kept := float32(1 - factDropout)
		switch {
		case n == 0: // a unit's shape, or a sentence's length
			kept = 1
		case f.IsWord():
			kept = 1 - wordDropout
		case t.isBlind && f >= classify.PlaceFacts:
			continue
		}
		if r := t.rows[f]; t.random.Float32() < kept {
			t.uses = append(t.uses, use{r, vector, r.strength / kept})
			add(&p.Vectors[vector], r.weights, r.strength/kept)
		}
	}
}

// backward finds how each weight bears on the loss, by taking the pass's steps in reverse.
func (t *trainer) backward(r *review, odds []classify.Vector) {
	t.slopes = append(t.slopes[:0], make([]classify.Vector, len(t.pass.Vectors))...)
	r.slopesOfLoss(odds, t.slopes[len(odds):])
	for _, step := range slices.Backward(t.steps) {
		from, to := &t.slopes[step.from], &t.slopes[step.to]
		given, result := &t.pass.Vectors[step.from], &t.pass.Vectors[step.to]
		switch step.link {
		case classify.Copy:
			add(from, to, 1)
		case classify.Most:
			for i := range result {
				if result[i] == given[i] {
					from[i], to[i] = from[i]+to[i], 0
				}
			}
		default:
			gonum.Implementation{}.Sgemv(blas.NoTrans, classify.Width, classify.Width, 1, t.links[step.link][:], classify.Width, to[:], 1, 1, from[:], 1)
			for i, value := range given {
				if value != 0 {
					t.blame(t.rows[classify.Facts+classify.Slots+int(step.link)*classify.Width+i], to, value)
				}
			}
		}
	}
	for _, u := range t.uses {
		t.blame(u.row, &t.slopes[u.vector], u.strength)
	}
}

func add(v, other *classify.Vector, times float32) {
	gonum.Implementation{}.Saxpy(classify.Width, times, other[:], 1, v[:], 1)
}

func (t *trainer) blame(r *row, slope *classify.Vector, times float32) {
	add(&r.gradient, slope, times)
	if !r.touched {
		r.touched, t.touched = true, append(t.touched, r)
	}
}

// descend moves the weights that the last reviews used.
func (t *trainer) descend(rate float32) {
	const floor, least = 0.01, 1e-12 // numbers far below the least are slow to multiply
	for _, r := range t.touched {
		for i, g := range r.gradient {
			g += least
			r.mean[i] += 0.2 * (g - r.mean[i])
			r.squares[i] += 0.01 * (g*g - r.squares[i])
			r.weights[i] -= rate * (r.mean[i]/(float32(math.Sqrt(float64(r.squares[i])))+floor) + r.decay*r.weights[i])
		}
		r.gradient, r.touched = classify.Vector{}, false
	}
	t.touched = t.touched[:0]
}
