package suite

import (
	"redline/core/testgen/design"
	"redline/core/testgen/validate"
)

// Tally counts tests. Unwritten takes in the scenarios that have none, and
// Errors is all the errors of other kinds.
type Tally struct{ Real, Waived, Unwritten, Errors int }

// Valid reports whether nothing is left to do.
func (t Tally) Valid() bool { return t.Unwritten+t.Errors == 0 }

// Tally counts the tests of all the files as they stand.
func (s *Suite) Tally() (t Tally) {
	for _, f := range s.Files {
		t.add(f.Checked())
	}
	return t
}

// Untested is the design's requirements for which no file has a real test.
func (s *Suite) Untested() []design.Requirement {
	files := make([]validate.File, len(s.Files))
	for i, f := range s.Files {
		files[i] = f.Checked()
	}
	return s.Plan.Untested(files...)
}

// Tally counts the file's tests.
func (f *File) Tally() (t Tally) {
	t.add(f.Checked())
	return t
}

func (t *Tally) add(file validate.File) {
	for _, test := range file.Tests {
		if test.Real {
			t.Real++
		} else if test.Waived != "" {
			t.Waived++
		}
	}
	for _, f := range file.Findings {
		switch {
		case !f.IsError():
		case f.Rule == validate.Unwritten, f.Rule == validate.Empty, f.Rule == validate.MissingScenario:
			t.Unwritten++
		default:
			t.Errors++
		}
	}
}
