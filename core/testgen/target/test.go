package target

import (
	"errors"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/scan"
)

// ErrUnusual is for a test that a target cannot take apart.
var ErrUnusual = errors.New("the test is not in a form that can be changed from here; change it in an editor")

// Test is a test function, taken apart so that its statements can be changed.
type Test struct {
	Span    text.Span // of the source that it was read from
	Head    string    // up to where its body opens
	Lines   []string  // the statements and comments, without the body's margin
	Tail    string    // what closes its body, if anything
	Margin  string    // of its head and tail
	Indent  string    // the body's margin
	Imports []Import  // that the changes to it need
}

// ReadBody fills in the lines and margins from a test's body. step is one level of indentation.
func (t *Test) ReadBody(syntax scan.Syntax, src string, body text.Span, step string) {
	first := text.LineAt(src, t.Span.Start).Of(src)
	t.Margin = first[:len(first)-len(strings.TrimLeft(first, " \t"))]
	t.Indent = t.Margin + step
	source := strings.TrimRight(body.Of(src), " \t\r\n")
	statements := syntax.Statements(source)
	for i, s := range statements {
		if i > 0 && s.Len() > 0 && !syntax.IsComment(s.Of(source)) {
			t.Indent = s.Margin
			break
		}
	}
	for i, s := range statements {
		deeper, isInside := strings.CutPrefix(s.Margin, t.Indent)
		if i == 0 || !isInside || s.Len() == 0 {
			deeper = ""
		}
		if i > 0 || s.Len() > 0 { // the first is the rest of the head's line
			t.Lines = append(t.Lines, deeper+s.Of(source))
		}
	}
}

// Add appends code.
func (t *Test) Add(code Code) {
	t.Lines, t.Imports = append(t.Lines, code.Lines...), append(t.Imports, code.Imports...)
}

// AddInBlock appends code in braces if the test has statements, whose variables it might declare again.
func (t *Test) AddInBlock(syntax scan.Syntax, code Code, step string) {
	if t.FirstStatement(syntax) < len(t.Lines) && len(code.Lines) > 1 {
		lines := []string{"{"}
		for _, line := range code.Lines {
			lines = append(lines, step+line)
		}
		lines = append(lines, "}")
		code.Lines = lines
	}
	t.Add(code)
}

// FirstStatement is the index of the first line that is no comment or docstring, or the number of lines.
func (t *Test) FirstStatement(syntax scan.Syntax) int {
	at := slices.IndexFunc(t.Lines, func(line string) bool { return line != "" && syntax.Opaque(line) < len(line) })
	if at < 0 {
		return len(t.Lines)
	}
	return at
}

// Source puts the test together again.
func (t *Test) Source() string {
	var out strings.Builder
	out.WriteString(t.Head)
	for _, line := range t.Lines {
		out.WriteByte('\n')
		if line != "" {
			out.WriteString(t.Indent)
			out.WriteString(line)
		}
	}
	if t.Tail != "" {
		out.WriteString("\n" + t.Margin + t.Tail)
	}
	return out.String()
}

// Comment is a line of comment that holds words, whatever they are.
func Comment(syntax scan.Syntax, words string) string {
	return strings.TrimSpace(syntax.Comment + " " + text.VisibleLine(words))
}

// IsCallTo reports whether a statement is one call, which opens as given, and nothing more.
func IsCallTo(syntax scan.Syntax, statement string, opening string) bool {
	if opening == "" {
		return false
	}
	rest := statement[len(opening):]
	end := syntax.Index(rest, ")")
	return end >= 0 && strings.Trim(syntax.Uncommented(rest[end+1:]), ";") == ""
}
