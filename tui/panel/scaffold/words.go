package scaffold

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/suite"
	"redline/core/testgen/design"
	"redline/core/testgen/validate"
	"redline/tui/ui/draw"
)

// wording describes the items of one file.
type wording struct {
	kit  draw.Kit
	file *suite.File
}

func (w wording) heading(item *review.Item) string {
	if item.Rule == validate.MissingScenario {
		return "Missing test for " + draw.Line(item.Subject)
	}
	kind := map[string]string{
		validate.SyntaxError: "Syntax error", validate.MissingImport: "Missing import",
		validate.Unwritten: "Unwritten test", validate.Empty: "Empty test", validate.Stale: "Stale test",
	}[item.Rule]
	if kind == "" && !isProposal(item) && item.IsError() {
		kind = "Invalid test"
	}
	return fmt.Sprintf("%s, line %d", cmp.Or(kind, item.Heading()), w.file.Document().Lines.Number(item.Place.Start))
}

// sign shows how grave an item is, also without colour.
func (w wording) sign(item *review.Item) string {
	if !isProposal(item) && item.IsError() {
		return w.kit.Bad.Render("!")
	}
	return w.kit.Dim.Render("○")
}

// subject is the test, name or scenario that an item is about.
func (w wording) subject(item *review.Item) string {
	if test := w.file.TestOf(item); test != nil && item.Subject == "" {
		return test.Name
	}
	if row := w.file.ScenarioOf(item); row != nil && item.Rule == validate.MissingScenario {
		return row.Description
	}
	return item.Subject
}

func (w wording) message(item *review.Item) string {
	switch {
	case w.file.Session.Review().Hold(item) != "":
		return "The text has changed under this edit; reject it, and ask again."
	case item.Rule == validate.MissingScenario && len(item.Fix.Edits) > 0:
		return "No test covers this scenario. Accept to add one, with its imports."
	case item.IsAgentEdit():
		return "From " + item.Origin().Name + ". It passed validation together with its other edits."
	}
	return item.Text()
}

func summary(row *design.Scenario) string {
	words := row.ID
	if row.Steps == nil || row.Titled { // or else the description only repeats the steps
		words += ": " + design.WithoutCitations(row.Description)
	}
	if len(row.Requirements) > 0 {
		words += " (" + strings.Join(row.Requirements, ", ") + ")"
	}
	return words
}

// cells is a scenario's steps, or else the rest of its row, one to a line.
func cells(row *design.Scenario) (lines []string) {
	for _, step := range row.Steps {
		lines = append(lines, step.String())
	}
	if lines != nil {
		return lines
	}
	for _, cell := range [][2]string{{"Function", row.Function}, {"Input", row.Input}, {"Expected", row.Expected}, {"Passes if", row.Criteria}} {
		if cell[1] != "" {
			lines = append(lines, cell[0]+": "+cell[1])
		}
	}
	return lines
}

// remaining names what keeps tests from being valid.
func remaining(t suite.Tally) string {
	parts := []string{text.Count(t.Unwritten, "unwritten test"), text.Count(t.Errors, "error")}
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return strings.HasPrefix(part, "0 ") }), " and ")
}

// Cautions is what the diff of the file is shown with.
func (p *Panel) Cautions() (notes []string) {
	f := p.file
	if f.IsNew() {
		notes = append(notes, "This creates "+filepath.Clean(f.Name)+".")
	}
	if tally := f.Tally(); !tally.Valid() {
		notes = append(notes, "It is not valid yet: it has "+remaining(tally)+".")
	}
	if n := len(slices.DeleteFunc(f.Pending(), func(i *review.Item) bool { return len(f.Session.Review().Plan(i)) == 0 })); n > 0 {
		notes = append(notes, text.Count(n, "undecided change")+" will not be written.")
	}
	return notes
}

// Facts is the counts and the attempt, for the top bar, in fewer words as brevity grows.
func (p *Panel) Facts(brevity int) []draw.Fact {
	tally, k := p.suite.Tally(), p.kit
	pressing := k.Warn
	if tally.Unwritten == 0 {
		pressing = k.Text
	}
	facts := []draw.Fact{
		{Style: k.Good, Words: fmt.Sprintf("  %d real", tally.Real)},
		{Style: pressing, Words: fmt.Sprintf("  %d unwritten", tally.Unwritten)},
	}
	if tally.Waived > 0 {
		facts = append(facts, draw.Fact{Style: k.Dim, Words: fmt.Sprintf("  %d waived", tally.Waived)})
	}
	if tally.Errors > 0 {
		facts = append(facts, draw.Fact{Style: k.Bad, Words: "  " + text.Count(tally.Errors, "error")})
	}
	if brevity < 2 {
		facts = append(facts, draw.Fact{Style: k.Dim, Words: "  " + p.ask.attempt(p.file)})
	}
	return facts
}

func (a *asker) attempt(f *suite.File) string {
	return fmt.Sprintf("attempt %d", suite.Attempts(a.payer(f).Review()))
}
