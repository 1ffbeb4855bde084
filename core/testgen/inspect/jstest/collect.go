package jstest

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/inspect/trace"
)

const (
	testWords  = "test it specify fit xit xtest"
	suiteWords = "describe suite context fdescribe xdescribe"
	modifiers  = "concurrent describe each failing fails fixme for only parallel runIf sequential serial skip skipIf todo"
)

// module is a test file.
type module struct {
	src     string
	aliases map[string]string   // what a name for part of a test library stands for
	defined map[string]bool     // the names that the file gives a function of its own
	helpers map[string][]string // the names that each definition uses
	tests   []test
}

// suite is what the tests inside a describe have in common.
type suite struct {
	group         *trace.Group
	before, after []*node
	isSkipped     bool
	hasNoCases    bool
}

type test struct {
	trace.Test
	suite
	title string
	uses  []string
}

func readModule(src string, root *node) *module {
	m := &module{src: src, aliases: map[string]string{}, defined: map[string]bool{}, helpers: map[string][]string{}}
	root.Walk(func(n *node) bool {
		if !n.Is(trace.Declare) || n.Child(1) == nil {
			return true
		}
		name, value := n.Child(1).Text, n.Child(0)
		from, exported, _ := strings.Cut(n.Text, " ")
		switch from = strings.TrimPrefix(from, "node:"); {
		case text.OneOf(from, "assert assert/strict"):
			m.aliases[name] = strings.TrimSuffix("assert."+exported, ".")
		case text.OneOf(exported, testWords+" describe expect"):
			m.aliases[name] = exported
		case value.Is(trace.Call) && strings.HasSuffix(value.Child(0).Dotted(), ".extend") && text.OneOf(m.chainOf(value).words[0], testWords):
			m.aliases[name] = "test"
		case value.Is(trace.Func):
			m.defined[name] = true
		case exported != "":
			m.helpers[name] = []string{exported}
		}
		return true
	})
	return m
}

// chain is a run of members and calls, such as test.skipIf(slow)("title", body).
type chain struct {
	words []string // the first is "" unless it starts with a name
	calls []*node  // in the order that they are made
}

func (m *module) chainOf(n *node) chain {
	const longest = 20
	var c chain
	for steps := 0; steps < longest && (n.Is(trace.Member) || n.Is(trace.Call)); steps++ {
		if n.Is(trace.Member) {
			c.words = append(c.words, n.Text)
		} else {
			c.calls = append(c.calls, n)
		}
		n = n.Child(0)
	}
	root := ""
	if n.Is(trace.Name) {
		root = n.Text
	}
	if m.aliases[root] != "" {
		root = m.aliases[root]
	}
	slices.Reverse(c.words)
	slices.Reverse(c.calls)
	c.words = append(strings.Split(root, "."), c.words...)
	return c
}

func (c chain) has(words string) bool {
	return slices.ContainsFunc(c.words, func(word string) bool { return text.OneOf(word, words) })
}

func (c chain) last() string { return c.words[len(c.words)-1] }

// collect finds the tests in some code.
func (m *module) collect(n *node, s suite) {
	switch {
	case n == nil:
		return
	case n.Is(trace.Block):
		s = m.enter(n, s)
	case n.Is(trace.Func):
		s.group = unknowns(s.group, n.From(1))
	case n.Is(trace.Loop):
		s.group = unknowns(s.group, n.From(2))
	case n.Is(trace.Call):
		c := m.chainOf(n)
		isDeclaration := text.OneOf(c.words[0], testWords+" "+suiteWords) && len(n.Children) > 1 &&
			!slices.ContainsFunc(c.words[1:], func(word string) bool { return !text.OneOf(word, modifiers) }) &&
			(len(c.calls) > 1 || !c.has("each for skipIf runIf"))
		if !isDeclaration {
			break
		}
		s.readModifiers(c)
		if !c.has(suiteWords) && m.addTest(n, c, s) {
			return
		}
	}
	for _, child := range n.Children {
		m.collect(child, s)
	}
}

func unknowns(outer *trace.Group, names []*node) *trace.Group {
	group := &trace.Group{Outer: outer, Definitions: map[string]*node{}}
	for _, name := range names {
		group.Definitions[name.Text] = nil
	}
	return group
}

