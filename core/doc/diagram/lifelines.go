package diagram

import "cmp"

const (
	widestMessage = 44
	leastMessage  = 22 // a label with less room than this runs on over the next lifelines
	loopWidth     = 3  // of a message from a participant to itself
	tallSequence  = 20 // rows, past which the names are repeated at the foot
)

// lifelines draws a sequence diagram from top to bottom.
type lifelines struct {
	*sequence
	canvas
	heads   [][]Row
	padding int   // the columns that a head's box adds to its name
	columns []int // of each lifeline
	width   int
	y       int   // the next free row
	active  []int // how often each participant is activated
	frames  int   // that are open
}

func (s *sequence) draw(width int) ([]Row, bool) {
	for _, try := range [...]struct{ nameWidth, padding int }{{20, 4}, {14, 4}, {10, 4}, {10, 2}, {7, 2}, {4, 2}} {
		l := lifelines{sequence: s, padding: try.padding, active: make([]int, len(s.names))}
		for _, name := range s.names {
			l.heads = append(l.heads, wrapLabel(name, Words, try.nameWidth))
		}
		if l.space(width) {
			return l.drawAll(), true
		}
	}
	return nil, false
}

// space chooses the columns. gaps[i] lies left of lifeline i, and the last gap right of them all.
func (l *lifelines) space(width int) bool {
	n := len(l.heads)
	gaps := make([]int, n+1)
	for i, head := range l.heads {
		box := widest(head) + l.padding
		gaps[i] += box / 2
		gaps[i+1] += box - box/2 + 1
	}
	gaps[0], gaps[n] = max(gaps[0], l.depth+1), max(gaps[n]-1, l.depth+2)
	for _, s := range l.steps {
		switch {
		case s.kind == message && s.from == s.to:
			gaps[s.from+1] = max(gaps[s.from+1], loopWidth+2+l.inset(s.from+1))
		case s.kind == noteLeft:
			gaps[s.from] = max(gaps[s.from], leastMessage/2+l.inset(s.from))
		case s.kind == noteRight:
			gaps[s.from+1] = max(gaps[s.from+1], leastMessage/2+l.inset(s.from+1))
		}
	}
	if width < max(sum(gaps), leastMessage+2*l.depth) {
		return false
	}
	l.widen(gaps, width-sum(gaps))
	for i := range n {
		l.columns = append(l.columns, sum(gaps[:i+1]))
	}
	l.width = min(width, max(sum(gaps), widestMessage))
	return true
}

// inset is the room that frames take from a gap.
func (l *lifelines) inset(gap int) int {
	if gap == 0 || gap == len(l.heads) {
		return l.depth
	}
	return 0
}

// widen gives spare columns, one at a time, to the label that is most cramped.
func (l *lifelines) widen(gaps []int, spare int) {
	type need struct {
		gaps  []int
		width int
	}
	var needs []need
	for _, s := range l.steps {
		first, last := min(s.from, s.to)+1, max(s.from, s.to)
		if s.kind == noteLeft {
			first--
		}
		if s.kind <= noteRight {
			needs = append(needs, need{gaps[first : max(first, last)+1], widest(wrapLabel(s.label, Words, widestMessage)) + 3})
		}
	}
	for ; spare > 0; spare-- {
		var worst []int
		for _, n := range needs {
			if room := sum(n.gaps); room < n.width && (worst == nil || room < sum(worst)) {
				worst = n.gaps
			}
		}
		if worst == nil {
			return
		}
		worst[spare%len(worst)]++
	}
}

func sum(numbers []int) int {
	total := 0
	for _, n := range numbers {
		total += n
	}
	return total
}

func (l *lifelines) drawAll() []Row {
	for _, row := range wrapWithin(cellsOf(l.title, Caption), l.width) {
		l.write(0, l.y, row)
		l.y++
	}
	l.drawHeads(false)
	for _, s := range l.steps {
		switch s.kind {
		case message:
			l.drawMessage(s)
		case noteOver, noteLeft, noteRight:
			l.drawNote(s)
		case activate:
			l.active[s.from]++
		case deactivate:
			l.active[s.from] = max(0, l.active[s.from]-1)
		case openFrame:
			l.drawRule("╔", "╗", s.label)
			l.frames++
		case divideFrame:
			l.frames--
			l.drawRule("╠", "╣", s.label)
			l.frames++
		case closeFrame:
			l.frames--
			l.drawRule("╚", "╝", "")
		}
	}
	l.newRows(1)
	if l.y > tallSequence {
		l.drawHeads(true)
	}
	return l.rows()
}

