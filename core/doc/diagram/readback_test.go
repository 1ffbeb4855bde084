package diagram_test

import (
	"fmt"
	"image"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/google/go-cmp/cmp"
)

// picture reads a drawing as a person would, knowing nothing of how it was laid out.
type picture struct {
	t       *testing.T
	rows    [][]rune
	shapes  map[string]image.Rectangle // boxes and frames by name, borders included
	visited map[image.Point]bool
}

var (
	up, down    = image.Pt(0, -1), image.Pt(0, 1)
	left, right = image.Pt(-1, 0), image.Pt(1, 0)
	corners     = map[rune][2]image.Point{'╰': {up, right}, '╯': {up, left}, '╭': {down, right}, '╮': {down, left}}
	strokes     = map[rune]string{'│': "solid", '─': "solid", '┆': "dotted", '┄': "dotted", '┃': "thick", '━': "thick"}
	heads       = map[rune]string{'▲': ">", '▼': ">", '×': "x", '○': "o"}
)

func (p *picture) at(at image.Point) rune {
	if at.Y < 0 || at.Y >= len(p.rows) || at.X < 0 || at.X >= len(p.rows[at.Y]) {
		return ' '
	}
	return p.rows[at.Y][at.X]
}

func (p *picture) is(at image.Point, choices string) bool {
	return strings.ContainsRune(choices, p.at(at))
}

func (p *picture) seek(at, step image.Point, choices string) image.Point {
	for n := 0; !p.is(at, choices); n++ {
		if n > 2000 {
			p.t.Fatalf("a border has no corner %s", choices)
		}
		at = at.Add(step)
	}
	return at
}

func (p *picture) wordAt(at image.Point) string {
	inWord := func(at image.Point) bool { return unicode.IsLetter(p.at(at)) || unicode.IsDigit(p.at(at)) }
	for inWord(at) && inWord(at.Add(left)) {
		at.X--
	}
	word := ""
	for ; inWord(at); at.X++ {
		word += string(p.at(at))
	}
	return word
}

func (p *picture) findShapes() {
	for y, row := range p.rows {
		for x, r := range row {
			if r != '┌' && r != '╔' {
				continue
			}
			corner := image.Pt(x, y)
			end := p.seek(p.seek(corner, right, "┐╗"), down, "┘╝")
			name := p.wordAt(p.seek(corner, right, "g┐"))
			if r == '┌' {
				name = p.wordAt(p.seek(corner.Add(down), right, "n"))
			}
			p.shapes[name] = image.Rectangle{corner, end.Add(image.Pt(1, 1))}
		}
	}
}

// owner is the shape whose top or bottom border holds a point.
func (p *picture) owner(at image.Point) string {
	for name, r := range p.shapes {
		if at.In(r) && (at.Y == r.Min.Y || at.Y == r.Max.Y-1) && p.is(at, "─═┬┴╤╧") {
			return name
		}
	}
	p.t.Fatalf("an edge ends at %v, which is on no border", at)
	return ""
}

// follow walks an edge down from a border. It finds an edge from a node to itself from one end only.
func (p *picture) follow(start image.Point) (found string, ok bool) {
	at, step := start.Add(down), down
	startHead, label, stroke := heads[p.at(at)], "", ""
	var path []image.Point
	if p.is(start, "┬╤") {
		startHead = ""
	} else {
		path, at = append(path, at), at.Add(down)
	}
	for ok = true; heads[p.at(at)] == "" && !p.is(at, "┴╧┬╤"); at = at.Add(step) {
		ends, isCorner := corners[p.at(at)]
		upright := step.X == 0
		switch {
		case isCorner && slices.Contains(ends[:], step.Mul(-1)):
			next := ends[1-slices.Index(ends[:], step.Mul(-1))]
			if next == up && step.X != 0 && label == "" {
				ok, label = step == right, p.labelUnder(at, step.Mul(-1))
			}
			step = next
		case !upright && p.is(at, "│┆┃"):
			continue // a crossing
		case upright && p.is(at, "│┆┃"), !upright && p.is(at, "─┄━"):
			if stroke != "" && stroke != strokes[p.at(at)] {
				p.t.Fatalf("an edge changes its stroke at %v", at)
			}
			stroke = strokes[p.at(at)]
		case upright && label == "" && p.wordAt(at) != "":
			label = p.wordAt(at)
		default:
			p.t.Fatalf("the edge from %v breaks off at %v", start, at)
		}
		path = append(path, at)
	}
	if !ok {
		return "", false
	}
	for _, point := range append(path, at) {
		if p.visited[point] {
			p.t.Fatalf("two edges share %v", point)
		}
		p.visited[point] = true
	}
	endHead := heads[p.at(at)]
	if endHead != "" {
		at = at.Add(step)
	}
	if stroke == "" {
		stroke = "solid" // as a reader would take a bare arrowhead
	}
	return describe(p.owner(start), startHead, p.owner(at), endHead, stroke+label), true
}

