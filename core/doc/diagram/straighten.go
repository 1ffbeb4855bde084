package diagram

import (
	"cmp"
	"slices"
)

func clamp(x, low, high int) int { return max(low, min(x, high)) }

// alignBoxes centres a box under the one before it in a plain chain of steps, if there is room.
func (l *layout) alignBoxes() {
	wires := slices.SortedStableFunc(slices.Values(l.wires), func(a, b []*item) int { return cmp.Compare(a[0].layer, b[0].layer) })
	for _, wire := range wires {
		upper, lower := wire[0], wire[len(wire)-1]
		low, high := l.slack(lower)
		x := upper.centre() - lower.width/2
		if len(upper.down) == 1 && len(lower.up) == 1 && low <= x && x <= high {
			lower.x = x
		}
	}
}

// reach is the columns at which an edge can meet an item.
func (l *layout) reach(it *item) (low, high int) {
	if it.kind == boxItem {
		return it.x + 2, it.x + it.width - 3
	}
	low, high = l.slack(it)
	return low + it.width/2, high + it.width/2
}

// straightenAll goes over the edges several times, since each that moves makes room for the next.
func (l *layout) straightenAll() {
	const passes = 6
	for range passes {
		for _, wire := range l.wires {
			l.straighten(wire)
		}
		slices.Reverse(l.wires)
	}
}

// straighten moves an edge's items into as few columns as it can. It starts
// from the end that has fewer edges, so that the bends gather at the other.
func (l *layout) straighten(wire []*item) {
	if len(wire[0].down) > len(wire[len(wire)-1].up) {
		wire = slices.Clone(wire)
		slices.Reverse(wire)
	}
	column := wire[0].centre()
	for len(wire) > 0 {
		low, high := l.reach(wire[0])
		n := 1
		for ; n < len(wire); n++ {
			nextLow, nextHigh := l.reach(wire[n])
			if nextLow > high || nextHigh < low {
				break
			}
			low, high = max(low, nextLow), min(high, nextHigh)
		}
		if wire[0].kind != boxItem {
			column = wire[n-1].centre()
		}
		column = clamp(column, low, high)
		for _, it := range wire[:n] {
			if it.kind != boxItem {
				it.x = column - it.width/2
			}
		}
		wire = wire[n:]
	}
}

// placePorts gives each of an item's edges a column of its own, as near as can be to where it leads.
func (it *item) placePorts() {
	low, high := it.centre(), it.centre()
	if it.kind == boxItem {
		low, high = it.x+2, it.x+it.width-3
	}
	for i, x := range it.ports(it.up, low, high) {
		it.up[i].to = x
	}
	for i, x := range it.ports(it.down, low, high) {
		it.down[i].from = x
	}
}

// ports sorts segments from left to right, and returns their columns.
func (it *item) ports(segments []*segment, low, high int) []int {
	slices.SortStableFunc(segments, func(a, b *segment) int { return cmp.Compare(a.other(it).x, b.other(it).x) })
	columns := make([]int, len(segments))
	for i, s := range segments {
		columns[i] = clamp(s.other(it).centre(), low, high-2*(len(segments)-1-i))
		low = columns[i] + 2
	}
	return columns
}
