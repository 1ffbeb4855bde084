// Package scaffold turns the scenarios of a design into tests, and keeps a test
// file in step with the design. A scenario that gives a call and a checkable result
// becomes a real test; any other becomes a test that fails and says what is missing.
//
// Package design reads scenarios, package resolve makes typed cases of them, and a
// target writes those in its language. Nothing here depends on which language that is.
package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
	"redline/core/testgen/resolve"
	"redline/core/testgen/target"
)

// Test is what is planned for one scenario.
type Test struct {
	Scenario design.Scenario
	Name     string
	Missing  string // what the scenario lacks; "" if the test is real or waived

	title     string
	code      target.Code
	unchecked []string
	waiver    string // why it is skipped, if it is
	start     string // the call that the scenario gives, as a person would type it
}

// Options says which tests are wanted. The zero value leaves all to the design.
type Options struct {
	Language string // one of Languages, or ""
	Draft    string // the design's path, from which its project is found
	TestFile string // the path of the file that the tests are for, if not the design's own
}

// Plan is the tests that a design gives in one file. It does not change once made.
type Plan struct {
	Design *design.Design
	Tests  []Test

	options  Options
	root     string
	language target.Language
	target   target.Target
	resolver *resolve.Resolver
	writer   writer
	byID     map[string]int
	written  func() (string, []target.Import) // all the tests, and what they need
	others   *sync.Map                        // the plans for other files, by path
}

// New reads every scenario of a design.
func New(d *design.Design, options Options) *Plan {
	p := &Plan{Design: d, Tests: make([]Test, len(d.Scenarios)), options: options, byID: map[string]int{}, others: &sync.Map{}}
	p.chooseTarget()
	p.resolver = resolve.New(p.target.API(), d.Scenarios)
	p.writer = writer{target: p.target}
	read := make([]cases.Outcome, len(p.Tests))
	// A large design is shared among the processors.
	var group sync.WaitGroup
	share := max(256, len(p.Tests)/runtime.GOMAXPROCS(0)+1)
	for from := 0; from < len(p.Tests); from += share {
		group.Go(func() {
			for i := from; i < min(from+share, len(p.Tests)); i++ {
				p.Tests[i], read[i] = p.plan(d.Scenarios[i])
			}
		})
	}
	group.Wait()
	taken := map[string]bool{}
	for i := range p.Tests {
		p.Tests[i].Name, p.byID[p.Tests[i].Scenario.ID] = p.freeName(p.Tests[i], taken), i
	}
	p.dropContradictions(read)
	p.written = sync.OnceValues(func() (string, []target.Import) { return p.writer.write(p.Tests) })
	return p
}

func (p *Plan) plan(s design.Scenario) (Test, cases.Outcome) {
	t := Test{Scenario: s, title: title(s)}
	t.Name = p.target.Name(s.ID, nameWords(s), t.title)
	c, err := p.resolver.Resolve(s)
	isMistyped := func(v cases.Value) bool { return v.Mistyped }
	if c.Call.Form != cases.Nothing && (err == nil || !slices.ContainsFunc(c.Call.Items, isMistyped)) {
		t.start = c.Action(p.target.API().Words)
	}
	if err == nil {
		t.code, err = p.target.Code(c)
		if err != nil { // the target would refuse a line that starts with it too
			t.start = ""
		}
	}
	switch {
	case s.Manual && s.Reason != "":
		t.waiver = "a person checks this: " + text.Shorten(s.Reason, longestComment)
	case s.Manual:
		t.waiver = "a person checks this"
	case err != nil:
		t.Missing = err.Error()
	}
	t.unchecked = c.Unchecked
	return t, c.Outcome
}

// dropContradictions leaves two tests unwritten if they expect different things of one call.
func (p *Plan) dropContradictions(read []cases.Outcome) {
	const reason = "scenario %s expects something else of the same call, so the rows leave something out"
	firstToCall := map[string]int{}
	for i, test := range p.Tests {
		if test.Missing != "" || test.Scenario.Manual {
			continue
		}
		first, seen := firstToCall[test.start]
		if !seen {
			firstToCall[test.start] = i
		} else if read[i].Contradicts(read[first]) {
			p.Tests[i].Missing = fmt.Sprintf(reason, p.Tests[first].Scenario.ID)
			p.Tests[first].Missing = fmt.Sprintf(reason, test.Scenario.ID)
		}
	}
}

// freeName is the test's name, changed if need be so that it hides no other. It adds it to those taken.
func (p *Plan) freeName(t Test, taken map[string]bool) string {
	name := t.Name
	for take := 2; taken[name]; take++ {
		suffix := fmt.Sprint("take", take)
		name = p.target.Name(t.Scenario.ID, append(nameWords(t.Scenario), suffix), t.title+" "+suffix)
	}
	taken[name] = true
	return name
}

// nameWords leaves out numbers, which could be taken for another scenario's id.
func nameWords(s design.Scenario) []string {
	const longest = 55
	description := s.Description
	if planned := strings.Trim(s.Rows[len(s.Rows)-1].Description, "`"); strings.HasPrefix(planned, "test_") && target.IsIdentifier(planned) {
		description = planned
	}
	var kept []string
	length := len(s.ID)
	for i, word := range words.SplitNames(design.WithoutCitations(text.Head(description, 4*longest))) {
		if length+len(word) > longest {
			break
		}
		isNumber := strings.IndexAny(strings.TrimPrefix(word, "t"), "0123456789") == 0
		if target.IsIdentifier(word) && !isNumber && (i > 0 || word != "test") {
			kept, length = append(kept, word), length+1+len(word)
		}
	}
	return kept
}

func title(s design.Scenario) string {
	const longest = 120
	said := cmp.Or(design.WithoutCitations(text.Head(s.Description, 4*longest)), s.Expected)
	title := s.ID + ": " + text.Shorten(strings.ReplaceAll(said, "`", ""), longest)
	if len(s.Requirements) > 0 {
		title += " (" + text.Shorten(strings.Join(s.Requirements, ", "), longest) + ")"
	}
	return strings.ToValidUTF8(title, "\ufffd")
}

// Unfit says why no tests can be written for the design, or is nil.
func (p *Plan) Unfit() error {
	_, isServed := languageFor(p.Design.Language)
	// A shell script is as often tested from another language as in its own.
	if language := p.Design.Language; !isServed && language != "" && language != design.Shell && p.options.Language == "" && p.options.TestFile == "" {
		return fmt.Errorf("the design is for %s; tests can be written with --lang %s", language, strings.Join(Languages(), ", "))
	}
	if len(p.Tests) == 0 {
		return errors.New(`the design has no scenarios; add a table with the columns ID, Scenario, Input and Expected Output under a heading ` +
			`such as "Test Scenarios", or a numbered list of Given/When/Then`)
	}
	return nil
}

// Language is the name of the tests' language, as Options takes it.
func (p *Plan) Language() string { return p.language.Name }

// test is the plan for the scenario with an id, or nil.
func (p *Plan) test(id string) *Test {
	if i, found := p.byID[id]; found {
		return &p.Tests[i]
	}
	return nil
}
