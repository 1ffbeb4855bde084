package diagram

import (
	"cmp"
	"slices"
)

// jog is a level stretch of an edge, between two layers.
type jog struct{ from, to, y int }

func (j jog) meets(other jog) bool {
	return min(j.from, j.to) <= max(other.from, other.to)+1 && min(other.from, other.to) <= max(j.from, j.to)+1
}

// route gives everything its rows, from the top down.
func (l *layout) route() bool {
	y := 0
	for layer, items := range l.layers {
		if layer > 0 {
			below, ok := l.routeChannel(l.layers[layer-1], y)
			if !ok {
				return false
			}
			if layer%2 == 1 && needsLine(items, below > y) {
				below++
			}
			y = below
		}
		y = l.openFrames(l.root, layer, y)
		y = placeRows(items, y)
		y = l.closeFrames(l.root, layer, y)
	}
	for _, it := range l.items {
		if it.kind == portItem && len(it.up) > 0 {
			it.top = it.group.top
		} else if it.kind == portItem {
			it.bottom = it.group.bottom
		}
	}
	return true
}

// needsLine reports whether a layer of labels needs a row of plain line above
// it: to show that a label is on an edge, or that a short edge is dotted or thick.
func needsLine(items []*item, afterJogs bool) bool {
	return slices.ContainsFunc(items, func(it *item) bool {
		if it.kind != wireItem {
			return false
		}
		return len(it.label) > 0 && !afterJogs || it.up[0].stroke != solid && it.up[0].upper.kind != wireItem
	})
}

// placeRows leaves a row above and below a layer's boxes where arrowheads need one.
func placeRows(items []*item, y int) int {
	if slices.ContainsFunc(items, func(it *item) bool { return it.kind == boxItem && len(it.up) > 0 }) {
		y++
	}
	end := y
	for _, it := range items {
		height := len(it.label)
		if it.kind == boxItem && it.shape == turn {
			height++
		} else if it.kind == boxItem {
			height += 2
		}
		it.top, it.bottom = y, y+height-1
		if it.kind == boxItem && slices.ContainsFunc(it.down, func(s *segment) bool { return s.start != bare }) {
			height++
		}
		end = max(end, y+height)
	}
	return end
}

// openFrames places the tops of the frames that start at a layer, and returns the row under them.
func (l *layout) openFrames(g *group, layer, y int) int {
	if g.parent != nil && g.first == layer {
		if l.hasPort(g, layer, true) {
			y++
		}
		g.top = y
		y += max(1, len(g.title))
	}
	end := y
	for _, child := range g.children {
		end = max(end, l.openFrames(child, layer, y))
	}
	return end
}

func (l *layout) closeFrames(g *group, layer, y int) int {
	end := y
	for _, child := range g.children {
		end = max(end, l.closeFrames(child, layer, y))
	}
	if g.parent != nil && g.last == layer {
		g.bottom = end
		end++
		if l.hasPort(g, layer, false) {
			end++
		}
	}
	return end
}

func (l *layout) hasPort(g *group, layer int, onTop bool) bool {
	return slices.ContainsFunc(l.layers[layer], func(it *item) bool {
		return it.kind == portItem && it.group == g && len(it.up) > 0 == onTop
	})
}

// routeChannel gives rows, from y on, to the edges that change column under a
// layer, and returns the row after them. Jogs that overlap never share a row.
func (l *layout) routeChannel(upper []*item, y int) (int, bool) {
	var waiting []*segment
	taken := make([]bool, l.width)
	for _, it := range upper {
		if it.kind == sideItem {
			taken[it.x] = true
		}
		for _, s := range it.down {
			taken[s.from], taken[s.to] = true, true
			if s.from != s.to {
				waiting = append(waiting, s)
			}
		}
	}
	// Of the edges that go one way, the foremost turns first, so that they do not cross.
	lead := func(s *segment) int { return s.from * cmp.Compare(s.from, s.to) }
	slices.SortStableFunc(waiting, func(a, b *segment) int { return cmp.Compare(lead(a), lead(b)) })
	var placed []jog
	end := y
	for len(waiting) > 0 {
		// An edge cannot come down into a column that another has yet to leave.
		i := slices.IndexFunc(waiting, func(s *segment) bool {
			return !slices.ContainsFunc(waiting, func(other *segment) bool { return other.column() == s.to })
		})
		s := waiting[max(i, 0)]
		j := jog{from: s.column(), to: s.to, y: y}
		if i >= 0 {
			waiting = slices.Delete(waiting, i, i+1)
		} else {
			// They all wait for one another, so one steps aside.
			j.to = nearestFree(taken, j.from)
			if j.to < 0 {
				return 0, false
			}
			taken[j.to] = true
			waiting = append(waiting[1:], s)
		}
		for _, other := range placed {
			if j.meets(other) {
				j.y = max(j.y, other.y+1)
			}
		}
		s.jogs, placed, end = append(s.jogs, j), append(placed, j), max(end, j.y+1)
	}
	return end, true
}

// column is where a segment is after the jogs that it has so far.
func (s *segment) column() int {
	if len(s.jogs) > 0 {
		return s.jogs[len(s.jogs)-1].to
	}
	return s.from
}

func nearestFree(taken []bool, x int) int {
	for distance := 1; distance < len(taken); distance++ {
		for _, at := range [...]int{x + distance, x - distance} {
			if at >= 0 && at < len(taken) && !taken[at] {
				return at
			}
		}
	}
	return -1
}
