package diagram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// outliner writes entries whose further rows hang under their first.
type outliner struct {
	width int
	rows  []Row
}

func (o *outliner) entry(indent int, parts ...Row) {
	const hanging = 3
	indent = min(indent, o.width/3)
	lead := cellsOf(strings.Repeat(" ", indent), Line)
	for _, row := range wrapWithin(slices.Concat(parts...), o.width-indent-hanging) {
		o.rows = append(o.rows, slices.Concat(lead, row))
		lead = cellsOf(strings.Repeat(" ", indent+hanging), Line)
	}
}

// arrowWith writes a link on one line, with a label in its middle.
func (l link) arrowWith(label string) Row {
	line := l.stroke.across()
	start, end := cmp.Or(l.start.left(), line), cmp.Or(l.end.right(), line)
	if label == "" {
		return cellsOf(start+line+end+" ", Line)
	}
	return slices.Concat(cellsOf(start+line+" ", Line), cellsOf(oneLine(label), Caption), cellsOf(" "+line+end+" ", Line))
}

// outline numbers the nodes, and lists under each the edges that leave it.
// The numbers tell apart nodes that have the same label.
func (g *graph) outline(width int) []Row {
	type entry struct {
		*node
		indent int
	}
	var entries []entry
	numbers := make([]int, len(g.nodes))
	var list func(parent *node, nodes []*node, indent int)
	list = func(parent *node, nodes []*node, indent int) {
		for _, n := range nodes {
			if n.parent == parent {
				entries = append(entries, entry{n, indent})
				numbers[n.index] = len(entries)
				list(n, n.members, indent+2)
			}
		}
	}
	list(nil, g.nodes, 0)

	leaving := make([][]edge, len(g.nodes))
	for _, e := range g.edges {
		leaving[e.from.index] = append(leaving[e.from.index], e)
	}
	o := outliner{width: width}
	for _, n := range entries {
		number := fmt.Sprintf("%d. ", numbers[n.index])
		if n.isGroup() {
			o.entry(n.indent, cellsOf(number, Line), cellsOf(oneLine(n.label)+":", Caption))
		} else {
			o.entry(n.indent, cellsOf(number, Line), cellsOf(oneLine(n.label), Words))
		}
		for _, e := range leaving[n.index] {
			target := fmt.Sprintf("%d. %s", numbers[e.to.index], reminder(e.to.label))
			o.entry(n.indent+len(number), e.arrowWith(e.label), cellsOf(target, Aside))
		}
	}
	return o.rows
}

// reminder is the start of a label that is given in full elsewhere.
func reminder(label string) string {
	const most = 60
	if start := text.Head(label, most); start != label {
		label = start + "…"
	}
	return oneLine(label)
}

// outline lists the participants, and then each step, indented within its frames.
func (s *sequence) outline(width int) []Row {
	o := outliner{width: width}
	o.entry(0, cellsOf(s.title, Caption))
	for _, name := range s.names {
		o.entry(0, cellsOf("• ", Line), cellsOf(oneLine(name), Words))
	}
	name := func(i int) string {
		if slices.Index(s.names, s.names[i]) != i || slices.Contains(s.names[i+1:], s.names[i]) {
			return reminder(s.names[i]) + " (" + reminder(s.ids[i]) + ")"
		}
		return reminder(s.names[i])
	}
	indent := 0
	for _, st := range s.steps {
		words := cellsOf(oneLine(st.label), Words)
		switch st.kind {
		case message:
			o.entry(indent, cellsOf(name(st.from)+" ", Aside), st.arrowWith(""), cellsOf(name(st.to)+": ", Aside), words)
		case noteOver, noteLeft, noteRight:
			about := name(st.from)
			if st.to != st.from {
				about += " to " + name(st.to)
			}
			o.entry(indent, cellsOf("note on "+about+": ", Aside), words)
		case activate:
			o.entry(indent, cellsOf("activate "+name(st.from), Aside))
		case deactivate:
			o.entry(indent, cellsOf("deactivate "+name(st.from), Aside))
		case openFrame:
			o.entry(indent, cellsOf(st.label, Caption))
			indent += 2
		case divideFrame:
			o.entry(indent-2, cellsOf(st.label, Caption))
		case closeFrame:
			indent -= 2
			o.entry(indent, cellsOf("end", Caption))
		}
	}
	return o.rows
}
