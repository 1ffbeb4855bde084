package diagram

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
)

const statePattern = `[\pL\pN_.]+`

var (
	transition  = text.Pattern(`^(\[\*\]|` + statePattern + `)\s*-->\s*(\[\*\]|` + statePattern + `)\s*(?::([^:].*)?)?$`)
	declaration = text.Pattern(`^state\s+(?:("[^"]*")\s+as\s+)?(` + statePattern + `)\s*(\{|<<(?:choice|fork|join)>>)?$`)
	description = text.Pattern(`^(` + statePattern + `)\s*(?::([^:].*))?$`)
	stateNote   = text.Pattern(`^note\s+(?:left|right)\s+of\s+(` + statePattern + `)\s*(?::(.+))?$`)
)

type stateReader struct {
	*graph
	lines []string // that are still to be read
	scope *node    // the composite state that is open
}

func readStates(lines []string, undrawn *[]string) (*graph, error) {
	r := stateReader{graph: newGraph(), lines: lines}
	for len(r.lines) > 0 {
		line := r.lines[0]
		r.lines = r.lines[1:]
		keyword, argument := firstWord(line)
		if isStyling(keyword) && nodeID().MatchString(argument) {
			*undrawn = append(*undrawn, line)
		} else if (keyword != "direction" || !isDirection(argument)) && !r.statement(line) {
			return nil, unknown(line)
		}
		if r.tooLarge() {
			return nil, errTooLarge
		}
	}
	if r.scope != nil {
		return nil, errors.New("a composite state has no end")
	}
	return r.graph, r.finish()
}

func (r *stateReader) statement(line string) bool {
	if line == "}" && r.scope != nil {
		r.scope = r.scope.parent
		return true
	}
	if m := transition().FindStringSubmatch(line); m != nil {
		from, to := r.endpoint(m[1], "● start"), r.endpoint(m[2], "◉ end")
		r.edges = append(r.edges, edge{from, to, link{label: readLabel(m[3]), end: arrow}})
		return true
	}
	if m := declaration().FindStringSubmatch(line); m != nil {
		return r.declare(r.state(m[2]), m[1], m[3])
	}
	if m := stateNote().FindStringSubmatch(line); m != nil {
		return r.note(r.state(m[1]), m[2])
	}
	if m := description().FindStringSubmatch(line); m != nil {
		describe(r.state(m[1]), m[2])
		return true
	}
	return false
}

// state finds or adds a state. It belongs to the first composite state that mentions it.
func (r *stateReader) state(id string) *node {
	n := r.node(id)
	if n.shape == square {
		n.shape = rounded
	}
	if n.parent == nil && !r.isOpen(n) {
		n.parent = r.scope
	}
	return n
}

func (r *stateReader) isOpen(n *node) bool {
	for scope := r.scope; scope != nil; scope = scope.parent {
		if scope == n {
			return true
		}
	}
	return false
}

// endpoint is a state, or for [*] the start or end of the open scope.
func (r *stateReader) endpoint(id, label string) *node {
	if id != "[*]" {
		return r.state(id)
	}
	if r.scope != nil {
		id = fmt.Sprint(id, r.scope.index)
	}
	n := r.state(id + label)
	n.label = label
	return n
}

func (r *stateReader) declare(n *node, label, kind string) bool {
	describe(n, label)
	switch kind {
	case "{":
		if n.parent != r.scope || r.isOpen(n) {
			return false
		}
		r.scope = n
	case "<<choice>>":
		n.shape = decision
	case "<<fork>>", "<<join>>":
		n.label += "\n" + kind
	}
	return true
}

// describe puts a state's first description in place of its id, and further ones below.
func describe(n *node, typed string) {
	label := readLabel(typed)
	if label == "" {
		return
	}
	if n.named {
		label = n.label + "\n" + label
	}
	n.label, n.named = label, true
}

// note ties a note to a state. Without words on its first line, it runs to `end note`.
func (r *stateReader) note(about *node, words string) bool {
	if words == "" {
		end := slices.Index(r.lines, "end note")
		if end < 0 {
			return false
		}
		words, r.lines = strings.Join(r.lines[:end], "<br>"), r.lines[end+1:]
	}
	n := r.add(readLabel(words), note)
	n.parent = about.parent
	r.edges = append(r.edges, edge{about, n, link{stroke: dotted}})
	return true
}
