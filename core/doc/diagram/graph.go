package diagram

import (
	"errors"
	"fmt"
)

type shape uint8

const (
	square shape = iota
	rounded
	decision
	note
	frame // of a group
	turn  // where an edge from a node to itself turns round
)

// node is a box, or a group of other nodes: a subgraph or a composite state.
type node struct {
	index   int
	label   string
	named   bool // its label was given, and is not just its id
	shape   shape
	parent  *node
	members []*node
}

type edge struct {
	from, to *node
	link
}

// graph is a flowchart or a state diagram.
type graph struct {
	nodes []*node
	edges []edge
	byID  map[string]*node
}

func newGraph() *graph { return &graph{byID: map[string]*node{}} }

// node finds the node with an id, or adds it.
func (g *graph) node(id string) *node {
	if g.byID[id] == nil {
		g.byID[id] = g.add(readLabel(id), square)
	}
	return g.byID[id]
}

func (g *graph) add(label string, s shape) *node {
	n := &node{index: len(g.nodes), label: label, shape: s}
	g.nodes = append(g.nodes, n)
	return n
}

func (g *graph) tooLarge() bool { return len(g.nodes) > maxNodes || len(g.edges) > maxEdges }

// name gives a node its label. Of two labels Mermaid shows only the last, which would hide the other.
func (n *node) name(label string) error {
	if n.named && n.label != label {
		return fmt.Errorf("one node is called both %q and %q", n.label, label)
	}
	n.label, n.named = label, true
	return nil
}

func (n *node) isGroup() bool { return len(n.members) > 0 }

// finish checks the graph, and tells each group its members.
func (g *graph) finish() error {
	if len(g.nodes) == 0 {
		return errors.New("the diagram has no nodes")
	}
	for _, n := range g.nodes {
		depth := 0
		for above := n.parent; above != nil; above = above.parent {
			depth++
			if depth > maxDepth {
				return errors.New("the diagram's groups lie within themselves, or too deep")
			}
		}
		if n.parent != nil {
			n.parent.members = append(n.parent.members, n)
		}
	}
	return nil
}

// isStyling reports whether a statement's keyword is one that only sets colours or links.
func isStyling(keyword string) bool {
	return isOneOf(keyword, "style", "classDef", "class", "linkStyle", "click")
}

func isDirection(s string) bool { return isOneOf(s, "TB", "TD", "BT", "LR", "RL") }
