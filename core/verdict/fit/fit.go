package main

import (
	"encoding/binary"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"redline/core/verdict/classify"
)

const (
	epochs          = 120
	rate            = 0.004
	factDecay       = 0.1  // of a weight towards 0, in proportion to the rate
	wordDecay       = 0.3  // words generalise less well than structure
	factDropout     = 0.35 // the share of facts that each step does without, so that none is leant on alone
	wordDropout     = 0.5
	blindShare      = 0.2 // of the steps that see only where a unit stands and its words, so that the words learn too
	copyShare       = 0.3 // of the steps that see a review in another form
	objectionWeight = 2.0 // of a review's status, beside 1 for each unit
	longReview      = 6.0 // findings; a review with more counts for less than its size
	wordSources     = 12  // a word is a feature only if so many repositories and labelled samples use it
)

// row is a vector of weights, with what the method of descent (Adam) keeps for it.
type row struct {
	weights                 *classify.Vector
	gradient, mean, squares classify.Vector
	decay                   float32
	touched                 bool
}

// trainer fits the weights by gradient descent, a review at a time.
type trainer struct {
	random   *rand.Rand
	links    [classify.Links][classify.Width]classify.Vector
	linkRows []*row
	rows     map[classify.Feature]*row
	touched  []*row
	pass     classify.Pass
	steps    []classify.Step
	slopes   []classify.Vector // of the loss, for each of the pass's vectors
	uses     []use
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
	var group sync.WaitGroup
	for n := range members {
		members[n] = newTrainer(reviews, n)
		group.Go(func() { members[n].train(reviews) })
	}
	group.Wait()
	return fileOf(members[:])
}

func (t *trainer) train(reviews []*review) {
	for epoch := range epochs {
		for _, n := range t.random.Perm(len(reviews)) {
			r := reviews[n]
			if t.random.Float64() >= r.share {
				continue
			}
			if len(r.copies) > 0 && t.random.Float64() < copyShare {
				r = r.copies[t.random.IntN(len(r.copies))]
			}
			t.forward(r)
			t.backward(r)
			t.descend(rate * min(float32(epoch+1)/3, 1-(float32(epoch)+0.5)/float32(epochs)))
		}
	}
}

