package finding

import (
	"cmp"
	"math"
	"slices"

	"redline/core/doc/text"
)

// Location is a place in one of a review's files. The zero value is the whole
// review, and one with only a File is the whole of that file.
type Location struct {
	File string `json:"file,omitempty"` // the file's name in the review
	text.Span
}

// IsZero reports whether the location is the whole review. To ask whether it
// names any lines, use that of its Span.
func (l Location) IsZero() bool { return l == Location{} }

// Through carries the location through edits to its file. One that names no lines stays as it is.
func (l Location) Through(edits text.Carrier) Location {
	if !l.Span.IsZero() {
		l.Span = edits.Span(l.Span)
	}
	return l
}

// Compare gives the order of findings: by file as listed, then by offset. Those
// on a whole file come last in it, and those on the whole review last of all.
func Compare(files []string) func(a, b Location) int {
	file := func(l Location) int {
		if n := slices.Index(files, l.File); n >= 0 {
			return n
		}
		return len(files)
	}
	start := func(l Location) int {
		if l.Span.IsZero() {
			return math.MaxInt
		}
		return l.Start
	}
	return func(a, b Location) int {
		if a.File != b.File {
			return cmp.Or(cmp.Compare(file(a), file(b)), cmp.Compare(start(a), start(b)))
		}
		return cmp.Compare(start(a), start(b))
	}
}

// Sort puts findings in the order of Compare. Equal ones keep their order.
func Sort(findings []Finding, files ...string) {
	byPlace := Compare(files)
	// A finding is large, so the numbers are sorted first.
	order := make([]int, len(findings))
	for n := range order {
		order[n] = n
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(byPlace(findings[a].Place, findings[b].Place), a-b) })
	for start := range order { // along each cycle of the new order
		at := start
		for order[at] != start {
			from := order[at]
			findings[at], findings[from] = findings[from], findings[at]
			order[at] = at
			at = from
		}
		order[at] = at
	}
}
