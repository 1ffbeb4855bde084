package verdict

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/segment"
)

// hunk is one run of a diff's lines, each with its leading " ", "-" or "+".
type hunk struct {
	text.Span // of the diff
	file      string
	start     int // the line in the old text; for a hunk with none of it, the line after which it adds
	left      int // how many more lines of the old text its header promises
	lines     []string
}

// isPatch reports whether src is a unified diff, alone or as git shows or mails a commit.
func isPatch(src string) bool {
	src = strings.TrimLeft(src, "\n")
	for _, opening := range []string{"diff ", "--- ", "Index: ", "From ", "commit "} {
		if strings.HasPrefix(src, opening) {
			return strings.Contains(src, "\n+++ ") && strings.Contains(src, "\n@@")
		}
	}
	return strings.HasPrefix(src, "@@ -")
}

// readPatch makes a finding of each hunk. Its context is exact, so all is kept.
func (r *reader) readPatch(src *segment.Source) {
	r.obstacle = "it is a diff, which proposes changes but states no decision"
	end := 0
	for _, h := range hunks(src.Text, false) {
		r.addRemark(src.Origin(end), Remark{Text: src.Text[end:h.Start]})
		first, last := h.changed()
		change := replacement(h.lines)
		p := Point{File: h.file, Line: max(1, h.start+first)}
		p.Kind, p.Severity, p.Title = finding.Issue, finding.Minor, "Proposed change"
		p.Body = "````diff\n" + strings.Join(h.lines[first:last+1], "\n") + "\n````"
		p.EndLine = p.Line + strings.Count(replacement(h.lines[first:last+1]).Old, "\n")
		if change.File = h.file; change.Old == "" {
			p.Addition, p.Pinned = change.New, true // with no context, only its line says where it goes
		} else {
			p.Replacements = []Replacement{change}
		}
		r.addPoint(src.Origin(h.Start), candidate{Point: p, declared: true})
		end = h.End
	}
	r.addRemark(src.Origin(end), Remark{Text: src.Text[end:]})
}

var hunkPattern = text.Pattern(`^@@+ -(\d{1,9})(?:,(\d{1,9}))?`)

// hunks splits a diff. Line counts are not trusted to end a hunk, since models get
// them wrong. A diff that is written by hand needs no "@@" line.
func hunks(diff string, byHand bool) []hunk {
	var found []hunk
	var open hunk
	inHunk, at := byHand, 0
	next := func(opens bool) {
		if first, _ := open.changed(); first >= 0 {
			found = append(found, open)
		}
		open, inHunk = hunk{file: open.file, Span: text.At(at)}, opens
	}
	lines := strings.Split(strings.TrimRight(diff, "\n"), "\n")
	for i, line := range lines {
		switch {
		case strings.HasPrefix(line, "--- ") && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "+++ "):
			next(false)
			open.file = cmp.Or(fileOf(lines[i+1]), fileOf(line))
		case strings.HasPrefix(line, "+++ ") && !inHunk:
			inHunk = byHand
		case strings.HasPrefix(line, "@@"):
			next(true)
			if m := hunkPattern().FindStringSubmatch(line); m != nil {
				open.start, _ = strconv.Atoi(m[1])
				open.left, _ = strconv.Atoi(cmp.Or(m[2], "1"))
			}
		case strings.HasPrefix(line, "diff "), strings.HasPrefix(line, "commit "), strings.HasPrefix(line, "Index: "), line == "-- " && open.left <= 0 && !byHand:
			next(false)
		case strings.TrimSpace(line) == "...":
			next(inHunk)
		case inHunk && !strings.HasPrefix(line, `\`) && (line != "" || open.left > 0 || byHand):
			open.take(line)
			open.End = at + len(line)
		}
		at += len(line) + 1
	}
	next(false)
	return found
}

func (h *hunk) take(line string) {
	if line == "" || !strings.ContainsAny(line[:1], " +-") {
		line = " " + line
	}
	if line[0] != '+' {
		h.left--
	}
	h.lines = append(h.lines, line)
}

// fileOf is the file that a "---" or "+++" line names, or "" for none.
func fileOf(line string) string {
	name, _, _ := strings.Cut(line[4:], "\t")
	if unquoted, err := strconv.Unquote(name); err == nil {
		name = unquoted
	}
	if name == "/dev/null" {
		return ""
	}
	if strings.HasPrefix(name, "a/") || strings.HasPrefix(name, "b/") {
		return name[2:]
	}
	return name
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

// replacementsInDiff is the changes in a diff within a finding, other than those to source code.
func replacementsInDiff(diff string) (found []Replacement) {
	for _, h := range hunks(diff, true) {
		change := h.narrowed()
		if strings.HasPrefix(change.Old, " ") && strings.HasPrefix(change.New, " ") && !strings.Contains(change.Old+change.New, "\n") {
			change = Replacement{Old: change.Old[1:], New: change.New[1:]} // written as "- old" and "+ new"
		}
		change.File = h.file
		if strings.TrimSpace(change.Old) != "" && (h.file == "" || isProse(h.file)) {
			found = append(found, change)
		}
	}
	return found
}
