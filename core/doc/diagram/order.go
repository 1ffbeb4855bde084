package diagram

import (
	"cmp"
	"slices"
)

// sort orders each layer so that few edges cross, and returns how many still
// do. It also puts the sides of the frames into the layers.
func (l *layout) sort() int {
	const sweeps = 8
	for layer, items := range l.layers {
		for i, it := range items {
			it.wanted = float64(i)
		}
		l.arrange(layer)
	}
	var best [][]*item
	fewest := 0
	for sweep := 0; sweep < sweeps && (best == nil || fewest > 0); sweep++ {
		if sweep > 0 && sweep%2 == 0 {
			l.sortGroups()
		}
		l.sweep(sweep%2 == 0)
		l.swapNeighbours()
		if n := l.crossings(); best == nil || n < fewest {
			best, fewest = slices.Clone(l.layers), n
		}
	}
	l.layers = best
	for _, items := range l.layers {
		number(items)
	}
	return fewest
}

func number(items []*item) {
	for i, it := range items {
		it.position = i
	}
}

// sweep sorts each layer by the mean position of its items' neighbours in the layer before.
func (l *layout) sweep(downwards bool) {
	for i := range l.layers {
		layer := i
		if !downwards {
			layer = len(l.layers) - 1 - i
		}
		previous := 0.0 // an item with no neighbours stays beside the one on its left
		for _, it := range l.layers[layer] {
			segments := it.down
			if downwards {
				segments = it.up
			}
			if len(segments) > 0 {
				total := 0
				for _, s := range segments {
					total += s.other(it).position
				}
				previous = float64(total) / float64(len(segments))
			}
			it.wanted = previous
		}
		l.arrange(layer)
	}
}

func (s *segment) other(end *item) *item {
	if s.upper == end {
		return s.lower
	}
	return s.upper
}

// arrange makes a layer anew, so an earlier order that was kept stays as it was.
func (l *layout) arrange(layer int) {
	l.layers[layer] = arrangeGroup(l.root, layer, l.layers[layer]).items
	number(l.layers[layer])
}

// run is items that stay together: one alone, or all of a group's.
type run struct {
	items   []*item
	wanted  float64
	isGroup bool
}

// arrangeGroup sorts a group's part of a layer. The groups within it keep one
// order in all layers, or their frames would cross.
func arrangeGroup(g *group, layer int, items []*item) run {
	var runs, inner []run
	for i, it := range items {
		if it.group == g && it.kind != sideItem {
			runs = append(runs, run{items: items[i : i+1], wanted: it.wanted})
		}
	}
	for _, child := range g.children {
		if child.spans(layer) {
			inner = append(inner, arrangeGroup(child, layer, items))
		}
	}
	runs = append(runs, inner...)
	slices.SortStableFunc(runs, func(a, b run) int { return cmp.Compare(a.wanted, b.wanted) })
	whole := run{isGroup: true}
	for _, r := range runs {
		if r.isGroup {
			r, inner = inner[0], inner[1:]
		}
		whole.items = append(whole.items, r.items...)
		whole.wanted += r.wanted / float64(len(runs))
	}
	if g.parent == nil {
		return whole
	}
	if len(runs) == 0 {
		whole.wanted = g.left.wanted
	}
	whole.items = slices.Concat([]*item{g.left}, whole.items, []*item{g.right})
	return whole
}

// sortGroups orders groups by where the edges that leave them lead.
func (l *layout) sortGroups() {
	total, count := map[*group]float64{}, map[*group]float64{}
	for _, it := range l.items {
		for _, s := range slices.Concat(it.up, it.down) {
			other := s.other(it)
			for g := it.group; g.depth > 0 && g != other.group; g = g.parent {
				total[g] += (float64(other.position) + 0.5) / float64(len(l.layers[other.layer]))
				count[g]++
			}
		}
	}
	for _, g := range append([]*group{l.root}, l.groups...) {
		slices.SortStableFunc(g.children, func(a, b *group) int { return cmp.Compare(total[a]/max(count[a], 1), total[b]/max(count[b], 1)) })
	}
}

// swapNeighbours swaps items that are side by side wherever that uncrosses edges.
func (l *layout) swapNeighbours() {
	const passes = 4
	for range passes {
		for _, items := range l.layers {
			for i := 1; i < len(items); i++ {
				a, b := items[i-1], items[i]
				if a.kind != sideItem && b.kind != sideItem && crossingsOf(b, a) < crossingsOf(a, b) {
					items[i-1], items[i] = b, a
					a.position, b.position = i, i-1
				}
			}
		}
	}
}

// crossingsOf counts the crossings between two items' edges if they lie in this order.
func crossingsOf(left, right *item) int {
	return inversions(left, right, left.up, right.up) + inversions(left, right, left.down, right.down)
}

func inversions(left, right *item, ofLeft, ofRight []*segment) int {
	n := 0
	for _, a := range ofLeft {
		for _, b := range ofRight {
			if a.other(left).position > b.other(right).position {
				n++
			}
		}
	}
	return n
}

func (l *layout) crossings() int {
	n := 0
	for _, items := range l.layers {
		for i, left := range items {
			for _, right := range items[i+1:] {
				n += inversions(left, right, left.down, right.down)
			}
		}
	}
	return n
}
