package draft

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
)

// Finalize gives the edits that record an approval in the status line, Final
// Status and the review log's table, where the draft has them. A draft that
// records one already gets none.
func Finalize(doc *markdown.Doc, reviewer string, date time.Time) []text.Edit {
	reviewer = strings.ReplaceAll(oneLine(reviewer), "|", "/")
	day := date.Format(time.DateOnly)
	status, final := statusFields(doc)
	var edits []text.Edit
	if !status.IsZero() && !isApproval(status.Of(doc.Text)) {
		edits = append(edits, text.Edit{Span: status, New: "Approved (" + strings.TrimPrefix(reviewer+", "+day, ", ") + ")"})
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

// statusFields finds the values of the first Status and the last Final Status.
// Past the draft's opening sections, a Status is that of a test or a task.
func statusFields(doc *markdown.Doc) (status, final text.Span) {
	opening, sections := true, 0
	for b := range markdown.Walk(doc.Blocks) {
		if b.Kind == markdown.Heading && b.Level > 1 {
			sections++
			opening = sections == 1
		}
		if b.Kind != markdown.Paragraph && b.Kind != markdown.FrontMatter {
			continue
		}
		for _, line := range b.Lines {
			switch name, value := field(doc.Text, line); {
			case strings.EqualFold(name, "final status"):
				final = value
			case strings.EqualFold(name, "status") && opening && status.IsZero():
				status = value
			}
		}
	}
	return status, final
}

// field splits a line such as "**Name:** value". The value stops at a comment or a next field.
func field(src string, line text.Span) (name string, value text.Span) {
	name, rest, _ := strings.Cut(line.Of(src), ":")
	const longest = 20
	if len(name) > longest {
		return "", value
	}
	bare := strings.TrimLeft(name, "*_")
	if marker := name[:len(name)-len(bare)]; !strings.HasSuffix(bare, marker) {
		var closed bool
		if rest, closed = strings.CutPrefix(rest, marker); !closed {
			line.End -= len(rest) - len(strings.TrimSuffix(strings.TrimRight(rest, " "), marker))
			rest = strings.TrimSuffix(strings.TrimRight(rest, " "), marker)
		}
	}
	value = text.Span{Start: line.End - len(rest), End: line.End}
	for _, stop := range []string{"<!--", " | ", " · "} {
		if n := strings.Index(value.Of(src), stop); n >= 0 {
			value.End = value.Start + n
		}
	}
	if value = value.Trim(src); value.Len() == 0 {
		return "", value
	}
	return strings.Trim(bare, "*_ "), value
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
