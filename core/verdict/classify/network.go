package classify

import (
	"math"

	"redline/core/verdict/segment"
)

// Width is how many numbers describe a unit.
const Width = 16

// Vector is the weights of one feature, or what is known of one unit.
type Vector [Width]float32

// Add adds a multiple of another vector.
func (v *Vector) Add(other *Vector, times float32) {
	for i := 0; i < Width; i += 4 {
		v[i] += times * other[i]
		v[i+1] += times * other[i+1]
		v[i+2] += times * other[i+2]
		v[i+3] += times * other[i+3]
	}
}

// addProduct adds the first columns of each row of a square, times the row's number. It sums four columns at once, in registers.
func (v *Vector) addProduct(square *[Width]Vector, numbers *Vector, columns int) {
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
	fromKin
	fromPrevious
	fromReview
	fromForm
	toOdds
	Links
	Blend   // adds a share
	Most    // keeps the greater of each two numbers
	Rectify // drops what is negative
)

// The log odds that a unit's last vector holds.
const (
	IsFinding = iota // if no unit above it is one
	Continues        // the finding that its sibling before it is part of
	Blocks           // if it is a finding
	Withholds        // approval from the whole review; the highest of all units counts, less Presumption
	Outputs
)

// Presumption is the log odds against a unit withholding approval, before it is weighed.
const Presumption = 5

// Step is one operation on the vectors of a Pass.
type Step struct {
	Link     Link
	From, To int
	Share    float32 // for Blend
}

// Pass carries what the features say of each unit up the tree, and then down it and along
// its lists. So a unit is judged by what it holds, its headings, and the units beside it.
type Pass struct {
	Links   *[Links][Width]Vector
	Vectors []Vector   // first the sum of each unit's features, and then each unit's odds
	Trace   func(Step) // for fitting

	mayBeOne func(*segment.Unit) bool
	forms    [4 * int(segment.Shapes) * segment.Levels]int
}

// Run works out the odds of each unit.
func (p *Pass) Run(tree *segment.Tree) (odds []Vector) {
	units := len(tree.Units)
	p.Vectors = append(p.Vectors[:units], make([]Vector, units)...)
	root := p.fresh()
	p.gather(tree.Root, root)
	p.compareForms(tree.Units, root)
	p.spread(tree.Root, root, units)
	return p.Vectors[units : 2*units]
}

// gather adds to a unit's vector what stands out among those below it.
func (p *Pass) gather(u *segment.Unit, vector int) {
	if len(u.Children) > 0 {
		below := p.fresh()
		for _, child := range u.Children {
			p.gather(child, child.Index)
			p.do(Step{Link: Most, From: child.Index, To: below})
		}
		p.do(Step{Link: fromChildren, From: below, To: vector})
		p.release(below)
	}
	p.do(Step{Link: Rectify, To: vector})
}

// form is how a unit looks, as a number. A reviewer gives every finding the same look, in whichever section it stands.
func form(u *segment.Unit) int {
	look := 4 * (int(u.Shape)*segment.Levels + u.Level)
	if u.ID != "" {
		look++
	}
	if u.Bold {
		look += 2
	}
	return look
}

func shape(u *segment.Unit) int { return int(u.Shape) }

// compareForms gives each form a vector, from its units and the whole review.
func (p *Pass) compareForms(units []*segment.Unit, root int) {
	review := p.fresh()
	p.do(Step{Link: fromReview, From: root, To: review})
	clear(p.forms[:])
	for n, u := range units {
		if vector := &p.forms[form(u)]; *vector == 0 {
			*vector = p.fresh()
			p.do(Step{Blend, review, *vector, 1})
			mean := p.mean(units[n:], form)
			p.do(Step{Link: fromForm, From: mean, To: *vector})
			p.release(mean)
		}
	}
}

// spread judges a unit's children. Those of one shape are kin, since a list or a table holds things of one kind.
func (p *Pass) spread(u *segment.Unit, vector, odds int) {
	const sure = 2 // log odds, from which a unit's children are only its parts
	var around [segment.Shapes]int
	for n, child := range u.Children {
		if around[child.Shape] == 0 {
			around[child.Shape] = p.fresh()
			p.do(Step{Link: fromKin, From: p.mean(u.Children[n:], shape), To: around[child.Shape]})
			p.do(Step{Link: fromParent, From: vector, To: around[child.Shape]})
		}
		seen := p.fresh()
		p.do(Step{Blend, around[child.Shape], seen, 1})
		p.do(Step{Blend, p.forms[form(child)], seen, 1})
		p.do(Step{Link: fromSelf, From: child.Index, To: seen})
		if n > 0 {
			p.do(Step{Link: fromPrevious, From: u.Children[n-1].Index, To: seen})
		}
		p.do(Step{Link: Rectify, To: seen})
		p.do(Step{Link: toOdds, From: seen, To: odds + child.Index})
		if p.Trace != nil || p.Vectors[odds+child.Index][IsFinding] < sure || !p.mayBeOne(child) {
			p.spread(child, seen, odds)
		}
		p.release(seen)
	}
}

// mean is a vector for the first of some units and those that are like it in some way.
func (p *Pass) mean(units []*segment.Unit, way func(*segment.Unit) int) int {
	first, count, mean := way(units[0]), 0, p.fresh()
	for _, u := range units {
		if way(u) == first {
			count++
		}
	}
	for _, u := range units {
		if way(u) == first {
			p.do(Step{Blend, u.Index, mean, 1 / float32(count)})
		}
	}
	return mean
}

func (p *Pass) fresh() int {
	p.Vectors = append(p.Vectors, Vector{})
	return len(p.Vectors) - 1
}

// release lets a vector and all later ones be used again, unless fitting needs them.
func (p *Pass) release(vector int) {
	if p.Trace == nil {
		p.Vectors = p.Vectors[:vector]
	}
}

func (p *Pass) do(step Step) {
	from, to := &p.Vectors[step.From], &p.Vectors[step.To]
	switch step.Link {
	case Blend:
		to.Add(from, step.Share)
	case Most:
		for i := range to {
			to[i] = math.Float32frombits(max(math.Float32bits(to[i]), math.Float32bits(from[i]))) // neither is negative, so their bits compare alike
		}
	case Rectify:
		for i := range to {
			to[i] = math.Float32frombits(uint32(max(int32(math.Float32bits(to[i])), 0)))
		}
	case toOdds:
		to.addProduct(&p.Links[toOdds], from, Outputs)
	default:
		to.addProduct(&p.Links[step.Link], from, Width)
	}
	if p.Trace != nil {
		p.Trace(step)
	}
}
