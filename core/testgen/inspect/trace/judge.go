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

// run follows one test.
type run struct {
	*File
	frame
	scope, top   *scope
	flow         flow
	within       enclosure
	round        int
	calls        []*Node
	steps, limit int
	literals     map[string]*value
	known        map[operation]*value
	patches      map[string]*value

	runs     int // calls that ran the code under test
	evidence evidence
}

// Judge finds the problem that makes a test a stub, if there is one, and whether the test is always skipped.
func (f *File) Judge(test Test) (problems []inspect.Problem, isSkipped bool) {
	header := inspect.FirstLine(f.Source, test.Span)
	if test.Body.Is(Func) && test.Body.Child(0).isEmpty() {
		return []inspect.Problem{inspect.EmptyBody(header)}, false
	}
	r := &run{File: f, literals: map[string]*value{}, known: map[operation]*value{}, patches: map[string]*value{}}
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

// decidedByCode reports whether reaching this point depends on the code under test.
func (r *run) decidedByCode() bool {
	return r.within.real || r.exits.real || r.within.trying && r.runs > r.within.tryStart
}

func (r *run) check(n *Node, condition *value) {
	switch {
	case condition.truth == inspect.Never:
		r.fail(n)
	case condition.truth == inspect.Always && (!r.evidence.planned || !r.decidedByCode()):
		r.evidence.cannotFail(r.Source, n, n.Child(0), condition)
	case r.isReal(condition) || r.decidedByCode():
		r.count()
	default:
		r.evidence.note(inspect.OwnValues(r.Source, n.Span))
	}
}

// count records a real check, unless its failure goes nowhere.
func (r *run) count() {
	if r.within.lost != nil {
		r.evidence.note(*r.within.lost)
	} else {
		r.evidence.checks++
	}
}

// fail handles a statement that always fails, which is a check if the code under test decides whether it is reached.
func (r *run) fail(n *Node) {
	switch {
	case r.decidedByCode():
		r.count()
	case r.within.conditional || r.exits.conditional || r.within.trying:
		r.evidence.note(inspect.OwnValues(r.Source, n.Span))
	case r.evidence.fatal == nil:
		r.evidence.fatal = new(inspect.AlwaysFails(n.Span, message(n)))
	}
}
