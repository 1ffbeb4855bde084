package diagram

import (
	"cmp"
	"math"
	"slices"
)

// spacing keeps the left edges of two items at least some columns apart.
type spacing struct {
	other    *item
	distance int
}

// place gives every item and segment its columns, or fails if the width is too small.
func (l *layout) place() bool {
	const tries = 5 // each makes more room for the titles that had none
	for range tries {
		items := l.leftToRight()
		if !l.balance(items) {
			return false
		}
		l.alignBoxes()
		l.straightenAll()
		l.tighten(items)
		for _, it := range l.items {
			it.placePorts()
		}
		if l.placeTitles() {
			return true
		}
	}
	return false
}

// leftToRight works out the spacings, packs the items to the left, and lists them in that order.
func (l *layout) leftToRight() []*item {
	items := slices.Clone(l.items)
	for _, g := range l.groups {
		items = append(items, g.left, g.right)
	}
	for _, it := range items {
		it.before, it.after, it.x = nil, nil, -1
	}
	keep := func(left, right *item, distance int) {
		left.after, right.before = append(left.after, spacing{right, distance}), append(right.before, spacing{left, distance})
	}
	for layer, row := range l.layers {
		for i := 1; i < len(row); i++ {
			keep(row[i-1], row[i], row[i-1].width+gap(row[i-1], row[i], layer))
		}
	}
	for _, g := range l.groups {
		keep(g.left, g.right, widest(g.title)+5)
	}
	var pack func(it *item) int
	pack = func(it *item) int {
		if it.x < 0 {
			it.x = 0
			for _, s := range it.before {
				it.x = max(it.x, pack(s.other)+s.distance)
			}
		}
		return it.x
	}
	for _, it := range items {
		pack(it)
	}
	slices.SortStableFunc(items, func(a, b *item) int { return cmp.Compare(a.x, b.x) })
	return items
}

func gap(left, right *item, layer int) int {
	switch {
	case left == left.group.left && layer == left.group.first:
		return max(1, left.group.padding[0])
	case right == right.group.right && layer == right.group.first:
		return max(1, right.group.padding[1])
	case left.kind == sideItem || right.kind == sideItem:
		return 1
	case left.kind == wireItem && len(left.label) > 0 && len(right.label) > 0:
		return 3 // or two labels would read as one
	case len(left.label) > 0 || len(right.label) > 0:
		return 2
	}
	return 1
}

// balance draws items towards their neighbours in the layers above and below.
func (l *layout) balance(items []*item) bool {
	const rounds = 48
	for _, it := range items {
		if it.x+it.width > l.width {
			return false
		}
		it.wanted = float64(l.width-it.width) / 2
	}
	l.separate(items)
	for round := range rounds {
		for i := range l.layers {
			if round%2 == 1 {
				i = len(l.layers) - 1 - i
			}
			for _, it := range l.layers[i] {
				it.attract()
			}
		}
		for _, g := range slices.Backward(l.groups) {
			g.left.wanted, g.right.wanted = math.Inf(1), math.Inf(-1)
			for _, s := range g.right.before {
				g.right.wanted = max(g.right.wanted, s.other.wanted+float64(s.distance))
			}
			for _, s := range g.left.after {
				g.left.wanted = min(g.left.wanted, s.other.wanted-float64(s.distance))
			}
			spare := max(0, float64(widest(g.title)+5)-(g.right.wanted-g.left.wanted))
			g.left.wanted -= spare / 2
			g.right.wanted += spare / 2
		}
		l.separate(items)
	}
	for _, it := range items {
		it.x = int(math.Round(it.wanted))
	}
	l.keepApart(items)
	return true
}

func (it *item) attract() {
	total, count := 0.0, 0.0
	for _, segments := range [...][]*segment{it.up, it.down} {
		for _, s := range segments {
			other := s.other(it)
			total += other.wanted + float64(other.width/2-it.width/2)
			count++
		}
	}
	if count > 0 {
		it.wanted = total / count
	}
}

// separate parts items that are too close, by the mean of pushing them all right and all left.
func (l *layout) separate(items []*item) {
	pushedRight, pushedLeft := make([]float64, len(items)), make([]float64, len(items))
	for i, it := range items {
		it.position = i
		pushedRight[i] = max(0, it.wanted)
		for _, s := range it.before {
			pushedRight[i] = max(pushedRight[i], pushedRight[s.other.position]+float64(s.distance))
		}
	}
	for i, it := range slices.Backward(items) {
		pushedLeft[i] = min(float64(l.width-it.width), it.wanted)
		for _, s := range it.after {
			pushedLeft[i] = min(pushedLeft[i], pushedLeft[s.other.position]-float64(s.distance))
		}
		it.wanted = (pushedRight[i] + pushedLeft[i]) / 2
	}
}

// keepApart makes whole columns obey the spacings and the width exactly.
func (l *layout) keepApart(items []*item) {
	for _, it := range items {
		low, _ := l.slack(it)
		it.x = max(it.x, low)
	}
	for _, it := range slices.Backward(items) {
		_, high := l.slack(it)
		it.x = min(it.x, high)
	}
}

// slack is how far an item can move while the others stay.
func (l *layout) slack(it *item) (low, high int) {
	high = l.width - it.width
	for _, s := range it.before {
		low = max(low, s.other.x+s.distance)
	}
	for _, s := range it.after {
		high = min(high, s.other.x-s.distance)
	}
	return low, high
}

// tighten draws the frames in around their contents, and moves everything to the left edge.
func (l *layout) tighten(items []*item) {
	for _, g := range slices.Backward(l.groups) {
		_, g.left.x = l.slack(g.left)
		g.right.x, _ = l.slack(g.right)
	}
	margin := slices.MinFunc(items, func(a, b *item) int { return cmp.Compare(a.x, b.x) }).x
	for _, it := range items {
		it.x -= margin
	}
}

// placeTitles finds each title a stretch of its frame's top that no edge
// crosses. Where there is none, it asks for more room and reports false.
func (l *layout) placeTitles() bool {
	placed := true
	for _, g := range l.groups {
		row := l.layers[g.first]
		inside := row[slices.Index(row, g.left)+1 : slices.Index(row, g.right)]
		stops := []int{g.left.x}
		for _, it := range inside {
			for _, s := range it.up {
				stops = append(stops, s.to)
			}
		}
		stops = append(stops, g.right.x)
		slices.Sort(stops)
		need := widest(g.title) + 4
		g.titleAt = -1
		for i := len(stops) - 1; i > 0; i-- {
			if stops[i]-stops[i-1] >= need || len(g.title) == 0 {
				g.titleAt = stops[i-1] + 2
			}
		}
		if g.titleAt >= 0 {
			continue
		}
		placed = false
		onLeft, onRight, last := stops[1]-stops[0], g.right.x-stops[len(stops)-2], inside[len(inside)-1]
		if onLeft >= onRight {
			g.padding[0] = inside[0].x - g.left.x + need - onLeft
		} else {
			g.padding[1] = g.right.x - last.x - last.width + 1 + need - onRight
		}
	}
	return placed
}
