package diagram

import "slices"

// ranking is the rules for which node lies above which. Each node has a top
// and a bottom, which differ only for a group.
type ranking struct {
	below, above [][]rule // by top or bottom
}

// rule keeps another top or bottom at least some ranks away.
type rule struct{ other, distance int }

func topOf(n *node) int { return 2 * n.index }

func bottomOf(n *node) int {
	if n.isGroup() {
		return 2*n.index + 1
	}
	return 2 * n.index
}

func newRanking(nodes []*node) *ranking {
	r := &ranking{below: make([][]rule, 2*len(nodes)), above: make([][]rule, 2*len(nodes))}
	for _, n := range nodes {
		if n.parent != nil {
			r.add(topOf(n.parent), topOf(n), 0)
			r.add(bottomOf(n), bottomOf(n.parent), 0)
		}
	}
	return r
}

func (r *ranking) add(upper, lower, distance int) {
	r.below[upper] = append(r.below[upper], rule{lower, distance})
	r.above[lower] = append(r.above[lower], rule{upper, distance})
}

// putAbove keeps one node wholly above another, unless the rules so far forbid it.
func (r *ranking) putAbove(upper, lower *node) bool {
	if r.reaches(topOf(lower), bottomOf(upper), make([]bool, len(r.below))) {
		return false
	}
	r.add(bottomOf(upper), topOf(lower), 1)
	return true
}

func (r *ranking) reaches(from, to int, seen []bool) bool {
	if from == to {
		return true
	}
	seen[from] = true
	return slices.ContainsFunc(r.below[from], func(next rule) bool { return !seen[next.other] && r.reaches(next.other, to, seen) })
}

// separateGroups puts a group above those beside it that its edges lead to,
// where it can, so that the edges run between the frames and not through their sides.
func (r *ranking) separateGroups(edges []edge) {
	for _, e := range edges {
		for upper := e.from; upper != nil; upper = upper.parent {
			for lower := e.to; lower != nil; lower = lower.parent {
				if upper != lower && upper.parent == lower.parent && upper.isGroup() && lower.isGroup() {
					r.putAbove(upper, lower)
				}
			}
		}
	}
}

// stackGroups puts each group above the later ones beside it, where it can, to save width.
func (r *ranking) stackGroups(nodes []*node) {
	for i, upper := range nodes {
		for _, lower := range nodes[i+1:] {
			if upper.isGroup() && lower.isGroup() && upper.parent == lower.parent {
				r.putAbove(upper, lower)
			}
		}
	}
}

// solve gives each top and bottom its rank. widths is by top, and a node moves
// down from a rank whose nodes would together be wider than room.
func (r *ranking) solve(widths []int, room int) []int {
	ranks, done := make([]int, len(r.above)), make([]bool, len(r.above))
	used := map[int]int{}
	fits := func(v, rank int) bool { return widths[v] == 0 || used[rank] == 0 || used[rank]+widths[v] <= room }
	var order []int
	var visit func(v int)
	visit = func(v int) {
		if done[v] {
			return
		}
		done[v] = true
		for _, up := range r.above[v] {
			visit(up.other)
			ranks[v] = max(ranks[v], ranks[up.other]+up.distance)
		}
		for !fits(v, ranks[v]) {
			ranks[v]++
		}
		used[ranks[v]] += widths[v]
		order = append(order, v)
	}
	for v := range ranks {
		visit(v)
	}
	// A node with more edges below it than above moves down, to shorten them.
	for _, v := range slices.Backward(order) {
		if widths[v] == 0 || len(r.below[v]) <= len(r.above[v]) {
			continue
		}
		lowest := len(ranks)
		for _, down := range r.below[v] {
			lowest = min(lowest, ranks[down.other]-down.distance)
		}
		if lowest > ranks[v] && fits(v, lowest) {
			used[ranks[v]] -= widths[v]
			used[lowest] += widths[v]
			ranks[v] = lowest
		}
	}
	return ranks
}
