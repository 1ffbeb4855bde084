package jstest

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect/trace"
)

// rewrite replaces each call of a test library by what it does to the test.
// runner is the name of the enclosing test's parameter, if it has one.
func (m *module) rewrite(n *node, runner string) {
	switch {
	case n == nil:
		return
	case n.Is(trace.Func) && n.Child(1).Is(trace.Runner):
		runner = n.Child(1).Text
	case n.Is(trace.Block):
		for _, statement := range n.Children {
			m.readUnfinished(statement)
		}
	case n.Is(trace.Call), n.Is(trace.Member):
		meaning := m.meaning(n, m.chainOf(n), runner)
		if meaning != nil {
			*n = *meaning
		}
	}
	for _, child := range n.Children {
		m.rewrite(child, runner)
	}
}

// readUnfinished knows a statement that starts an expectation and never applies a matcher.
func (m *module) readUnfinished(n *node) {
	c := m.chainOf(n)
	if c.words[0] != "expect" || len(c.calls) != 1 || !c.calls[0].Child(0).Is(trace.Name) {
		return
	}
	if n.Is(trace.Call) || len(c.last()) > len("to") && strings.HasPrefix(c.last(), "to") {
		*n = *trace.New(trace.Lost, "This expectation calls no matcher, so it checks nothing. End it with a call such as .toBe(...).", n.Span, new(*n))
	}
}

// meaning is nil for what is not part of a test library.
func (m *module) meaning(n *node, c chain, runner string) *node {
	args := n.From(1)
	root := c.words[0]
	switch {
	case n.Is(trace.Member) && n.Text == "should" && root != "chai":
		return check(n, "", n.Children)
	case root == "expect" && len(c.calls) > 0 && (c.calls[0].Child(0).Is(trace.Name) || text.OneOf(c.words[1], "soft poll")):
		return expectation(n, c)
	case !n.Is(trace.Call) || len(c.calls) > 1:
		return m.chained(n, c)
	case text.OneOf(strings.Join(c.words, "."), "fail expect.fail expect.unreachable assert.fail") && !m.defined[root]:
		return trace.New(trace.Throw, "", n.Span, args...)
	case root == "expect" && text.OneOf(c.last(), "assertions hasAssertions"):
		return trace.New(trace.Plan, "", n.Span)
	case root == "expect" && text.OneOf(c.last(), "any anything arrayContaining objectContaining stringContaining stringMatching"),
		text.OneOf(root, "vi jest") && c.last() == "fn":
		return trace.New(trace.Call, "", n.Span, append([]*node{{Kind: trace.Pure}}, args...)...)
	case root == "console":
		return trace.New(trace.Op, "print", n.Span, args...)
	case root == "assert" && !m.defined[root]:
		return check(n, formOf(c.last()), args)
	case len(c.words) == 2 && (root == "this" && c.last() == "skip" || root == runner && root != ""):
		return runnerCall(n, c.last(), args)
	}
	return m.chained(n, c)
}

// chained knows a replaced function, and a helper of another file whose name says that it checks.
func (m *module) chained(n *node, c chain) *node {
	if !n.Is(trace.Call) {
		return nil
	}
	name := n.Child(0).Text
	if (strings.HasPrefix(name, "assert") || strings.HasPrefix(name, "expect")) && !m.defined[name] {
		return check(n, "", n.Children)
	}
	if !text.OneOf(c.words[0], "vi jest") || len(c.words) != 3 || len(c.calls) != 2 || !text.OneOf(name, "mockReturnValue mockResolvedValue mockImplementation") {
		return nil
	}
	target, member := c.calls[0].Child(1), c.calls[0].Child(2)
	switch {
	case c.words[1] == "spyOn" && member.Is(trace.Literal):
		target = trace.New(trace.Member, strings.TrimPrefix(member.Text, `"`), n.Span, target)
	case c.words[1] != "mocked":
		return nil
	}
	return trace.New(trace.Patch, "", n.Span, append([]*node{target}, n.From(1)...)...)
}

// runnerCall is a method of the parameter that ava, tape, vitest and Node.js give a test.
func runnerCall(n *node, method string, args []*node) *node {
	switch {
	case text.OneOf(method, "skip todo") && (len(args) == 0 || args[0].Is(trace.Literal)):
		return trace.New(trace.Skip, "", n.Span)
	case method == "fail":
		return trace.New(trace.Fail, "", n.Span, args...)
	case method == "plan":
		return trace.New(trace.Plan, "", n.Span)
	case method == "pass":
		return check(n, "truthy", []*node{trace.New(trace.Literal, "true", n.Span)})
	case text.OneOf(method, "comment diagnostic end log timeout"):
		return trace.New(trace.Op, "print", n.Span, args...)
	case formOf(method) != "":
		return check(n, formOf(method), args)
	}
	return nil
}

func expectation(n *node, c chain) *node {
	operands := []*node{c.calls[0].Child(1)}
	for _, call := range c.calls[1:] {
		operands = append(operands, call.From(1)...)
	}
	form := formOf(c.last())
	if len(c.calls) > 2 || c.has("resolves rejects eventually poll have") {
		form = ""
	}
	condition := trace.Condition(form, n.Span, operands)
	if slices.Contains(c.words, "not") {
		condition = trace.Not(condition)
	}
	return trace.New(trace.Check, "", n.Span, condition)
}

func check(n *node, form string, operands []*node) *node {
	return trace.New(trace.Check, "", n.Span, trace.Condition(form, n.Span, operands))
}

// formOf is the form, for trace.Condition, of a matcher or an assertion's name.
func formOf(name string) string {
	for _, known := range [...]struct{ form, names string }{
		{"==", "toBe strictEqual is"},
		{"equals", "toEqual toStrictEqual toMatchObject toBeCloseTo equal equals eq eql deepEqual deepStrictEqual"},
		{"not equals", "notEqual notStrictEqual notDeepEqual notDeepStrictEqual"},
		{"truthy", "toBeTruthy ok assert truthy true isTrue isOk"},
		{"not truthy", "toBeFalsy notOk falsy false isFalse"},
		{"== null", "toBeNull toBeUndefined null undefined"},
		{"!= null", "toBeDefined exist"},
		{">=", "toBeGreaterThanOrEqual least"},
		{">", "toBeGreaterThan above"},
		{"<=", "toBeLessThanOrEqual most"},
		{"<", "toBeLessThan below"},
		{"contains", "toContain toMatch include contain"},
	} {
		if text.OneOf(name, known.names) {
			return known.form
		}
	}
	return ""
}
