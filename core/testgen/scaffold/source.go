package scaffold

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"redline/core/doc/text"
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

// writer puts planned tests into the words of one target.
type writer struct {
	target target.Target
}

// write gives some tests one after the other, and what they need.
func (w writer) write(tests []Test) (source string, imports []target.Import) {
	var out strings.Builder
	needed := map[target.Import]bool{}
	for i, planned := range tests {
		t := w.target.New(planned.Name, planned.title)
		t.Lines = append(t.Lines, w.comment(planned.Scenario.Mark().String()))
		_ = w.fill(&t, planned) // a target can always add to a test of its own making
		if i > 0 {
			out.WriteString(w.target.Gap())
		}
		out.WriteString(t.Source() + "\n")
		for _, i := range t.Imports {
			needed[i] = true
		}
	}
	return out.String(), target.Sorted(slices.Collect(maps.Keys(needed)))
}

func (w writer) comment(words string) string {
	return target.Comment(w.target.Syntax(), text.Shorten(words, longestComment))
}

// fill adds the planned body to a test.
func (w writer) fill(t *target.Test, planned Test) error {
	s := planned.Scenario
	switch {
	case planned.waiver != "":
		t.Lines = append(t.Lines, w.layOut(s)...)
		return w.target.Skip(t, planned.waiver)
	case planned.Missing != "":
		return w.leaveUnwritten(t, s, planned.Missing)
	}
	for _, prose := range planned.unchecked {
		t.Lines = append(t.Lines, w.comment("Not checked: "+prose))
	}
	return w.target.Append(t, planned.code)
}

func (w writer) leaveUnwritten(t *target.Test, s design.Scenario, why string) error {
	t.Lines = append(t.Lines, w.layOut(s)...)
	return w.target.Append(t, w.target.Failing(design.Unwritten+why))
}

// layOut is a scenario's steps or cells, as comments for whoever finishes its test.
func (w writer) layOut(s design.Scenario) (comments []string) {
	for _, step := range s.Steps {
		comments = append(comments, w.comment(cmp.Or(step.Keyword, "Check:")+" "+step.Text))
	}
	for _, cell := range [][2]string{{"Input", s.Input}, {"Expected", s.Expected}, {"Passes if", s.Criteria}} {
		if cell[1] != "" && s.Steps == nil {
			comments = append(comments, w.comment(cell[0]+": "+cell[1]))
		}
	}
	return comments
}

// isLaidOut reports whether a line is one of the comments that layOut or fill writes.
func (w writer) isLaidOut(line string) bool {
	words, isComment := strings.CutPrefix(line, w.target.Syntax().Comment+" ")
	opens := func(label string) bool { return strings.HasPrefix(words, label+" ") }
	return isComment && slices.ContainsFunc([]string{
		"Input:", "Expected:", "Passes if:", "Not checked:", "Check:", "Given", "When", "Then", "And", "But", "If", "While", "Where",
	}, opens)
}
