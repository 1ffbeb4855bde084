package diagram

import (
	"html"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/displaywidth"

	"redline/core/doc/text"
)

// Role says what a cell is a part of, so that it can be given a colour.
type Role uint8

// The roles.
const (
	Line    Role = iota // an edge, a message or a box
	Frame               // the border of a group, or a lifeline
	Words               // the label of a node or a message
	Caption             // the label of an edge, or the title of a group
	Aside               // a comment, or a line that only sets colours
)

// Cell is one character as a reader counts them. It is safe to print.
type Cell struct {
	Text  string
	Width int
	Role  Role
}

// Row is one row of a drawing.
type Row []Cell

// Width is the columns that the row takes.
func (r Row) Width() int {
	width := 0
	for _, c := range r {
		width += c.Width
	}
	return width
}

func (r Row) String() string {
	var out strings.Builder
	for _, c := range r {
		out.WriteString(c.Text)
	}
	return out.String()
}

var (
	lineBreak = text.Pattern(`(?i)<br\s*/?>|\\n`)
	entity    = text.Pattern(`(&#?|#)\w+;`)
)

// readLabel turns a label as typed into safe lines of text.
func readLabel(typed string) string {
	typed = strings.TrimSpace(typed)
	if len(typed) > 1 && typed[0] == '"' && strings.IndexByte(typed[1:], '"') == len(typed)-2 {
		typed = typed[1 : len(typed)-1]
	}
	var lines []string
	for _, line := range lineBreak().Split(typed, -1) {
		line = text.VisibleLine(entity().ReplaceAllStringFunc(line, readEntity))
		if line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

// readEntity reads HTML's entities and Mermaid's own, #quot; and #35;.
func readEntity(typed string) string {
	standard := typed
	if typed[0] == '#' && unicode.IsDigit(rune(typed[1])) {
		standard = "&" + typed
	} else if typed[0] == '#' {
		standard = "&" + typed[1:]
	}
	// A result that is longer than one character has taken only the start of a name.
	if read := html.UnescapeString(standard); utf8.RuneCountInString(read) == 1 {
		return read
	}
	return typed
}

// cellsOf cuts a line into cells. Emoji lose their joiners and their variation
// selectors, since terminals disagree on the width of those.
func cellsOf(s string, role Role) Row {
	row := make(Row, 0, len(s))
	for clusters := displaywidth.StringGraphemes(strings.ReplaceAll(s, "\ufe0f", "")); clusters.Next(); {
		cluster := clusters.Value()
		first, _ := utf8.DecodeRuneInString(cluster)
		switch {
		case unicode.Is(unicode.So, first) && strings.Contains(cluster, "\u200d"):
			for part := range strings.SplitSeq(cluster, "\u200d") {
				row = append(row, cellsOf(part, role)...)
			}
		case clusters.Width() == 0:
			row = append(row, Cell{"◌" + cluster, 1, role})
		default:
			row = append(row, Cell{cluster, clusters.Width(), role})
		}
	}
	return row
}

// wrapLabel cuts a label into rows. They may be wider than asked, to keep whole
// a word that is only a little too long, or that has no place to break.
func wrapLabel(label string, role Role, width int) []Row {
	var rows []Row
	for line := range strings.Lines(label) {
		rows = append(rows, wrap(cellsOf(strings.TrimSuffix(line, "\n"), role), width, false)...)
	}
	return rows
}

// wrapWithin cuts a line into rows that are never wider than asked.
func wrapWithin(line Row, width int) []Row { return wrap(line, width, true) }

func wrap(line Row, width int, cutWords bool) []Row {
	var rows []Row
	for len(line) > 0 {
		end := rowEnd(line, width, cutWords)
		rows, line = append(rows, slices.Clip(line[:end])), line[end:]
		if len(line) > 0 && line[0].Text == " " {
			line = line[1:]
		}
	}
	return rows
}

// rowEnd prefers a space, then a joint within a word.
func rowEnd(line Row, width int, cutWords bool) int {
	space, joint, used := 0, 0, line[0].Width
	for i := 1; i < len(line); i++ {
		if line[i].Text == " " {
			space = i
		} else if isJoint(line[i-1], line[i]) {
			joint = i
		}
		used += line[i].Width
		switch {
		case used <= width:
		case space > 0:
			return space
		case joint > 0 && (cutWords || used > width*3/2):
			return joint
		case cutWords:
			return i
		}
	}
	return len(line)
}

// isJoint reports whether a path, a name in code or CJK text may break between two cells.
func isJoint(before, after Cell) bool {
	a, _ := utf8.DecodeRuneInString(before.Text)
	b, _ := utf8.DecodeRuneInString(after.Text)
	return before.Width > 1 || after.Width > 1 || unicode.IsLower(a) && unicode.IsUpper(b) ||
		strings.ContainsRune("/_-.,:=|(", a) && unicode.IsLetter(b)
}

func widest(rows []Row) int {
	width := 0
	for _, row := range rows {
		width = max(width, row.Width())
	}
	return width
}

func oneLine(label string) string { return strings.ReplaceAll(label, "\n", " ") }