func newTrainer(reviews []*review, seed int) *trainer {
	t := &trainer{random: rand.New(rand.NewPCG(1, uint64(seed))), rows: map[classify.Feature]*row{}}
	t.pass = classify.Pass{Links: &t.links, Trace: func(step classify.Step) { t.steps = append(t.steps, step) }}
	for link := range t.links {
		for i := range classify.Width {
			t.links[link][i] = *t.noise(0.15)
			t.linkRows = append(t.linkRows, &row{weights: &t.links[link][i], decay: factDecay})
		}
	}
	for f := range classify.Feature(classify.Facts) {
		t.rows[f] = &row{weights: t.noise(0.03), decay: factDecay}
	}
	users := map[classify.Feature][]string{}
	for _, r := range reviews {
		for _, f := range slices.Concat(r.features...) {
			if !f.IsWord() || t.rows[f.Feature] != nil || slices.Contains(users[f.Feature], r.repository) {
				continue
			}
			if users[f.Feature] = append(users[f.Feature], r.repository); len(users[f.Feature]) == wordSources {
				t.rows[f.Feature] = &row{weights: &classify.Vector{}, decay: wordDecay}
			}
		}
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

// forward weighs a review with some of its features left out.
func (t *trainer) forward(r *review) {
	t.steps, t.uses = t.steps[:0], t.uses[:0]
	t.pass.Vectors = append(t.pass.Vectors[:0], make([]classify.Vector, len(r.features))...)
	isBlind := t.random.Float64() < blindShare
	for unit, features := range r.features {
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
			if t.random.Float32() >= kept {
				continue
			}
			if weights := t.rows[f.Feature]; weights != nil {
				t.uses = append(t.uses, use{weights, unit, f.Strength / kept})
				t.pass.Vectors[unit].Add(weights.weights, f.Strength/kept)
			}
		}
	}
	t.pass.Run(r.tree)
}

// backward finds how each weight bears on the log loss, by taking the pass's steps in reverse.
func (t *trainer) backward(r *review) {
	t.slopes = append(t.slopes[:0], make([]classify.Vector, len(t.pass.Vectors))...)
	weight := float32(r.weight * math.Sqrt(longReview/max(longReview, float64(len(r.blocking)))))
	for _, q := range r.questions {
		at := len(r.features) + q.unit
		t.slopes[at][q.output] = weight * q.weight * (float32(classify.Probability(t.pass.Vectors[at][q.output])) - q.answer)
	}
	if len(r.features) > 0 && r.approves != r.refuses {
		t.blameObjection(r)
	}
	for _, step := range slices.Backward(t.steps) {
		from, to := &t.slopes[step.From], &t.slopes[step.To]
		switch step.Link {
		case classify.Blend:
			from.Add(to, step.Share)
		case classify.Most:
			for i, value := range t.pass.Vectors[step.To] {
				if value == t.pass.Vectors[step.From][i] {
					from[i], to[i] = from[i]+to[i], 0
				}
			}
		case classify.Rectify:
			for i, value := range t.pass.Vectors[step.To] {
				if value == 0 {
					to[i] = 0
				}
			}
		default:
			for i, value := range t.pass.Vectors[step.From] {
				if value != 0 {
					link := t.linkRows[int(step.Link)*classify.Width+i]
					from[i] += dot(link.weights, to)
					t.blame(link, to, value)
				}
			}
		}
	}
	for _, u := range t.uses {
		t.blame(u.row, &t.slopes[u.unit], u.strength)
	}
}

// blameObjection shares the loss on a review's status among the units that most seem to withhold approval, since no label says which does.
func (t *trainer) blameObjection(r *review) {
	units := len(r.features)
	shares, sum := make([]float64, units), 0.0
	for i, odds := range t.pass.Vectors[units : 2*units] {
		shares[i] = math.Exp(2 * float64(min(30, odds[classify.Withholds])))
		sum += shares[i]
	}
	miss := classify.Probability(float32(math.Log(sum)/2 - classify.Presumption))
	if r.refuses {
		miss--
	}
	for i, share := range shares {
		t.slopes[units+i][classify.Withholds] = float32(objectionWeight * r.weight * miss * share / sum)
	}
}

func dot(a, b *classify.Vector) (sum float32) {
	for i := 0; i < classify.Width; i += 4 {
		sum += a[i]*b[i] + a[i+1]*b[i+1] + (a[i+2]*b[i+2] + a[i+3]*b[i+3])
	}
	return sum
}

func (t *trainer) blame(r *row, slope *classify.Vector, times float32) {
	r.gradient.Add(slope, times)
	if !r.touched {
		r.touched, t.touched = true, append(t.touched, r)
	}
}

// descend moves the weights that the last review used.
func (t *trainer) descend(rate float32) {
	const floor, least = 0.01, 1e-12 // numbers far below the least are slow to multiply
	for _, r := range t.touched {
		for i, g := range r.gradient {
			if -least < g && g < least {
				g = least
			}
			r.mean[i] += 0.2 * (g - r.mean[i])
			r.squares[i] += 0.01 * (g*g - r.squares[i])
			r.weights[i] -= rate * (r.mean[i]/(float32(math.Sqrt(float64(r.squares[i])))+floor) + r.decay*r.weights[i])
		}
		r.gradient, r.touched = classify.Vector{}, false
	}
	t.touched = t.touched[:0]
}

// fileOf is the members' weights in the form that classify.Load reads.
func fileOf(members []*trainer) (file []byte) {
	write := func(f classify.Feature, rowOf func(*trainer) *row) {
		file = binary.LittleEndian.AppendUint32(file, uint32(f))
		for _, t := range members {
			for _, weight := range rowOf(t).weights {
				file = append(file, byte(max(0, min(255, classify.Zero+math.Round(float64(weight)/classify.Grain)))))
			}
		}
	}
	for n := range members[0].linkRows {
		write(0, func(t *trainer) *row { return t.linkRows[n] })
	}
	for _, f := range slices.Sorted(maps.Keys(members[0].rows)) {
		if members[0].rows[f].squares != (classify.Vector{}) { // some review has it
			write(f, func(t *trainer) *row { return t.rows[f] })
		}
	}
	return file
}
