package verdict

import (
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/finding"
)

// hunk is one run of a diff's lines, each with its leading " ", "-" or "+".
type hunk struct {
	file  string
	start int // the line in the old text, or 0
	lines []string
}

// isPatch reports whether src is a unified diff and nothing else.
func isPatch(src string) bool {
	src = strings.TrimLeft(src, "\n")
	for _, opening := range []string{"diff ", "--- ", "Index: ", "From "} {
		if strings.HasPrefix(src, opening) {
			return strings.Contains(src, "\n+++ ") && strings.Contains(src, "\n@@")
		}
	}
	return strings.HasPrefix(src, "@@ -")
}

// readPatch makes a finding of each hunk. Its context is exact, so all is kept.
func (r *reader) readPatch(src string) {
	r.obstacle = "it is a diff, which proposes changes but states no decision"
	for _, h := range hunks(src) {
		if h.start == 0 {
			continue
		}
		c := candidate{declared: true}
		c.Kind, c.Severity, c.Cites = finding.Issue, finding.Minor, h.file
		first, last := h.changed()
		c.Title = "Proposed change"
		c.Body = "````diff\n" + strings.Join(h.lines[first:last+1], "\n") + "\n````"
		c.Line = h.start + first
		c.EndLine = c.Line + strings.Count(replacement(h.lines[first:last+1]).Old, "\n")
		c.Replacements = []Replacement{replacement(h.lines)}
		r.add(c)
	}
}

// hunks splits a diff. Line counts are not trusted, since models get them wrong.
func hunks(diff string) []hunk {
	var found []hunk
	var open hunk
	next := func(start int) {
		if first, _ := open.changed(); first >= 0 {
			found = append(found, open)
		}
		open = hunk{file: open.file, start: start}
	}
	lines := strings.Split(strings.TrimRight(diff, "\n"), "\n")
	for i := 0; i < len(lines); i++ {
		switch line := lines[i]; {
		case strings.HasPrefix(line, "--- ") && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "+++ "):
			next(0)
			i++
			open.file, _, _ = strings.Cut(strings.TrimPrefix(lines[i][4:], "b/"), "\t")
		case strings.HasPrefix(line, "@@"):
			number := strings.TrimLeft(line, "@ -")
			start, _ := strconv.Atoi(number[:len(number)-len(strings.TrimLeftFunc(number, isDigit))])
			next(max(start, 1))
		case strings.HasPrefix(line, "diff "), strings.TrimSpace(line) == "...", line == "-- " && i >= len(lines)-2:
			next(0)
		case line == "" || strings.ContainsAny(line[:1], " +-"):
			open.lines = append(open.lines, line+" "[min(len(line), 1):])
		case line[0] != '\\':
			open.lines = append(open.lines, " "+line)
		}
	}
	next(0)
	return found
}

// changed is the first and last line that the hunk changes, or -1.
func (h hunk) changed() (first, last int) {
	first = slices.IndexFunc(h.lines, func(line string) bool { return line[0] != ' ' })
	for last = len(h.lines) - 1; last > first && h.lines[last][0] == ' '; {
		last--
	}
	return first, last
}

// minOld is the length from which replaced text is likely to occur only once.
const minOld = 24

// narrowed is the hunk with as little context as will find it, since a reviewer
// who writes a diff by hand often misquotes the lines around it.
func (h hunk) narrowed() Replacement {
	first, last := h.changed()
	if bare := replacement(h.lines[first : last+1]); len(bare.Old) >= minOld && bare.New != "" {
		return bare
	}
	for above := first - 1; above >= 0; above-- {
		if strings.TrimSpace(h.lines[above]) != "" {
			return replacement(h.lines[above : last+1])
		}
	}
	return replacement(h.lines[first:])
}

func replacement(lines []string) Replacement {
	var before, after []string
	for _, line := range lines {
		if line[0] != '+' {
			before = append(before, line[1:])
		}
		if line[0] != '-' {
			after = append(after, line[1:])
		}
	}
	return Replacement{Old: strings.Join(before, "\n"), New: strings.Join(after, "\n")}
}

// diffsIn is the replacements in the diff blocks among blocks, other than those
// that change source code.
func (p page) diffsIn(blocks []*markdown.Block) []Replacement {
	var found []Replacement
	for b := range markdown.Walk(blocks) {
		if b.Kind != markdown.Code {
			continue
		}
		code := p.doc.Content(b)
		if !strings.EqualFold(b.Info, "diff") && !strings.EqualFold(b.Info, "patch") && !isPatch(code) {
			continue
		}
		for _, h := range hunks(code) {
			change := h.narrowed()
			if strings.HasPrefix(change.Old, " ") && strings.HasPrefix(change.New, " ") && !strings.Contains(change.Old+change.New, "\n") {
				change = Replacement{Old: change.Old[1:], New: change.New[1:]} // written as "- old" and "+ new"
			}
			if strings.TrimSpace(change.Old) != "" && (h.file == "" || isProse(h.file)) {
				found = append(found, change)
			}
		}
	}
	return found
}
