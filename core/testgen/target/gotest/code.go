package gotest

import (
	"errors"
	"fmt"
	"go/format"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/target"
)

type writer struct {
	target.Writer
	*golang
	variables  map[string][]string // the names that hold each of a case's variables; several for a tuple
	used       map[string]bool
	calls      []assignment
	count      int  // of the variables that are named got
	arithmetic bool // gofmt spaces operators by their depth, so it is asked to
}

// assignment is a line that is finished last, once it is known which of its variables are used.
type assignment struct {
	line  int
	names []string
	fails bool
}

func (g *golang) Code(c cases.Case) (target.Code, error) { return target.Blocks(c, "\t", g.code) }

func (g *golang) code(c cases.Case) (target.Code, error) {
	w := writer{golang: g, variables: map[string][]string{}, used: map[string]bool{}}
	for _, step := range c.Setup {
		w.variables[step.Name] = w.keep(step.Call, step.Name)
	}
	switch {
	case c.Failure != nil:
		w.failure(c)
	case c.Exits && g.api.Main(c.Call.Type).Kind != cases.Int:
		w.Refuse(errors.New("the function returns no exit code"))
	case c.Call.Form != cases.Nothing:
		w.variables[cases.Result] = w.keep(c.Call, "")
	}
	written := len(w.Lines)
	for _, check := range c.Checks {
		w.check(check)
	}
	if len(w.Lines) == written && (c.Call.Callee == nil || !c.Call.Callee.Fails) {
		w.Refuse(errors.New("the compiler already checks all that the row expects"))
	}
	w.finishAssignments()
	if w.arithmetic && w.Err == nil {
		tidy, err := format.Source([]byte(strings.Join(w.Lines, "\n")))
		w.Lines, w.Err = strings.Split(string(tidy), "\n"), err
	}
	return w.Writer.Code, w.Err
}

// keep puts a value in variables, and stops the test if getting it fails.
func (w *writer) keep(v cases.Value, name string) []string {
	code, count := w.expression(v), results(v)
	if name != "" && count != 1 {
		w.Refuse(fmt.Errorf("%s does not give one value to keep in %s", v.Text, name))
	}
	names := []string{name}
	if name == "" {
		names = nil
		for range count {
			names = append(names, w.fresh())
		}
	}
	fails := v.Form == cases.Call && v.Callee.Fails
	w.assign(names, fails, code)
	if fails {
		w.unless("err != nil", "Fatalf", v.Text+": %v", "err")
	}
	return names
}

func results(v cases.Value) int {
	switch {
	case v.Form == cases.Call && v.Type.Kind == cases.Null:
		return 0
	case v.Form == cases.Call && v.Type.Kind == cases.Tuple:
		return len(v.Type.Args)
	}
	return 1
}

func (w *writer) fresh() string {
	w.count++
	if w.count == 1 {
		return "got"
	}
	return "got" + strconv.Itoa(w.count)
}

func (w *writer) assign(names []string, fails bool, code string) {
	w.calls = append(w.calls, assignment{len(w.Lines), names, fails})
	w.Line(code)
}

func (w *writer) finishAssignments() {
	hasErr := false
	for _, a := range w.calls {
		names, operator := slices.Clone(a.names), " = "
		for i, name := range names {
			if w.used[name] {
				operator = " := "
			} else {
				names[i] = "_"
			}
		}
		if a.fails {
			if !hasErr {
				operator = " := "
			}
			names, hasErr = append(names, "err"), true
		}
		if len(names) > 0 {
			w.Lines[a.line] = strings.Join(names, ", ") + operator + w.Lines[a.line]
		}
	}
}

// unless reports a failure if the condition, which says what is wrong, holds.
func (w *writer) unless(wrong, report, message string, args ...string) {
	w.Line("if " + wrong + " {")
	w.Line("\tt." + report + "(" + strings.Join(append([]string{strconv.Quote(message)}, args...), ", ") + ")")
	w.Line("}")
}

func (w *writer) failure(c cases.Case) {
	w.assign(slices.Repeat([]string{"_"}, results(c.Call)), true, w.expression(c.Call))
	pointer, isType := w.errorTypes[c.Failure.Name]
	switch {
	case c.Failure.Name == "":
		w.unless("err == nil", "Fatal", c.Call.Text+" gave no error")
	case isType:
		w.Use("errors", "")
		w.variables[cases.Caught] = []string{cases.Caught}
		w.Line("var caught " + pointer + w.qualified(c.Failure.Name))
		w.unless("!errors.As(err, &caught)", "Fatalf", "err = %v, want a %T", "err", cases.Caught)
	default:
		w.Use("errors", "")
		sentinel := w.sentinel(c.Failure)
		w.unless("!errors.Is(err, "+sentinel+")", "Fatalf", "err = %v, want %v", "err", sentinel)
	}
	for _, message := range c.Failure.Messages {
		w.Use("strings", "")
		quoted := strconv.Quote(message)
		w.unless("!strings.Contains(err.Error(), "+quoted+")", "Errorf", "err = %q, want it to contain %q", "err", quoted)
	}
}

// sentinel is an error that the design declares, or a well-known one.
func (w *writer) sentinel(f *cases.Failure) string {
	const known = "io.EOF io.ErrUnexpectedEOF context.Canceled context.DeadlineExceeded strconv.ErrSyntax strconv.ErrRange errors.ErrUnsupported " +
		"os.ErrNotExist os.ErrExist os.ErrPermission fs.ErrNotExist fs.ErrExist fs.ErrPermission fs.ErrInvalid"
	dotted := f.Qualifier + "." + f.Name
	switch {
	case text.OneOf(dotted, known):
		w.Use(strings.Replace(f.Qualifier, "fs", "io/fs", 1), "")
		return dotted
	case w.api.Homes[f.Name].Path == "" || w.classes[f.Name] != nil || f.Qualifier != "" && !w.api.Qualifiers[f.Qualifier]:
		return w.Refuse(fmt.Errorf("the design does not declare the error %s; add it to the signatures", f.Name))
	}
	return w.qualified(f.Name)
}
