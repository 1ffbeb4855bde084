package classify

import (
	"math"

	"redline/core/verdict/segment"
)

// Width is how many numbers describe a unit.
const Width = 32

// Vector is the weights of one feature, or what is known of one unit.
type Vector [Width]float32

// Square is the weights by which one vector bears on another.
type Square [Width]Vector

// AddProduct adds the first columns of each row of a square, times the row's number. It sums four columns at once, in registers.
func (v *Vector) AddProduct(square *Square, numbers *Vector, columns int) {
	var used [Width]uint8 // most numbers are 0
	count := 0
	for i, x := range numbers {
		used[count%Width] = uint8(i)
		if math.Float32bits(x) != 0 {
			count++
		}
	}
	for column := 0; column < columns; column += 4 {
		var a, b, c, d float32
		at := column & (Width - 4) // which spares the checks of bounds
		for _, i := range used[:count] {
			x, row := numbers[i%Width], &square[i%Width]
			a, b, c, d = a+x*row[at], b+x*row[at+1], c+x*row[at+2], d+x*row[at+3]
		}
		v[at], v[at+1], v[at+2], v[at+3] = v[at]+a, v[at+1]+b, v[at+2]+c, v[at+3]+d
	}
}

// Link is a way in which one vector bears on another.
type Link int

// The links before Links have a square of weights each, and those after it have none.
const (
	fromChildren Link = iota
	fromSelf
	fromParent
	fromReview
	fromPrevious
	fromNext
	toOdds
	Links
	Copy    // to a vector that is still empty
	Most    // keeps the greater of each two numbers
	Rectify // drops what is negative
)

// The log odds that a unit's last vector holds, after the score of each Part.
const (
	Blocks    = int(Parts) + iota // if it is a finding
	Withholds                     // approval from the whole review; the highest of all units counts, less Presumption
	Approves                      // the draft; this counts in the same way
	outputs
)

// Presumption is the log odds against a unit giving or withholding approval, before it is weighed.
const Presumption = 5

// Step is one operation on the vectors of a Pass.
type Step struct {
	Link     Link
	From, To int
}

// Pass carries what the features say of each unit up the tree, and then down it and along
// its lists. So a unit is judged by what it holds, its headings, and the units beside it.
type Pass struct {
	Links   *[Links]Square
	Vectors []Vector   // first the sum of each unit's features, and then each unit's odds
	Trace   func(Step) // for fitting, which needs every vector and every column
}

// Run works out the odds of each unit.
func (p *Pass) Run(tree *segment.Tree) (odds []Vector) {
	units := len(tree.Units)
	p.Vectors = append(p.Vectors[:units], make([]Vector, units)...)
	root, review := p.fresh(), p.fresh()
	p.gather(tree.Root, root)
	p.do(fromReview, root, review)
	p.spread(tree.Root.Children, root, review, units)
	return p.Vectors[units : 2*units]
}

// gather adds to a unit's vector what stands out among those below it.
func (p *Pass) gather(u *segment.Unit, vector int) {
	if len(u.Children) > 0 {
		below := p.fresh()
		for _, child := range u.Children {
			p.gather(child, child.Index)
			p.do(Most, child.Index, below)
		}
		p.do(fromChildren, below, vector)
		p.release(below)
	}
	p.do(Rectify, vector, vector)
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
		p.do(Rectify, seen, seen)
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
	switch {
	case link == Copy:
		*to = *from
	case link == Most:
		for i := range to {
			to[i] = math.Float32frombits(max(math.Float32bits(to[i]), math.Float32bits(from[i]))) // neither is negative, so their bits compare alike
		}
	case link == Rectify:
		for i := range to {
			to[i] = math.Float32frombits(uint32(max(int32(math.Float32bits(to[i])), 0)))
		}
	case link == toOdds && p.Trace == nil:
		to.AddProduct(&p.Links[link], from, outputs)
	default:
		to.AddProduct(&p.Links[link], from, Width)
	}
	if p.Trace != nil {
		p.Trace(Step{link, source, target})
	}
}
