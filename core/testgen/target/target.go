// Package target says what a language must provide for tests to be written in it, and holds
// what the languages share. A new language is one more folder here and a row in scaffold's list.
//
// A target writes a design's text only as a string that it has escaped, a comment on one line,
// or a name or number that the resolver has checked.
package target

import (
	"cmp"
	"slices"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
	"redline/core/testgen/scan"
)

// Language is a language before it is set to work on a design.
type Language struct {
	Name    string   // as --lang takes it
	Covers  []string // the languages of designs and files that it serves
	Markers []string // files that show a project to be in it
	// IsTest reports whether its runner would take a file for a test file, and TestNames says which those are.
	IsTest    func(path string) bool
	TestNames string
	// OnlyTestNames says that a file of any other name would be built as part of the program.
	OnlyTestNames bool
	// New reads a design's signatures.
	New func(d *design.Design, project Project) Target
}

// Project is where the tests will be.
type Project struct {
	Root     string // the folder that the design's paths start from
	TestFile string // from Root, with slashes; "" to let the target choose
	Subject  string // words to name a test file after, if the design has no module
}

// Target writes the tests of one design into one file. It does not change once made.
type Target interface {
	Runner() string // such as "Python (pytest)"
	API() *cases.API
	Syntax() scan.Syntax
	TestFile() string // from the project's root, with slashes

	// Name is the name by which validation knows a test.
	Name(id string, words []string, title string) string
	// New makes a test without statements, and Read takes apart the one at a span.
	New(name, title string) Test
	Read(src string, span text.Span) (Test, error)
	Rename(t *Test, from, name, title string)

	// Code writes a case, or says why the language cannot.
	Code(c cases.Case) (Code, error)
	Failing(message string) Code
	IsPlaceholder(statement string) bool
	Append(t *Test, code Code) error
	Skip(t *Test, reason string) error

	// File puts tests under a heading, and Gap is the blank lines between them.
	File(imports []Import, tests string) string
	Gap() string
	// AddImports gives src the imports that it lacks. after is src with its tests changed.
	AddImports(src, after string, imports []Import) []text.Edit
	// ImportOf finds a name that a test uses without importing it.
	ImportOf(name string) (imports []Import, guessed bool)
	Statement(i Import) string
}

// Import is a name and where it comes from. Without a Name it is the module itself.
type Import struct{ From, Name string }

// Sorted orders imports and drops repeats.
func Sorted(imports []Import) []Import {
	imports = slices.Clone(imports)
	slices.SortFunc(imports, func(a, b Import) int { return cmp.Or(cmp.Compare(a.From, b.From), cmp.Compare(a.Name, b.Name)) })
	return slices.Compact(imports)
}

// Code is statements, a line each and indented from the first, with what they need.
type Code struct {
	Lines   []string
	Imports []Import
	Awaits  bool
}

// Writer gathers code, and the first reason why it cannot be written.
type Writer struct {
	Code
	Err error
}

// Line adds a line.
func (w *Writer) Line(line string) { w.Lines = append(w.Lines, line) }

// Use notes an import.
func (w *Writer) Use(from, name string) { w.Imports = append(w.Imports, Import{from, name}) }

// Refuse notes why the case cannot be written, and gives a stand-in for the code.
func (w *Writer) Refuse(reason error) string {
	w.Err = cmp.Or(w.Err, reason)
	return "_"
}

// Blocks writes a case, and where it has more, each in braces so that its names are its own.
func Blocks(c cases.Case, indent string, write func(cases.Case) (Code, error)) (Code, error) {
	if len(c.More) == 0 {
		return write(c)
	}
	var all Writer
	for _, one := range append([]cases.Case{c}, c.More...) {
		code, err := write(one)
		if err != nil {
			return Code{}, err
		}
		all.Line("{")
		for _, line := range code.Lines {
			all.Line(indent + line)
		}
		all.Line("}")
		all.Imports, all.Awaits = append(all.Imports, code.Imports...), all.Awaits || code.Awaits
	}
	return all.Code, nil
}

// Each writes every value.
func Each(values []cases.Value, write func(cases.Value) string) []string {
	parts := make([]string, len(values))
	for i, v := range values {
		parts[i] = write(v)
	}
	return parts
}

// InOrder puts a call's arguments in the order of its parameters, for a
// language without named ones. An argument that is left out has the zero Value.
func InOrder(call cases.Value) []cases.Value {
	var ordered []cases.Value
	args := slices.Clone(call.Items)
	slices.SortStableFunc(args, func(a, b cases.Value) int { return a.Position - b.Position })
	for _, arg := range args {
		for len(ordered) < arg.Position {
			ordered = append(ordered, cases.Value{})
		}
		ordered = append(ordered, arg)
	}
	return ordered
}
