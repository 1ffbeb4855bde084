package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/testgen/validate"
)

// AddTests appends the tests of the scenarios with these ids, and imports what they need.
func (p *Plan) AddTests(src string, ids ...string) []text.Edit {
	tests := p.testsOf(src, ids)
	return append(addImports(src, p.scope.importsOf(bodies(tests))), appendTests(src, tests)...)
}

// testsOf leaves out a test whose name src has, since it would shadow that one.
func (p *Plan) testsOf(src string, ids []string) []Test {
	wanted := map[string]bool{}
	for _, id := range ids {
		wanted[id] = true
	}
	defined := map[string]bool{}
	for _, m := range definition().FindAllStringSubmatch(src, -1) {
		defined[m[1]] = true
	}
	return slices.DeleteFunc(slices.Clone(p.Tests), func(t Test) bool { return !wanted[t.Scenario.ID] || defined[t.Name] })
}

var definition = text.Pattern(`(?m)^(?:async )?def (\w+)`)

func appendTests(src string, tests []Test) []text.Edit {
	if len(tests) == 0 {
		return nil
	}
	sources := make([]string, len(tests))
	for i, test := range tests {
		sources[i] = test.source()
	}
	gap := 3 - strings.Count(src[len(strings.TrimRight(src, "\r\n")):], "\n")
	added := strings.Repeat("\n", max(gap, 0)) + strings.Join(sources, "\n\n")
	return []text.Edit{text.Insert(len(src), text.WithLineEnd(added, text.LineEnd(src)))}
}

// AddImport imports a name of the design or a well-known one. It gives no edits for any other.
func (p *Plan) AddImport(src, name string) []text.Edit {
	return addImports(src, p.scope.importsFor(name))
}

// Repair is the edits for those of the findings that need no judgement:
// missing imports and missing scenarios.
func (p *Plan) Repair(src string, findings ...finding.Finding) []text.Edit {
	var ids, names []string
	for _, f := range findings {
		switch f.Rule {
		case validate.SyntaxError:
			return nil
		case validate.MissingScenario:
			ids = append(ids, f.Subject)
		case validate.MissingImport:
			names = append(names, f.Subject)
		}
	}
	tests := p.testsOf(src, ids)
	return append(addImports(src, p.scope.importsOf(append(bodies(tests), names...))), appendTests(src, tests)...)
}

// Complete makes a test real with one typed line, such as `parse_size("2k") == 2000`
// or `parse_size("2q") raises ValueError`. The test's span is a validate.Test's.
// Its placeholder goes, and whatever else it holds stays.
func (p *Plan) Complete(src string, test text.Span, line string) ([]text.Edit, error) {
	if !(text.Span{End: len(src)}).Contains(test) || test.Len() <= 0 {
		return nil, errors.New("the test is no longer there; validate the file again")
	}
	s := *p.scope
	s.homes = maps.Clone(s.homes) // reading may note a function that has no signature
	lines, err := s.typed(line)
	if err != nil {
		return nil, fmt.Errorf(`%w. Type a call and what it gives: %[2]s(...) == VALUE, or %[2]s(...) raises ValueError`, err, p.example())
	}
	return append(addImports(src, s.importsOf(lines)), replacePlaceholder(src, test, lines)...), nil
}

func (p *Plan) example() string {
	if offers := p.Offers(); len(offers) > 0 {
		return offers[0].Name
	}
	return "function"
}

func (s *scope) typed(line string) ([]string, error) {
	if len(line) > maxCell {
		return nil, fmt.Errorf("the line is longer than %d bytes", maxCell)
	}
	line = strings.TrimPrefix(strings.TrimSpace(unwrap(line, strings.TrimSpace)), "assert ")
	p := parser{scope: s, rest: line}
	code, asCondition := p.condition()
	if asCondition == nil && p.tested {
		return []string{"assert " + code}, nil
	}
	p = parser{scope: s, rest: line}
	call, err := p.expression()
	if err != nil || !p.tested {
		return nil, cmp.Or(err, errors.New("the line calls nothing from the design"))
	}
	o, err := s.outcome(strings.TrimSpace(p.rest), call)
	if err != nil || len(o.unchecked) > 0 {
		return nil, asCondition
	}
	return o.body(call), nil
}

var (
	placeholderStatement = text.Pattern(`^(pass|\.\.\.|assert (True|False|0|1)(,(?s:.*))?|(pytest\.)?(fail|skip|xfail)\((?s:.*)|raise NotImplementedError(?s:.*))\s*(#.*)?$`)
	oneLineBody          = text.Pattern(`\)(?: *-> *[\w.]+)? *:( *[^\s#].*)$`)
)

func replacePlaceholder(src string, test text.Span, lines []string) []text.Edit {
	eol := text.LineEnd(src)
	def := text.LineAt(src, test.Start)
	margin := leadingSpace(def.Of(src)) + indent
	body := test.Start + statementLen(src[test.Start:])
	end := text.LineAt(src, test.End).End
	var edits []text.Edit
	if body >= test.End { // "def test(): pass"
		if at := oneLineBody().FindStringSubmatchIndex(src[test.Start:end]); at != nil {
			rest := strings.TrimSpace(src[test.Start+at[2] : end])
			if !placeholderStatement().MatchString(rest) {
				lines = append([]string{rest}, lines...)
			}
			edits = append(edits, text.Edit{Span: text.Span{Start: test.Start + at[2], End: end}})
		}
	}
	for at, first := body, true; at < test.End; {
		whole := src[at : at+statementLen(src[at:])]
		statement := strings.TrimSpace(whole)
		if first && statement != "" && statement[0] != '#' {
			margin, first = leadingSpace(whole), false
		}
		if leadingSpace(whole) == margin && placeholderStatement().MatchString(statement) {
			before := len(strings.TrimSuffix(src[:at-1], "\r"))
			edits = append(edits, text.Edit{Span: text.Span{Start: before, End: at + len(strings.TrimRight(whole, "\r\n"))}})
		}
		at += len(whole)
	}
	added := eol + margin + strings.Join(lines, eol+margin)
	if last := len(edits) - 1; last >= 0 && edits[last].End == end {
		edits[last].New = added
		return edits
	}
	return append(edits, text.Insert(end, added))
}

func leadingSpace(line string) string { return line[:len(line)-len(strings.TrimLeft(line, " \t"))] }
