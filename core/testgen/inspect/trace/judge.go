package trace

import (
	"redline/core/doc/text"
	"redline/core/testgen/inspect"
)

// File is what the tests of one file share.
type File struct {
	Source   string
	Methods  map[string][]*Node // each a Func whose first parameter is the receiver
	spent    int                // steps, by the tests so far
	assigned map[string]bool    // the names that are set anywhere after their declaration
}

// NewFile takes all the code of a file.
func NewFile(source string, code *Node) *File {
	f := &File{Source: source, Methods: map[string][]*Node{}, assigned: map[string]bool{}}
	code.Walk(func(n *Node) bool {
		if n.Is(Assign) {
			for _, target := range n.From(1) {
				f.assigned[target.Dotted()] = true
			}
		}
		return true
	})
	return f
}

// Test is a test with what runs around it. Each of those is a Func, or an expression that gives one.
type Test struct {
	Span          text.Span
	Group         *Group
	Body          *Node
	Before, After []*Node
}

// run follows the syntax of one test. It leaves values to the tracker, and checks to the checker within that.
type run struct {
	tracker
	scope, top   *scope
	flow         flow
	round        int
	calls        []*Node
	steps, limit int
	patches      map[string]*value
}

// Judge finds the problem that makes a test a stub, if there is one, and whether the test is always skipped.
func (f *File) Judge(test Test) (problems []inspect.Problem, isSkipped bool) {
	header := inspect.FirstLine(f.Source, test.Span)
	if test.Body.Is(Func) && test.Body.Child(0).isEmpty() {
		return []inspect.Problem{inspect.EmptyBody(header)}, false
	}
	r := &run{patches: map[string]*value{}}
	r.tracker = tracker{checker: checker{File: f}, literals: map[string]*value{}, known: map[operation]*value{}, loseSight: r.callBack}
	r.evidence.reached = map[*Node]bool{}
	r.limit = test.Span.Len() + max(0, min(maxSteps, maxFileSteps+len(f.Source)-f.spent))
	defer func() { f.spent += r.steps }()
	r.scope = scopeOf(test.Group)
	r.top = r.scope
	for r.top.parent != nil {
		r.top = r.top.parent
	}
	for _, hook := range test.Before {
		r.subtest(r.eval(hook))
	}
	r.evidence.checks, r.evidence.flaws, r.evidence.fatal, r.evidence.compared = 0, nil, nil, nil // what all tests share makes none of them real
	before := r.runs
	r.subtest(r.eval(test.Body))
	ownRuns := r.runs - before
	if r.evidence.checks == 0 && ownRuns > 0 {
		for _, hook := range test.After {
			r.subtest(r.eval(hook))
		}
	}
	if r.evidence.checks > 0 && r.evidence.fatal == nil {
		return nil, false
	}
	p := r.evidence.mainProblem(test.Body, header, r.runs, ownRuns)
	if !test.Span.Contains(p.Place) { // it is in a helper that other tests may use well
		p.Place = header
	}
	return []inspect.Problem{p}, r.evidence.skip != nil && r.evidence.fatal == nil
}

// outcome follows a statement that bears on whether the test passes.
func (r *run) outcome(n *Node) {
	if n.Is(Lost) {
		r.lose(n)
		return
	}
	operands := r.evalAll(n.Children)
	if r.flow != running {
		return
	}
	r.evidence.reached[n] = true
	switch n.Kind {
	case Check:
		r.check(n, operands[0])
	case Fail:
		r.fail(n)
	case Throw:
		r.fail(n)
		r.flow = thrown
	case Plan:
		r.evidence.planned = true
	case Skip:
		r.flow = skipped
		if !r.within.conditional && !r.exits.conditional {
			r.evidence.skip = n
		}
	}
}

func (r *run) lose(n *Node) {
	outer := r.within.lost
	r.within.lost = &inspect.Problem{Rule: inspect.CheckLost, Place: n.Span, Message: n.Text}
	r.evalAll(n.Children)
	r.within.lost = outer
}
