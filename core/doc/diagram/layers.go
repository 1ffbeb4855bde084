package diagram

import (
	"math"
	"slices"
)

// Past these limits a drawing is a tangle, and slow to make.
const (
	maxDrawnNodes = 80
	maxDrawnEdges = 120
	maxItems      = 1500
)

// attempt is one way to lay a graph out.
type attempt struct {
	labelWidth int
	share      int  // the percentage of the width that one layer's boxes may take
	stacked    bool // groups lie under one another
}

// attempts go from the most natural layout to the narrowest.
var attempts = [...]attempt{{32, 100, false}, {22, 100, false}, {16, 100, false}, {22, 80, true}, {16, 65, true}, {12, 50, true}, {16, 1, true}}

type itemKind uint8

const (
	boxItem  itemKind = iota
	wireItem          // an edge on its way through a layer, perhaps with its label
	portItem          // where an edge ends on a group's frame
	sideItem          // the left or right side of a frame, which is in all its layers
)

// item is anything that takes columns in a layer.
type item struct {
	kind     itemKind
	shape    shape
	label    []Row
	group    *group
	layer    int
	up, down []*segment

	position    int // in its layer
	width       int
	x           int
	top, bottom int // rows

	before, after []spacing // the items to its left and to its right
	wanted        float64   // a position while layers are sorted, and then a column
}

func (it *item) centre() int { return it.x + it.width/2 }

// segment is the part of an edge between two neighbouring layers.
type segment struct {
	upper, lower *item
	from, to     int // its columns at the top and at the bottom
	jogs         []jog
	stroke       stroke
	start, end   head
}

// group is a frame. The root group holds everything, and is not drawn.
type group struct {
	parent      *group
	children    []*group // from left to right
	depth       int
	title       []Row
	first, last int // layers
	left, right *item
	top, bottom int    // rows
	titleAt     int    // a column
	padding     [2]int // left and right of its first layer, to make room for the title
}

func (g *group) spans(layer int) bool { return g.first <= layer && layer <= g.last }

// layout is a graph in layers. Boxes are in the even ones, and edges' labels in the odd ones.
type layout struct {
	attempt
	width  int
	layers [][]*item
	items  []*item
	wires  [][]*item // each edge from top to bottom, ends included
	root   *group
	groups []*group // outer before inner, without the root
	boxOf  []*item  // by node
	frames []*group // by node
}

func (g *graph) draw(width int) ([]Row, bool) {
	if len(g.nodes) > maxDrawnNodes || len(g.edges) > maxDrawnEdges {
		return nil, false
	}
	g = g.withTurns()
	for _, a := range attempts {
		l := &layout{attempt: a, width: width}
		if !l.fill(g) {
			return nil, false
		}
		// With more crossings than edges, nobody could follow the lines.
		if l.mayFit() && l.sort() <= len(g.edges) && l.place() && l.route() {
			return l.paint(), true
		}
	}
	return nil, false
}

// withTurns replaces each edge from a node to itself by two edges to a turn below it.
func (g *graph) withTurns() *graph {
	out := &graph{nodes: slices.Clone(g.nodes)}
	for _, e := range g.edges {
		if e.from != e.to {
			out.edges = append(out.edges, e)
			continue
		}
		n := out.add(e.label, turn)
		n.parent = e.from.parent
		out.edges = append(out.edges, edge{e.from, n, link{stroke: e.stroke, start: e.start}}, edge{n, e.from, link{stroke: e.stroke, end: e.end}})
	}
	return out
}

// fill makes the items. It fails for too many, and for an edge between a group and its own member.
func (l *layout) fill(g *graph) bool {
	rules := newRanking(g.nodes)
	edges := slices.Clone(g.edges)
	for i, e := range edges {
		if rules.putAbove(e.from, e.to) {
			continue
		}
		if !rules.putAbove(e.to, e.from) {
			return false
		}
		edges[i] = edge{e.to, e.from, link{e.label, e.stroke, e.end, e.start}}
	}
	rules.separateGroups(edges)
	if l.stacked {
		rules.stackGroups(g.nodes)
	}
	l.addBoxes(g.nodes, edges, rules)
	for _, e := range edges {
		l.addWire(e)
		if len(l.items) > maxItems {
			return false
		}
	}
	l.layers = make([][]*item, l.root.last+1)
	for _, it := range l.items {
		l.layers[it.layer] = append(l.layers[it.layer], it)
	}
	return true
}

