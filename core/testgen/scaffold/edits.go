package scaffold

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/testgen/design"
	"redline/core/testgen/target"
	"redline/core/testgen/validate"
)

// change gathers the edits of one file, so that its imports are changed once for all of them.
type change struct {
	*Plan
	file    validate.File
	names   map[string]bool // of the file's tests
	edits   []text.Edit
	added   map[int]Test // by their place in the plan
	imports []target.Import
}

func (p *Plan) change(file validate.File) *change {
	c := &change{Plan: p.For(file.Name), file: file, names: map[string]bool{}, added: map[int]Test{}}
	for _, test := range file.Tests {
		c.names[test.Name] = true
	}
	return c
}

// add appends a scenario's test, once.
func (c *change) add(planned Test) {
	if _, isAdded := c.added[c.byID[planned.Scenario.ID]]; isAdded {
		return
	}
	planned.Name = c.freeName(planned, c.names)
	c.added[c.byID[planned.Scenario.ID]] = planned
}

// rewrite takes a test apart, lets alter change it, and keeps the difference.
func (c *change) rewrite(test validate.Test, alter func(*target.Test) error) error {
	src := c.file.Text
	if !(text.Span{End: len(src)}).Contains(test.Span) || test.Span.Len() <= 0 {
		return errors.New("the test is no longer there; validate the file again")
	}
	t, err := c.target.Read(src, test.Span)
	if err != nil {
		return err
	}
	if err := alter(&t); err != nil {
		return err
	}
	for _, edit := range text.DiffLines(t.Span.Of(src), text.WithLineEnd(t.Source(), text.LineEnd(src))) {
		edit.Start, edit.End = edit.Start+t.Span.Start, edit.End+t.Span.Start
		c.edits = append(c.edits, edit)
	}
	c.imports = append(c.imports, t.Imports...)
	return nil
}

// finish is all the edits, in order, with the imports first.
func (c *change) finish() ([]text.Edit, error) {
	src := c.file.Text
	if len(c.added) > 0 {
		var added []Test
		for _, i := range slices.Sorted(maps.Keys(c.added)) {
			added = append(added, c.added[i])
		}
		tests, imports := c.writer.write(added)
		if strings.TrimSpace(src) == "" {
			return []text.Edit{{Span: text.Span{End: len(src)}, New: c.target.File(imports, tests)}}, nil
		}
		gap := "\n" + c.target.Gap()
		gap = gap[min(len(gap), strings.Count(src[len(strings.TrimRight(src, "\r\n")):], "\n")):]
		c.edits, c.imports = append(c.edits, text.Insert(len(src), text.WithLineEnd(gap+tests, text.LineEnd(src)))), append(c.imports, imports...)
	}
	slices.SortStableFunc(c.edits, func(a, b text.Edit) int { return cmp.Compare(a.Start, b.Start) })
	after, err := text.Apply(src, c.edits)
	if err != nil {
		return nil, err
	}
	return append(c.target.AddImports(src, after, c.imports), c.edits...), nil
}

func (c *change) dropPlaceholders(t *target.Test) {
	t.Lines = slices.DeleteFunc(t.Lines, c.target.IsPlaceholder)
}

// remark gives a test the mark of a scenario, in place of the one that it has or else before its first statement.
func (c *change) remark(t *target.Test, s design.Scenario) {
	comment := c.writer.comment(s.Mark().String())
	at := slices.IndexFunc(t.Lines, isMark)
	if at < 0 {
		t.Lines = slices.Insert(t.Lines, t.FirstStatement(c.target.Syntax()), comment)
	} else {
		t.Lines[at] = comment
	}
}

func isMark(line string) bool {
	_, found := design.ReadMark(line)
	return found && !strings.Contains(line, "\n")
}

// Repair is one fix for those of a file's findings that have one: missing imports, missing
// scenarios and stale tests. It is Guessed if any part of it needs a person's look.
func (p *Plan) Repair(file validate.File, findings ...finding.Finding) finding.Fix {
	c := p.change(file)
	var fix finding.Fix
	for _, f := range findings {
		planned, doubt := c.test(f.Subject), ""
		switch {
		case f.Rule == validate.SyntaxError:
			return finding.Fix{}
		case f.Rule == validate.MissingScenario && planned != nil:
			c.add(*planned)
		case f.Rule == validate.MissingImport:
			imports, guessed := c.target.ImportOf(f.Subject)
			c.imports = append(c.imports, imports...)
			if guessed {
				doubt = "The design does not say where " + f.Subject + " comes from."
			}
		case f.Rule == validate.Stale && planned != nil:
			doubt = c.update(f, *planned)
		}
		fix.Note = cmp.Or(fix.Note, doubt)
	}
	edits, err := c.finish()
	if err != nil || len(edits) == 0 {
		return finding.Fix{}
	}
	fix.Edits, fix.Guessed = finding.EditsIn(file.Name, edits...), fix.Note != ""
	return fix
}

// update brings a stale test up to date. It says why a person should look, if the test had statements.
func (c *change) update(stale finding.Finding, planned Test) (doubt string) {
	at := slices.IndexFunc(c.file.Tests, func(t validate.Test) bool { return t.Span.Contains(text.At(stale.Place.Start)) })
	if at < 0 {
		return ""
	}
	test, s := c.file.Tests[at], planned.Scenario
	old, _ := design.ReadMark(test.Span.Of(c.file.Text))
	err := c.rewrite(test, func(t *target.Test) error {
		// A name of the person's own choosing stays.
		if prefix := c.target.Name(old.ID, nil, old.ID+":"); strings.HasPrefix(test.Name, prefix) || strings.Contains(test.Name, "::"+prefix) {
			delete(c.names, test.Name)
			c.target.Rename(t, test.Name, c.freeName(planned, c.names), planned.title)
		}
		c.remark(t, s)
		if old.Fingerprint == s.Fingerprint {
			return nil
		}
		c.dropPlaceholders(t)
		first := t.FirstStatement(c.target.Syntax())
		opening, own := slices.DeleteFunc(slices.Clone(t.Lines[:first]), c.writer.isLaidOut), t.Lines[first:]
		switch {
		case len(own) > 0 && (planned.Missing != "" || s.Manual):
			t.Lines = slices.Concat(opening, own)
			return c.writer.leaveUnwritten(t, s, "the scenario has changed; bring the checks above up to date, and delete this line")
		case len(own) > 0:
			doubt = "This replaces what the test did with what the scenario now says."
		}
		t.Lines = opening
		if len(own) > 0 && !slices.ContainsFunc(opening, isMark) {
			c.remark(t, s)
		}
		return c.writer.fill(t, planned)
	})
	if err != nil {
		return "" // it is left for an editor, as its finding says
	}
	return doubt
}