// enter adds the definitions and hooks of a block, which hold for all its tests wherever they stand.
func (m *module) enter(block *node, s suite) suite {
	s.group, s.before, s.after = unknowns(s.group, nil), slices.Clip(s.before), slices.Clip(s.after)
	for _, n := range block.Children {
		switch {
		case n.Is(trace.Declare):
			for _, name := range n.From(1) {
				s.group.Definitions[name.Text] = n.Child(0)
				m.helpers[name.Text] = append(m.helpers[name.Text], n.Child(0).Names()...)
			}
		case !n.Is(trace.Call) || !n.Child(1).Is(trace.Func):
		case text.OneOf(m.chainOf(n).last(), "before beforeAll beforeEach"):
			s.before = append(s.before, n.Child(1))
			m.helpers[hooks] = append(m.helpers[hooks], n.Names()...)
		case text.OneOf(m.chainOf(n).last(), "after afterAll afterEach"):
			s.after = append(s.after, n.Child(1))
		}
	}
	return s
}

// hooks is the name under which the helpers list what the file's set-up uses.
const hooks = "#hooks"

func (s *suite) readModifiers(c chain) {
	first := c.calls[0].Child(1)
	isLiteral := func(word string) bool { return len(c.calls) > 1 && first.Is(trace.Literal) && first.Text == word }
	s.isSkipped = s.isSkipped || c.has("skip todo fixme xit xtest xdescribe") || c.has("skipIf") && isLiteral("true") || c.has("runIf") && isLiteral("false")
	s.hasNoCases = s.hasNoCases || c.has("each for") && first.Is(trace.List) && len(first.Children) == 0
}

// addTest reports whether a call declares a test. Playwright's test.skip(condition, reason) does not.
func (m *module) addTest(call *node, c chain, s suite) bool {
	title, rest := call.Child(1), call.From(2)
	name, isString := strings.CutPrefix(title.Text, `"`)
	if !isString || !title.Is(trace.Literal) {
		name = inspect.Excerpt(strings.Trim(title.Span.Of(m.src), "`"))
	}
	at := slices.IndexFunc(call.From(1), func(n *node) bool { return n.Is(trace.Func) })
	body := call.Child(at + 1)
	if at < 0 {
		at = slices.IndexFunc(rest, func(n *node) bool { return !n.Is(trace.Literal) && !n.Is(trace.List) })
		body = call.Child(at + 2)
	}
	switch {
	case at < 0 && !isString:
		return false
	case at < 0:
		s.isSkipped = true // runners list a test without a function as still to do
	case body.Is(trace.Func) && len(body.Children) > 1 && !c.has("each for") && !strings.HasPrefix(body.Child(1).Text, "#"):
		body.Child(1).Kind = trace.Runner
	}
	if len(rest) > 1 && rest[0].Is(trace.List) && skipOption().MatchString(rest[0].Span.Of(m.src)) {
		s.isSkipped = true
	}
	uses := call.Names()
	if len(s.before) > 0 {
		uses = append(uses, hooks)
	}
	if body.Is(trace.Func) {
		m.readEnding(body)
	}
	m.tests = append(m.tests, test{trace.Test{Span: call.Span, Group: s.group, Body: body, Before: s.before, After: s.after}, s, name, uses})
	return true
}

var skipOption = text.Pattern(`\b(?:skip|todo)\s*:\s*(?:true\b|["'])`)

// readEnding knows the last statements that decide a test's fate: a rejection
// that it returns, and a callback that it does not wait for.
func (m *module) readEnding(test *node) {
	statements := test.Child(0).Children
	if len(statements) == 0 {
		return
	}
	last := statements[len(statements)-1]
	switch {
	case last.Is(trace.Return) && last.Child(0).Is(trace.Call) && last.Child(0).Child(0).Dotted() == "Promise.reject":
		last.Kind = trace.Throw
	case last.Is(trace.Call) && !test.Child(1).Is(trace.Runner) && text.OneOf(m.chainOf(last).last(), "then catch setTimeout"):
		*last = *trace.New(trace.Lost, "The test ends before this callback runs. Await it.", last.Span, new(*last))
	}
}
