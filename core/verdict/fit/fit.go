package main

import (
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"redline/core/verdict/classify"
)

const (
	epochs      = 64
	batch       = 300 // units between two descents
	rate        = 0.008
	factDecay   = 0.1 // of a weight towards 0, in proportion to the rate
	wordDecay   = 0.3 // words generalise less well than structure
	factDropout = 0.3 // the share of facts that each step does without, so that none is leant on alone
	wordDropout = 0.6
	blindShare  = 0.18 // of the steps, and of the units in the others, that show only a unit's place and words, so that the words learn too
	copyShare   = 0.3  // of the steps that see a review in another form
	jitter      = 0.3  // the noise on each unit's vector
)

// row is a vector of weights, with what the method of descent (Adam) keeps for it.
type row struct {
	weights                 *classify.Vector
	gradient, mean, squares classify.Vector
	decay                   float32
	touched                 bool
}

// trainer fits one member's weights by gradient descent.
type trainer struct {
	random       *rand.Rand
	links, backs [classify.Links]classify.Square // backs are the links turned over
	rows         []*row                          // in the order of the file
	touched      []*row
	jitters      [1024]classify.Vector
	pass         classify.Pass
	steps        []classify.Step
	slopes       []classify.Vector // of the loss, for each of the pass's vectors
	uses         []use
}

// use is a feature that went into a unit's vector.
type use struct {
	row      *row
	unit     int
	strength float32
}

// fit is the file of weights for some reviews.
func fit(reviews []*review) []byte {
	var members [classify.Members]*trainer
	reviews = slices.Concat(reviews, excerpts(reviews))
	table := chooseWords(reviews)
	var group sync.WaitGroup
	for n := range members {
		members[n] = newTrainer(n)
		group.Go(func() { members[n].train(reviews) })
	}
	group.Wait()
	return fileOf(table, members[:])
}

func newTrainer(seed int) *trainer {
	t := &trainer{random: rand.New(rand.NewPCG(1, uint64(seed)))}
	t.pass = classify.Pass{Links: &t.links, Trace: func(step classify.Step) { t.steps = append(t.steps, step) }}
	for range classify.Facts {
		t.rows = append(t.rows, &row{weights: t.noise(0.03), decay: factDecay})
	}
	for range classify.Slots {
		t.rows = append(t.rows, &row{weights: &classify.Vector{}, decay: wordDecay})
	}
	for link := range t.links {
		for i := range classify.Width {
			t.links[link][i] = *t.noise(0.1)
			t.rows = append(t.rows, &row{weights: &t.links[link][i], decay: factDecay})
		}
	}
	for n := range t.jitters {
		t.jitters[n] = *t.noise(jitter)
	}
	t.descend(0)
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
			if units += len(r.rows); units >= batch {
				t.descend(rate * min(float32(epoch+1)/3, 1-(float32(epoch)+0.5)/epochs))
				units = 0
			}
		}
	}
}

// forward weighs a review with some of its features left out.
func (t *trainer) forward(r *review) (odds []classify.Vector) {
	t.steps, t.uses, t.pass.Vectors = t.steps[:0], t.uses[:0], t.pass.Vectors[:0]
	allBlind := t.random.Float64() < blindShare
	for unit, features := range r.rows {
		sum, isBlind := t.jitters[t.random.IntN(len(t.jitters))], allBlind || t.random.Float64() < blindShare
		for n, f := range features {
			kept := float32(1 - factDropout)
			switch {
			case n == 0: // its shape
				kept = 1
			case f.IsWord():
				kept = 1 - wordDropout
			case isBlind && n >= classify.PlaceFacts:
				continue
			}
			if t.random.Float32() < kept {
				t.uses = append(t.uses, use{t.rows[f.Feature], unit, f.Strength / kept})
				add(&sum, t.rows[f.Feature].weights, f.Strength/kept)
			}
		}
		t.pass.Vectors = append(t.pass.Vectors, sum)
	}
	return t.pass.Run(r.tree)
}

// backward finds how each weight bears on the loss, by taking the pass's steps in reverse.
func (t *trainer) backward(r *review, odds []classify.Vector) {
	t.slopes = append(t.slopes[:0], make([]classify.Vector, len(t.pass.Vectors))...)
	r.slopesOfLoss(odds, t.slopes[len(odds):])
	for _, step := range slices.Backward(t.steps) {
		from, to := &t.slopes[step.From], &t.slopes[step.To]
		given, result := &t.pass.Vectors[step.From], &t.pass.Vectors[step.To]
		switch step.Link {
		case classify.Copy:
			add(from, to, 1)
		case classify.Most:
			for i := range result {
				if result[i] == given[i] {
					from[i], to[i] = from[i]+to[i], 0
				}
			}
		case classify.Rectify:
			for i := range result {
				if result[i] == 0 {
					to[i] = 0
				}
			}
		default:
			from.AddProduct(&t.backs[step.Link], to, classify.Width)
			for i, value := range given {
				if value != 0 {
					t.blame(t.rows[classify.Facts+classify.Slots+int(step.Link)*classify.Width+i], to, value)
				}
			}
		}
	}
	for _, u := range t.uses {
		t.blame(u.row, &t.slopes[u.unit], u.strength)
	}
}

func add(v, other *classify.Vector, times float32) {
	for i := 0; i < classify.Width; i += 4 {
		v[i] += times * other[i]
		v[i+1] += times * other[i+1]
		v[i+2] += times * other[i+2]
		v[i+3] += times * other[i+3]
	}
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
	for link := range t.links {
		for i := range classify.Width {
			for j, weight := range &t.links[link][i] {
				t.backs[link][j][i] = weight
			}
		}
	}
}
