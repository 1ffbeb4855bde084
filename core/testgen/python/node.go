package python

import (
	"strconv"
	"strings"

	"redline/core/doc/text"
)

// Node is a node of CPython's syntax tree, under the names that its ast module
// documents. Fields that are None, 0 or Load are left out. A nil Node has no children.
type Node struct {
	Kind string // the class, such as "Call"
	Role string // the field of its parent that holds it, such as "args"
	// Text is the node's identifier (id, attr, name, arg or module). For a
	// Constant it is the repr, except that an int is in hex and a str is a
	// single quote followed by the string itself.
	Text     string
	Span     text.Span
	Children []*Node
}

// Is reports whether there is a node and it is of a kind.
func (n *Node) Is(kind string) bool { return n != nil && n.Kind == kind }

// All is the nodes in a field that holds a list.
func (n *Node) All(role string) []*Node {
	if n == nil {
		return nil
	}
	start := 0
	for start < len(n.Children) && n.Children[start].Role != role {
		start++
	}
	end := start
	for end < len(n.Children) && n.Children[end].Role == role {
		end++
	}
	return n.Children[start:end:end]
}

// Child is the node in a field, or nil.
func (n *Node) Child(role string) *Node {
	if all := n.All(role); len(all) > 0 {
		return all[0]
	}
	return nil
}

// Walk visits n and then, unless visit returns false, what is in it.
func (n *Node) Walk(visit func(*Node) bool) {
	if n != nil && visit(n) {
		for _, child := range n.Children {
			child.Walk(visit)
		}
	}
}

// Dotted is a name or a chain of attributes as it is written, and "" for anything else.
func (n *Node) Dotted() string {
	if n.Is("Name") {
		return n.Text
	} else if n.Is("Attribute") {
		if owner := n.Child("value").Dotted(); owner != "" {
			return owner + "." + n.Text
		}
	}
	return ""
}

// Docstring is that of a module, class or function, or "".
func (n *Node) Docstring() string {
	if first := n.Child("body"); first.Is("Expr") && first.Child("value").Is("Constant") {
		if doc, isString := strings.CutPrefix(first.Child("value").Text, "'"); isString {
			return doc
		}
	}
	return ""
}

// decode reads the records that dump.py printed for src, without the NULs after the last.
func decode(records, src string) (Tree, error) {
	nodes := make([]Node, strings.Count(records, "\x00")+1)
	var path []*Node
	for i := range nodes {
		var record string
		var fields [5]string
		record, records, _ = strings.Cut(records, "\x00")
		for f := range fields {
			fields[f], record, _ = strings.Cut(record, " ")
		}
		depth, err := strconv.Atoi(fields[0])
		if err != nil || depth < min(i, 1) || depth > len(path) {
			return Tree{}, errNotPython
		}
		if fields[2] == "TooLarge" {
			return Tree{TooLarge: true}, nil
		}
		if fields[2] == "Error" {
			return Tree{Problem: record, Place: text.IndexLines(src).Span(number(fields[3]))}, nil
		}
		end := min(number(fields[4]), len(src))
		nodes[i] = Node{Role: fields[1], Kind: fields[2], Text: record, Span: text.Span{Start: min(number(fields[3]), end), End: end}}
		if depth > 0 {
			path[depth-1].Children = append(path[depth-1].Children, &nodes[i])
		}
		path = append(path[:depth], &nodes[i])
	}
	if len(path) == 0 {
		return Tree{}, errNotPython
	}
	return Tree{Root: path[0]}, nil
}

// number is 0 for a node that has no place.
func number(digits string) int {
	if digits == "" {
		return 0
	}
	n, _ := strconv.Atoi(digits)
	return max(n, 0)
}
