package diagram

import (
	"errors"
	"strings"

	"redline/core/doc/text"
)

const idPattern = `[\pL\pN_]+(?:[-.][\pL\pN_]+)*`

var (
	nodeID    = text.Pattern(`^` + idPattern)
	className = text.Pattern(`^:::` + idPattern)
	// A link is whole, as in -->, or has its label in the middle, as in -- yes -->.
	wholeLink    = text.Pattern(`^([<xo]?)(?:(-{2,}|={2,})([>xo])|(-{3,}|={3,}|~{3,})|(-\.+-)([>xo]?))`)
	labelledLink = text.Pattern(`^([<xo]?)(?:(--)(\s*"[^"]*"\s*|[^"]+?)-{2,}([->xo])|(==)(\s*"[^"]*"\s*|[^"]+?)={2,}([=>xo])|(-\.)(\s*"[^"]*"\s*|[^"]+?)\.+-([>xo]?))`)
	pipedLabel   = text.Pattern(`^\s*\|(\s*"[^"]*"\s*|[^|]*)\|`)
)

// brackets lists the longer openings first.
var brackets = [...]struct {
	open, close string
	shape       shape
}{
	{"(((", ")))", rounded}, {"((", "))", rounded}, {"([", "])", rounded}, {"(", ")", rounded},
	{"[[", "]]", square}, {"[(", ")]", rounded},
	{"[/", "/]", square}, {"[/", `\]`, square}, {`[\`, `\]`, square}, {`[\`, "/]", square}, {"[", "]", square},
	{"{{", "}}", decision}, {"{", "}", decision}, {">", "]", square},
}

type flowchartReader struct {
	*graph
	rest    string // of the line
	open    []subgraph
	undrawn *[]string
}

type subgraph struct {
	group     *node
	mentioned []*node
}

func readFlowchart(lines []string, undrawn *[]string) (*graph, error) {
	header, after, _ := strings.Cut(lines[0], ";")
	keyword, direction := firstWord(header)
	if !isOneOf(keyword, "graph", "flowchart") || direction != "" && !isDirection(direction) {
		return nil, unknown(lines[0])
	}
	r := flowchartReader{graph: newGraph(), undrawn: undrawn}
	for _, line := range append([]string{after}, lines[1:]...) {
		for r.rest = strings.TrimSpace(line); r.rest != ""; r.rest = strings.TrimLeft(r.rest, "; \t") {
			if err := r.statement(); err != nil {
				return nil, err
			}
			if r.tooLarge() {
				return nil, errTooLarge
			}
		}
	}
	if len(r.open) > 0 {
		return nil, errors.New("a subgraph has no end")
	}
	return r.graph, r.finish()
}

func (r *flowchartReader) statement() error {
	statement, after, _ := strings.Cut(r.rest, ";")
	keyword, argument := firstWord(statement)
	switch {
	case keyword == "subgraph":
		return r.openSubgraph()
	case keyword == "end" && argument == "" && len(r.open) > 0:
		r.closeSubgraph()
	case keyword == "end":
		return unknown(statement)
	case keyword == "direction" && isDirection(argument):
	case isStyling(keyword) && nodeID().MatchString(argument):
		*r.undrawn = append(*r.undrawn, statement)
	default:
		return r.chain()
	}
	r.rest = after
	return nil
}

// openSubgraph reads `subgraph id[Title]` or `subgraph Title`.
func (r *flowchartReader) openSubgraph() error {
	_, heading := firstWord(strings.TrimSuffix(r.rest, ";"))
	id, title := strings.Trim(heading, `"`), heading
	if name := nodeID().FindString(heading); name != "" {
		rest := strings.TrimSpace(heading[len(name):])
		if strings.HasPrefix(rest, "[") && strings.HasSuffix(rest, "]") {
			id, title = name, rest[1:len(rest)-1]
		}
	}
	if id == "" || strings.Contains(id, ";") || len(r.open) == maxDepth {
		return unknown(r.rest)
	}
	if heading[0] == '"' && r.byID[id] != nil {
		id = heading // a title in quotes that happens to be a node's id too
	}
	group := r.node(id)
	r.mention(group)
	r.open, r.rest = append(r.open, subgraph{group: group}), ""
	return group.name(readLabel(title))
}

// closeSubgraph follows Mermaid: a node belongs to the first subgraph to end that mentions it.
func (r *flowchartReader) closeSubgraph() {
	last := r.open[len(r.open)-1]
	r.open = r.open[:len(r.open)-1]
	for _, n := range last.mentioned {
		if n.parent == nil && n != last.group {
			n.parent = last.group
		}
	}
}

func (r *flowchartReader) mention(n *node) {
	if len(r.open) > 0 {
		last := &r.open[len(r.open)-1]
		last.mentioned = append(last.mentioned, n)
	}
}

// chain reads a statement such as `A & B --> C -->|yes| D`.
func (r *flowchartReader) chain() error {
	sources, err := r.nodeList()
	for err == nil && r.rest != "" && r.rest[0] != ';' {
		l, visible, ok := r.link()
		if !ok {
			return unknown(r.rest)
		}
		var targets []*node
		targets, err = r.nodeList()
		if len(r.edges)+len(sources)*len(targets) > maxEdges {
			return errTooLarge
		}
		if visible {
			r.join(sources, targets, l)
		}
		sources = targets
	}
	return err
}

func (r *flowchartReader) join(sources, targets []*node, l link) {
	for _, from := range sources {
		for _, to := range targets {
			r.edges = append(r.edges, edge{from, to, l})
		}
	}
}

func (r *flowchartReader) skip(n int) { r.rest = strings.TrimSpace(r.rest[n:]) }

func (r *flowchartReader) nodeList() ([]*node, error) {
	var nodes []*node
	for {
		id := nodeID().FindString(r.rest)
		if id == "" || id == "end" {
			return nil, unknown(r.rest)
		}
		n := r.node(id)
		r.mention(n)
		r.skip(len(id))
		if err := r.shapeOf(n); err != nil {
			return nil, err
		}
		if class := className().FindString(r.rest); class != "" {
			*r.undrawn = append(*r.undrawn, id+class)
			r.skip(len(class))
		}
		nodes = append(nodes, n)
		if !strings.HasPrefix(r.rest, "&") {
			return nodes, nil
		}
		r.skip(1)
	}
}

// shapeOf reads a node's brackets, if it has any.
func (r *flowchartReader) shapeOf(n *node) error {
	for _, b := range brackets {
		inside, opens := strings.CutPrefix(r.rest, b.open)
		if !opens {
			continue
		}
		if end := labelEnd(inside, b.close); end >= 0 {
			n.shape = b.shape
			r.skip(len(b.open) + end + len(b.close))
			return n.name(readLabel(inside[:end]))
		}
	}
	return nil
}

// labelEnd finds the bracket that closes a label, or gives -1. Only a label in
// quotes may hold that kind of bracket, or one node could swallow the next.
func labelEnd(s, closing string) int {
	start := 0
	if quoted, ok := strings.CutPrefix(strings.TrimLeft(s, " "), `"`); ok {
		start = len(s) - len(quoted) + strings.IndexByte(quoted, '"') + 1
	}
	end := strings.Index(s[start:], closing)
	if end < 0 || strings.ContainsAny(s[start:start+end], "[]{}") {
		return -1
	}
	return start + end
}

// link reads an arrow and its label. One of tildes only moves nodes about, and is not visible.
func (r *flowchartReader) link() (l link, visible, ok bool) {
	var start, line, end string
	if m := wholeLink().FindStringSubmatch(r.rest); m != nil {
		start, line, end = m[1], m[2]+m[4]+m[5], m[3]+m[6]
		r.skip(len(m[0]))
		if label := pipedLabel().FindStringSubmatch(r.rest); label != nil {
			l.label = readLabel(label[1])
			r.skip(len(label[0]))
		}
	} else if m := labelledLink().FindStringSubmatch(r.rest); m != nil {
		start, line, end = m[1], m[2]+m[5]+m[8], m[4]+m[7]+m[10]
		l.label = readLabel(m[3] + m[6] + m[9])
		r.skip(len(m[0]))
	} else {
		return l, false, false
	}
	if strings.Contains(line, ".") {
		l.stroke = dotted
	} else if line[0] == '=' {
		l.stroke = thick
	}
	l.start, l.end = headOf(start), headOf(end)
	visible = line[0] != '~'
	return l, visible, (l.start == bare || l.start == l.end) && (visible || l.label == "")
}

func headOf(sign string) head {
	switch sign {
	case "<", ">", "<<", ">>":
		return arrow
	case "x":
		return cross
	case "o":
		return circle
	case ")":
		return openArrow
	}
	return bare
}