func (l *layout) addBoxes(nodes []*node, edges []edge, rules *ranking) {
	l.root = &group{}
	l.boxOf, l.frames = make([]*item, len(nodes)), make([]*group, len(nodes))
	leaving, entering := make([]int, len(nodes)), make([]int, len(nodes))
	for _, e := range edges {
		leaving[e.from.index]++
		entering[e.to.index]++
	}
	widths := make([]int, 2*len(nodes))
	for _, n := range nodes {
		if n.isGroup() {
			continue
		}
		box := &item{shape: n.shape, label: wrapLabel(n.label, Words, l.labelWidth), group: l.frameOf(n.parent)}
		if n.shape == turn {
			box.label = wrapLabel(n.label, Caption, l.labelWidth)
		}
		// Each edge needs a column of its own, and one to spare.
		box.width = max(widest(box.label), 2*max(leaving[n.index], entering[n.index], 1)-1) + 4
		l.boxOf[n.index], l.items = box, append(l.items, box)
		widths[topOf(n)] = box.width + 2
	}
	room := l.width * l.share / 100
	if !l.stacked {
		room = math.MaxInt
	}
	ranks := rules.solve(widths, room)
	for i, box := range l.boxOf {
		if box == nil {
			continue
		}
		box.layer = 2 * ranks[topOf(nodes[i])]
		for g := box.group; g != nil; g = g.parent {
			g.first, g.last = min(g.first, box.layer), max(g.last, box.layer)
		}
	}
}

// frameOf finds or adds the group of a node that has members. That of nil is the root.
func (l *layout) frameOf(n *node) *group {
	if n == nil {
		return l.root
	}
	if l.frames[n.index] == nil {
		parent := l.frameOf(n.parent)
		g := &group{parent: parent, depth: parent.depth + 1, title: wrapLabel(n.label, Caption, max(l.labelWidth, 22)), first: math.MaxInt}
		g.left, g.right = &item{kind: sideItem, group: g, width: 1}, &item{kind: sideItem, group: g, width: 1}
		l.frames[n.index], l.groups, parent.children = g, append(l.groups, g), append(parent.children, g)
	}
	return l.frames[n.index]
}

func (l *layout) addWire(e edge) {
	upper, lower := l.boxOf[e.from.index], l.boxOf[e.to.index]
	if g := l.frames[e.from.index]; g != nil {
		upper = l.addItem(portItem, g, g.last)
	}
	if g := l.frames[e.to.index]; g != nil {
		lower = l.addItem(portItem, g, g.first)
	}
	wire := []*item{upper}
	for layer := upper.layer + 1; layer < lower.layer; layer++ {
		wire = append(wire, l.addItem(wireItem, groupAt(layer, upper.group, lower.group), layer))
	}
	wire = append(wire, lower)
	// The label goes beside the node that the edge leaves, where the choice is made.
	labelled := wire[1]
	if e.start != bare && e.end == bare {
		labelled = wire[len(wire)-2]
	}
	labelled.label = wrapLabel(e.label, Caption, min(l.labelWidth, 24))
	labelled.width = max(1, widest(labelled.label))
	for i, below := range wire[1:] {
		s := &segment{upper: wire[i], lower: below, stroke: e.stroke, start: e.start, end: e.end}
		wire[i].down, below.up = append(wire[i].down, s), append(below.up, s)
	}
	l.wires = append(l.wires, wire)
}

func (l *layout) addItem(kind itemKind, g *group, layer int) *item {
	it := &item{kind: kind, group: g, layer: layer, width: 1}
	l.items = append(l.items, it)
	return it
}

// groupAt is the innermost group around either end of an edge that reaches a layer.
func groupAt(layer int, upper, lower *group) *group {
	for !upper.spans(layer) {
		upper = upper.parent
	}
	for !lower.spans(layer) {
		lower = lower.parent
	}
	if upper.depth > lower.depth {
		return upper
	}
	return lower
}

// mayFit spares the sorting of a layout that no order could make narrow enough.
func (l *layout) mayFit() bool {
	return !slices.ContainsFunc(l.layers, func(layer []*item) bool {
		width := -1
		for _, it := range layer {
			width += it.width + 1
		}
		return width > l.width
	})
}