func (l *lifelines) drawHeads(atFoot bool) {
	height := 0
	for _, head := range l.heads {
		height = max(height, len(head)+2)
	}
	for i, head := range l.heads {
		box := widest(head) + l.padding
		top, joint, sign := l.y+height-len(head)-2, l.y+height-1, "┬"
		if atFoot {
			top, joint, sign = l.y, l.y, "┴"
		}
		l.box(l.columns[i]-box/2, top, box, square, head)
		l.set(l.columns[i], joint, sign, Line)
	}
	l.y += height
}

// newRows adds rows with the lifelines and the sides of the open frames, and returns the first.
func (l *lifelines) newRows(n int) int {
	top := l.y
	l.y += n
	for i, x := range l.columns {
		line := solid
		if l.active[i] > 0 {
			line = thick
		}
		l.down(x, top, l.y-1, line.down(), Frame)
	}
	for depth := range l.frames {
		l.down(depth, top, l.y-1, "║", Frame)
		l.down(l.width-1-depth, top, l.y-1, "║", Frame)
	}
	return top
}

func (l *lifelines) drawRule(leftEnd, rightEnd, title string) {
	left, right := l.frames, l.width-1-l.frames
	rows := wrapWithin(cellsOf(title, Caption), right-left-5)
	y := l.newRows(max(1, len(rows)))
	l.down(left, y, l.y-1, "║", Frame)
	l.down(right, y, l.y-1, "║", Frame)
	l.across(left, right, y, "═", Frame)
	l.set(left, y, leftEnd, Frame)
	l.set(right, y, rightEnd, Frame)
	l.inscribe(left+2, y, rows)
}

// fitLabel wraps a label for some room, or for more if that would cut a word.
func fitLabel(label string, room, most int) []Row {
	var rows []Row
	for _, row := range wrapLabel(label, Words, min(room, most)) {
		rows = append(rows, wrapWithin(row, most)...)
	}
	return rows
}

// drawMessage puts the label above its arrow.
func (l *lifelines) drawMessage(s step) {
	from, to := l.columns[s.from], l.columns[s.to]
	left, right := min(from, to), max(from, to)
	label := fitLabel(s.label, max(right-left-3, leastMessage), l.width-2*l.frames-2)
	x := min(left+1, l.width-l.frames-widest(label)-2)
	l.inscribe(x, l.newRows(len(label)), label)
	y, line := l.newRows(1), s.stroke.across()
	if from == to {
		l.across(from+1, from+loopWidth, y, line, Line)
		l.set(from+loopWidth, y, "╮", Line)
		l.set(from+1, y, cmp.Or(s.start.left(), line), Line)
		y = l.newRows(1)
		l.across(from+1, from+loopWidth, y, line, Line)
		l.set(from+loopWidth, y, "╯", Line)
		l.set(from+1, y, cmp.Or(s.end.left(), line), Line)
		return
	}
	leftHead, rightHead := s.start, s.end
	if from > to {
		leftHead, rightHead = s.end, s.start
	}
	l.across(left+1, right-1, y, line, Line)
	l.set(left+1, y, cmp.Or(leftHead.left(), line), Line)
	l.set(right-1, y, cmp.Or(rightHead.right(), line), Line)
}

// drawNote keeps a note clear of the lifelines that it is not about, as far as its words allow.
func (l *lifelines) drawNote(s step) {
	first, last := l.columns[s.from], l.columns[s.to]
	low, high := l.frames, l.width-l.frames // the columns that the note may take, without high
	if s.from > 0 {
		low = l.columns[s.from-1] + 1
	}
	if s.to+1 < len(l.columns) {
		high = l.columns[s.to+1]
	}
	least := last - first + 5
	switch s.kind {
	case noteLeft:
		high, least = first, 0
	case noteRight:
		low, least = last+1, 0
	}
	most := l.width - 2*l.frames
	label := fitLabel(s.label, high-low-4, most-4)
	width := min(max(widest(label)+4, least), most)
	x := (first + last + 1 - width) / 2
	x = min(max(x, low), high-width)
	x = min(max(x, l.frames), l.width-l.frames-width)
	l.box(x, l.newRows(len(label)+2), width, note, label)
}
