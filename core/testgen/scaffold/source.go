package scaffold

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"redline/core/testgen/design"
	"redline/core/testgen/target"
)

// longestComment bounds what one cell or step adds to a test.
const longestComment = 500

// Source is a whole test file.
func (p *Plan) Source() string {
	tests, imports := p.written()
	return p.target.File(imports, tests)
}

// Imports is the statements that Source needs, one for each name.
func (p *Plan) Imports() []string {
	_, imports := p.written()
	var statements []string
	for _, i := range imports {
		statements = append(statements, p.target.Statement(i))
	}
	return statements
}

// write gives some tests one after the other, and what they need.
func (p *Plan) write(tests []Test) (source string, imports []target.Import) {
	var out strings.Builder
	needed := map[target.Import]bool{}
	for i, planned := range tests {
		t := p.target.New(planned.Name, planned.title)
		t.Lines = append(t.Lines, p.comment(planned.Scenario.Mark().String()))
		_ = p.fill(&t, planned) // a target can always add to a test of its own making
		if i > 0 {
			out.WriteString(p.target.Gap())
		}
		out.WriteString(t.Source() + "\n")
		for _, i := range t.Imports {
			needed[i] = true
		}
	}
	return out.String(), target.Sorted(slices.Collect(maps.Keys(needed)))
}

func (p *Plan) comment(words string) string {
	return target.Comment(p.target.Syntax(), shorten(words, longestComment))
}

// fill adds the planned body to a test.
func (p *Plan) fill(t *target.Test, planned Test) error {
	s := planned.Scenario
	switch {
	case planned.waiver != "":
		t.Lines = append(t.Lines, p.layOut(s)...)
		return p.target.Skip(t, planned.waiver)
	case planned.Missing != "":
		return p.leaveUnwritten(t, s, planned.Missing)
	}
	for _, prose := range planned.unchecked {
		t.Lines = append(t.Lines, p.comment("Not checked: "+prose))
	}
	return p.target.Append(t, planned.code)
}

func (p *Plan) leaveUnwritten(t *target.Test, s design.Scenario, why string) error {
	t.Lines = append(t.Lines, p.layOut(s)...)
	return p.target.Append(t, p.target.Failing(design.Unwritten+why))
}

// layOut is a scenario's steps or cells, as comments for whoever finishes its test.
func (p *Plan) layOut(s design.Scenario) (comments []string) {
	for _, step := range s.Steps {
		comments = append(comments, p.comment(cmp.Or(step.Keyword, "Check:")+" "+step.Text))
	}
	for _, cell := range [][2]string{{"Input", s.Input}, {"Expected", s.Expected}, {"Passes if", s.Criteria}} {
		if cell[1] != "" && s.Steps == nil {
			comments = append(comments, p.comment(cell[0]+": "+cell[1]))
		}
	}
	return comments
}

// isLaidOut reports whether a line is one of the comments that layOut or fill writes.
func (p *Plan) isLaidOut(line string) bool {
	words, isComment := strings.CutPrefix(line, p.target.Syntax().Comment+" ")
	opens := func(label string) bool { return strings.HasPrefix(words, label+" ") }
	return isComment && slices.ContainsFunc([]string{
		"Input:", "Expected:", "Passes if:", "Not checked:", "Check:", "Given", "When", "Then", "And", "But", "If", "While", "Where",
	}, opens)
}
