package draft

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
)

// Finalize gives the edits that record an approval in the draft's own status
// field, Final Status and the review log's table, where the draft has them. The
// name is that of whoever approves. A draft that records one already gets none.
func Finalize(doc *markdown.Doc, reviewer string, date time.Time) []text.Edit {
	day := date.Format(time.DateOnly)
	status, final := statusFields(doc)
	name := reviewer
	reviewer = strings.ReplaceAll(oneLine(reviewer), "|", "/")
	var edits []text.Edit
	if !status.IsZero() && !isApproval(status.Of(doc.Text)) {
		if doc.Blocks[0].Kind == markdown.FrontMatter && doc.Blocks[0].Contains(status) {
			name = plainScalar(name)
		} else {
			name = reviewer
		}
		edits = append(edits, text.Edit{Span: status, New: "Approved (" + strings.TrimPrefix(name+", "+day, ", ") + ")"})
	}
	if !final.IsZero() && !isApproval(final.Of(doc.Text)) {
		edits = append(edits, text.Edit{Span: final, New: "APPROVED"})
	}
	if table := summaryTable(doc); table != nil {
		// An approval in the last row is an earlier round's if the fields have since been reset.
		last := doc.Cells(table.Lines[len(table.Lines)-1])
		if len(edits) > 0 || !slices.ContainsFunc(last, func(cell text.Span) bool { return isApproval(cell.Of(doc.Text)) }) {
			edits = append(edits, logRow(doc, table, reviewer, day))
		}
	}
	slices.SortFunc(edits, func(a, b text.Edit) int { return a.Compare(b.Span) })
	return clearOfEnd(doc.Text, edits)
}

func isApproval(value string) bool { return strings.HasPrefix(words.Key(value)+" ", "approved ") }

// plainScalar is a name without the characters that would end a YAML value, quoted or not.
func plainScalar(name string) string {
	name = strings.Map(func(r rune) rune {
		switch {
		case r == '\'':
			return '’'
		case strings.ContainsRune(`:#"\`, r) || unicode.IsControl(r):
			return ' '
		}
		return r
	}, name)
	return strings.Join(strings.Fields(name), " ")
}

// summaryTable is the last table of reviews under Review Summary or the review log.
func summaryTable(doc *markdown.Doc) *markdown.Block {
	var found *markdown.Block
	for _, s := range doc.Sections {
		if !titleEnds(s, "review summary") && !isReviewLog(s) {
			continue
		}
		for _, b := range s.Own() {
			if b.Kind == markdown.Table && slices.ContainsFunc(columns(doc, b), isVerdictColumn) {
				found = b
			}
		}
	}
	return found
}

func columns(doc *markdown.Doc, table *markdown.Block) []string {
	var names []string
	for _, cell := range doc.Cells(table.Lines[0]) {
		names = append(names, words.Key(cell.Of(doc.Text)))
	}
	return names
}

func isVerdictColumn(name string) bool {
	return slices.Contains([]string{"verdict", "status", "result", "decision", "outcome"}, name)
}

// logRow adds the approval's row, or puts it in place of a row of dashes.
func logRow(doc *markdown.Doc, table *markdown.Block, reviewer, day string) text.Edit {
	rows := table.Lines[2:]
	last := table.Lines[len(table.Lines)-1]
	blank := len(rows) > 0 && isPlaceholder(doc, last)
	if blank {
		rows = rows[:len(rows)-1]
	}
	names := columns(doc, table)
	signed := slices.IndexFunc(names, func(name string) bool { return name == "reviewer" || name == "by" || name == "model" })
	number := strconv.Itoa(len(rows) + 1)
	switch {
	case signed >= 0:
	case names[0] == "review" && reviewer != "": // as in "Gemini #2"
		number = reviewer + " #" + number
	default:
		signed = len(names) - 1
	}
	cells := make([]string, len(names))
	for i, name := range names {
		cell := "-"
		switch {
		case isVerdictColumn(name):
			cell = "APPROVED"
		case name == "date":
			cell = day
		case i == signed:
			cell = cmp.Or(reviewer, cell)
		case i == 0:
			cell = number
		}
		cells[i] = cell
	}
	row := "| " + strings.Join(cells, " | ") + " |"
	if blank {
		return text.Edit{Span: last.Trim(doc.Text), New: row}
	}
	return text.Insert(last.End, text.LineEnd(doc.Text)+row)
}

// isPlaceholder reports whether a row says nothing, but perhaps for a remark in its last cell.
func isPlaceholder(doc *markdown.Doc, row text.Span) bool {
	cells := doc.Cells(row)
	return !slices.ContainsFunc(cells[:max(len(cells)-1, 0)], func(cell text.Span) bool { return words.Key(cell.Of(doc.Text)) != "" })
}
