package classify

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"

	"redline/core/verdict/segment"
)

// Width is how many numbers describe a unit.
const Width = 64

// Vector is the weights of one feature, or what is known of one unit.
type Vector [Width]float32

// Square is the weights by which one vector bears on another, with a row for each number of the first.
type Square [Width * Width]float32

// Link is a way in which one vector bears on another.
type Link int

// The links before Links have a square of weights each, and those after it have none.
const (
	fromSentences Link = iota
	fromChildren
	fromSelf
	fromParent
	fromReview
	fromPrevious
	fromNext
	toOdds
	Links
	Copy // to a vector that is still empty
	Most // keeps the greater of each two numbers
)

// The log odds that a unit's last vector holds, after the score of each Part.
const (
	Blocks    = int(Parts) + iota // if it is a finding
	Withholds                     // approval from the whole review; the highest of all units counts, less Presumption
	Approves                      // the draft; this counts in the same way
)

// Presumption is the log odds against a unit bearing on the status, before it is weighed.
const Presumption = 5

// Pass carries what the features say of each sentence and unit up the tree, and then down it and along
// its lists. So a unit is judged by what it holds, its headings, and the units beside it.
type Pass struct {
	Links    *[Links]Square
	Vectors  []Vector // first what is known of each unit, and then each unit's odds
	Describe func(*segment.Unit) [][]Feature
	Sum      func(p *Pass, vector int, features []Feature)
	Trace    func(link Link, from, to int) // for fitting, which needs every vector
	zero     int                           // a vector that stays empty, by which Most drops what is negative
}

// Run works out the odds of each unit.
func (p *Pass) Run(tree *segment.Tree) (odds []Vector) {
	units := len(tree.Units)
	p.Vectors = append(slices.Grow(p.Vectors[:0], 2*units+16), make([]Vector, 2*units)...)
	p.zero = p.fresh()
	root, review := p.fresh(), p.fresh()
	p.gather(tree.Root.Children, root)
	p.do(Most, p.zero, root)
	p.do(fromReview, root, review)
	p.spread(tree.Root.Children, root, review, units)
	return p.Vectors[units : 2*units]
}

// gather describes some siblings, and adds what stands out among them to their parent's vector.
func (p *Pass) gather(units []*segment.Unit, parent int) {
	below := p.fresh()
	for _, u := range units {
		features, said := p.Describe(u), p.fresh()
		p.Sum(p, u.Index, features[0])
		for _, sentence := range features[1:] {
			vector := p.fresh()
			p.Sum(p, vector, sentence)
			p.do(Most, vector, said)
		}
		p.do(fromSentences, said, u.Index)
		p.release(said)
		if len(u.Children) > 0 {
			p.gather(u.Children, u.Index)
		}
		p.do(Most, p.zero, u.Index)
		p.do(Most, u.Index, below)
	}
	p.do(fromChildren, below, parent)
	p.release(below)
}

// spread judges some siblings in the light of their parent, the whole review and each other.
func (p *Pass) spread(units []*segment.Unit, parent, review, odds int) {
	around := p.fresh()
	p.do(Copy, review, around)
	p.do(fromParent, parent, around)
	for n, u := range units {
		seen := p.fresh()
		p.do(Copy, around, seen)
		p.do(fromSelf, u.Index, seen)
		if n > 0 {
			p.do(fromPrevious, units[n-1].Index, seen)
		}
		if n+1 < len(units) {
			p.do(fromNext, units[n+1].Index, seen)
		}
		p.do(Most, p.zero, seen)
		p.do(toOdds, seen, odds+u.Index)
		if len(u.Children) > 0 {
			p.spread(u.Children, seen, review, odds)
		}
		p.release(seen)
	}
}

func (p *Pass) fresh() int {
	p.Vectors = append(p.Vectors, Vector{})
	return len(p.Vectors) - 1
}

// release lets a vector and all later ones be used again.
func (p *Pass) release(vector int) {
	if p.Trace == nil {
		p.Vectors = p.Vectors[:vector]
	}
}

func (p *Pass) do(link Link, source, target int) {
	from, to := &p.Vectors[source], &p.Vectors[target]
	switch link {
	case Copy:
		*to = *from
	case Most:
		for i := range to {
			to[i] = math.Float32frombits(uint32(max(int32(math.Float32bits(to[i])), int32(math.Float32bits(from[i]))))) // one is not negative, so their bits compare alike
		}
	default:
		gonum.Implementation{}.Sgemv(blas.Trans, Width, Width, 1, p.Links[link][:], Width, from[:], 1, 1, to[:], 1)
	}
	if p.Trace != nil {
		p.Trace(link, source, target)
	}
}