// labelUnder is the label beneath the turn of an edge from a node to itself.
func (p *picture) labelUnder(at, step image.Point) string {
	for _, direction := range []image.Point{step, step.Mul(-1)} {
		for near := at.Add(down); near.Sub(at).In(image.Rect(-4, 0, 5, 2)); near = near.Add(direction) {
			if word := p.wordAt(near); strings.HasPrefix(word, "loop") {
				return word
			}
		}
	}
	return "no label"
}

// describe is the same for an edge from whichever end it is read.
func describe(from, startHead, to, endHead, label string) string {
	ends := []string{from + "(" + startHead + ")", to + "(" + endHead + ")"}
	slices.Sort(ends)
	return fmt.Sprint(ends, label)
}

func (p *picture) edges() []string {
	var found []string
	for _, r := range p.shapes {
		for at := image.Pt(r.Min.X, r.Max.Y-1); at.X < r.Max.X; at.X++ {
			if p.is(at, "┬╤") || p.is(at, "─═") && p.is(at.Add(down), "▲×○") {
				if e, ok := p.follow(at); ok {
					found = append(found, e)
				}
			}
		}
	}
	for y, row := range p.rows {
		for x := range row {
			if at := image.Pt(x, y); p.is(at, "╰╯╭╮▲▼×○┆┃┄━") && !p.visited[at] {
				p.t.Fatalf("the line at %v belongs to no edge", at)
			}
		}
	}
	slices.Sort(found)
	return found
}

// parents gives each shape the smallest frame around it.
func (p *picture) parents() map[string]string {
	parents := map[string]string{}
	for name, inner := range p.shapes {
		parents[name] = ""
		for other, outer := range p.shapes {
			switch {
			case other == name || !inner.Overlaps(outer) || outer.In(inner):
			case !inner.In(outer):
				p.t.Fatalf("%s and %s overlap", name, other)
			case parents[name] == "" || outer.In(p.shapes[parents[name]]):
				parents[name] = other
			}
		}
	}
	return parents
}

// randomFlowchart has cycles, repeated edges, loops, nested groups and edges to groups.
func randomFlowchart(r *rand.Rand) (source string, edges []string, parents map[string]string) {
	source, parents = "flowchart TD\n", map[string]string{}
	var nodes, groups []string
	open := []string{""}
	for i := range 1 + r.IntN(12) {
		for len(open) < 4 && r.IntN(5) == 0 {
			name := fmt.Sprint("g", len(groups), strings.Repeat("w", r.IntN(12)))
			source += "subgraph " + name + "\n"
			parents[name], groups, open = open[len(open)-1], append(groups, name), append(open, name)
		}
		name := fmt.Sprint("n", i)
		source += name + "[" + name + strings.Repeat(" word", r.IntN(8)) + "]\n"
		parents[name], nodes = open[len(open)-1], append(nodes, name)
		for len(open) > 1 && r.IntN(3) == 0 {
			source, open = source+"end\n", open[:len(open)-1]
		}
	}
	source += strings.Repeat("end\n", len(open)-1)
	pick := func() string {
		if len(groups) > 0 && r.IntN(15) == 0 {
			return groups[r.IntN(len(groups))]
		}
		return nodes[r.IntN(len(nodes))]
	}
	links := []struct{ typed, start, end, stroke string }{
		{"-->", "", ">", "solid"}, {"-->", "", ">", "solid"}, {"-.->", "", ">", "dotted"}, {"==>", "", ">", "thick"},
		{"---", "", "", "solid"}, {"<-->", ">", ">", "solid"}, {"--x", "", "x", "solid"}, {"o--o", "o", "o", "solid"},
	}
	for i := range r.IntN(2*len(nodes) + 1) {
		from, to, link, label := pick(), pick(), links[r.IntN(len(links))], ""
		if from == to {
			label = fmt.Sprint("loop", i)
		} else if r.IntN(2) == 0 {
			label = fmt.Sprint("e", i, strings.Repeat("w", r.IntN(8)))
		}
		source += fmt.Sprintf("%s %s|%s| %s\n", from, link.typed, label, to)
		edges = append(edges, describe(from, link.start, to, link.end, link.stroke+label))
	}
	slices.Sort(edges)
	return source, edges, parents
}

func TestDrawingsReadBackAsTheirGraphs(t *testing.T) {
	const graphs = 1500
	drawn := 0
	for seed := range uint64(graphs) {
		r := rand.New(rand.NewPCG(seed, 0))
		source, edges, parents := randomFlowchart(r)
		picked, isOutline := draw(t, source, 40+r.IntN(100))
		if isOutline {
			continue
		}
		drawn++
		passed := t.Run(fmt.Sprint(seed), func(t *testing.T) {
			p := picture{t: t, shapes: map[string]image.Rectangle{}, visited: map[image.Point]bool{}}
			for line := range strings.SplitSeq(picked, "\n") {
				p.rows = append(p.rows, []rune(line))
			}
			p.findShapes()
			if diff := cmp.Diff(edges, p.edges()) + cmp.Diff(parents, p.parents()); diff != "" {
				t.Error(diff)
			}
		})
		if !passed {
			t.Fatalf("%s\n%s", source, picked)
		}
	}
	if drawn < graphs*2/3 {
		t.Errorf("only %d of %d graphs were drawn", drawn, graphs)
	}
}
