package diagram

// paint draws a layout. Where two edges cross, the upright one is drawn over
// the level one, so that a crossing never looks like a junction.
func (l *layout) paint() []Row {
	var c canvas
	for _, g := range l.groups {
		c.rectangle(g.left.x, g.top, g.right.x, g.bottom, frame, Frame)
		c.inscribe(g.titleAt, g.top, g.title)
	}
	for _, it := range l.items {
		for _, s := range it.down {
			for _, j := range s.jogs {
				c.across(j.from, j.to, j.y, s.stroke.across(), Line)
			}
		}
	}
	for _, it := range l.items {
		for _, s := range it.down {
			s.paintUprights(&c)
		}
	}
	for _, it := range l.items {
		it.paint(&c)
	}
	return c.rows()
}

func (s *segment) paintUprights(c *canvas) {
	y := s.upper.bottom + 1
	for _, j := range s.jogs {
		c.down(j.from, y, j.y-1, s.stroke.down(), Line)
		leave, arrive := "╰", "╮"
		if j.to < j.from {
			leave, arrive = "╯", "╭"
		}
		c.set(j.from, j.y, leave, Line)
		c.set(j.to, j.y, arrive, Line)
		y = j.y + 1
	}
	c.down(s.to, y, s.lower.top-1, s.stroke.down(), Line)
}

func (it *item) paint(c *canvas) {
	switch {
	case it.kind == wireItem:
		c.centre(it.centre(), it.top, it.label)
	case it.kind == portItem:
		it.paintEnds(c, "╧", "╤")
	case it.shape == turn:
		left, right := it.up[0], it.up[1]
		c.across(left.to, right.to, it.top, left.stroke.across(), Line)
		c.set(left.to, it.top, "╰", Line)
		c.set(right.to, it.top, "╯", Line)
		c.centre(it.centre(), it.top+1, it.label)
	default:
		c.box(it.x, it.top, it.width, it.shape, it.label)
		it.paintEnds(c, "┴", "┬")
	}
}

// paintEnds draws an arrowhead beside the border, or else a joint in it.
func (it *item) paintEnds(c *canvas, topJoint, bottomJoint string) {
	for _, s := range it.up {
		if s.end == bare {
			c.set(s.to, it.top, topJoint, Line)
		} else {
			c.set(s.to, it.top-1, s.end.down(), Line)
		}
	}
	for _, s := range it.down {
		if s.start == bare {
			c.set(s.from, it.bottom, bottomJoint, Line)
		} else {
			c.set(s.from, it.bottom+1, s.start.up(), Line)
		}
	}
}
