// Package trace judges tests that are written in a small neutral syntax, into
// which the inspectors for Go and TypeScript translate theirs. It follows a
// test without running it, and asks whether any check that is reached can fail
// because of the code under test. Whatever it does not understand is taken to
// be the code under test, so that doubt never blocks a test.
package trace

import "redline/core/doc/text"

// Kind is what a Node is. Each one's comment lists its children.
type Kind string

// The expressions.
const (
	Literal Kind = "literal" // Text is true, false, null, a number, or a double quote and then the string
	Name    Kind = "name"
	Member  Kind = "member"  // the owner; Text is the member's name
	Call    Kind = "call"    // the function, then the arguments
	Op      Kind = "op"      // the operands; Text is an operator, or any word for a result that depends only on them
	List    Kind = "list"    // all the items of a collection
	Func    Kind = "func"    // the body, then a Name or Runner for each parameter
	Runner  Kind = "runner"  // a parameter that is the test runner's handle, through which other code can fail the test
	Pure    Kind = "pure"    // a library whose results depend only on their arguments
	Ambient Kind = "ambient" // state, such as the clock, that the code under test can affect without being given it
)

// The statements. Each can also stand where an expression does.
const (
	Block   Kind = "block"   // statements with a scope of their own
	Declare Kind = "declare" // the value, then the Names that it is unpacked into
	Assign  Kind = "assign"  // the value, then the targets
	If      Kind = "if"      // the condition, then, else
	Loop    Kind = "loop"    // the collection, the body, then the Names of its variables
	While   Kind = "while"   // the condition, the body
	Cases   Kind = "cases"   // branches of which any may run
	Try     Kind = "try"     // the body, and the handler if failures are caught
	Subtest Kind = "subtest" // a function that the runner calls
	Defer   Kind = "defer"   // what runs when the function ends; Text is Catches if it may stop a panic
	Patch   Kind = "patch"   // the function that is replaced, then what it is made to return
	Return  Kind = "return"  // any results
	Jump    Kind = "jump"    // break or continue
	Check   Kind = "check"   // the condition that has to hold
	Fail    Kind = "fail"    // any values that are reported
	Throw   Kind = "throw"   // a failure that ends the function and can be caught
	Skip    Kind = "skip"
	Plan    Kind = "plan" // the runner counts the checks, so that reaching one is a check
	Lost    Kind = "lost" // code whose checks cannot fail the test; Text says why
)

// Catches is the Text of a Defer that may catch what is thrown after it.
const Catches = "catches"

// Node is a piece of a test file.
type Node struct {
	Kind     Kind
	Text     string
	Span     text.Span
	Children []*Node
}

// New makes a node.
func New(kind Kind, word string, at text.Span, children ...*Node) *Node {
	return &Node{Kind: kind, Text: word, Span: at, Children: children}
}

// Not negates a condition.
func Not(n *Node) *Node { return New(Op, "!", n.Span, n) }

// Is reports whether there is a node and it is of a kind.
func (n *Node) Is(kind Kind) bool { return n != nil && n.Kind == kind }

// Child is a child by its position, or nil.
func (n *Node) Child(i int) *Node {
	if n == nil || i >= len(n.Children) {
		return nil
	}
	return n.Children[i]
}

// From is the children from a position on.
func (n *Node) From(i int) []*Node { return n.Children[min(i, len(n.Children)):] }

// Walk visits n and then, unless visit returns false, what is in it.
func (n *Node) Walk(visit func(*Node) bool) {
	if n != nil && visit(n) {
		for _, child := range n.Children {
			child.Walk(visit)
		}
	}
}

// Find is the first node in n that matches, or nil.
func (n *Node) Find(matches func(*Node) bool) (found *Node) {
	n.Walk(func(in *Node) bool {
		if found == nil && matches(in) {
			found = in
		}
		return found == nil
	})
	return found
}

// Dotted is a name or a chain of members as it is written, and "" for anything else.
func (n *Node) Dotted() string {
	switch {
	case n.Is(Name), n.Is(Pure), n.Is(Ambient):
		return n.Text
	case n.Is(Member):
		owner := n.Child(0).Dotted()
		if owner != "" {
			return owner + "." + n.Text
		}
	}
	return ""
}

// Names lists the names and members that n uses.
func (n *Node) Names() (names []string) {
	n.Walk(func(in *Node) bool {
		if in.Is(Name) || in.Is(Member) {
			names = append(names, in.Text)
		}
		return true
	})
	return names
}

// CanFail reports whether a node is one that fails a test.
func (n *Node) CanFail() bool { return n.Is(Check) || n.Is(Fail) || n.Is(Throw) }

// isEmpty reports whether a body has nothing in it that does anything.
func (n *Node) isEmpty() bool {
	return n.Find(func(in *Node) bool {
		return !in.Is(Block) && !in.Is(Return) && !in.Is(Literal) && (!in.Is(Op) || in.Text != "print" || len(in.Children) > 0)
	}) == nil
}
