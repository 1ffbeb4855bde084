// Package patch reads unified diffs, as tools write them and as people and models do by hand.
package patch

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
)

// Hunk is one run of a diff's lines, each with its leading " ", "-" or "+".
type Hunk struct {
	text.Span // of the diff
	File      string
	Line      int // in the old text; for a hunk with none of it, the line after which it adds
	Lines     []string
	left      int // how many more lines of the old text its header promises
}

// Is reports whether src is a unified diff, alone or as git shows or mails a commit.
func Is(src string) bool {
	src = strings.TrimLeft(src, "\n")
	for _, opening := range []string{"diff ", "--- ", "Index: ", "From ", "commit "} {
		if strings.HasPrefix(src, opening) {
			return strings.Contains(src, "\n+++ ") && strings.Contains(src, "\n@@")
		}
	}
	return strings.HasPrefix(src, "@@ -")
}

var hunkPattern = text.Pattern(`^@@+ -(\d{1,9})(?:,(\d{1,9}))?`)

// Hunks splits a diff. Line counts are not trusted to end a hunk, since models get
// them wrong. A diff that is written by hand needs no "@@" line.
func Hunks(diff string, byHand bool) []Hunk {
	var found []Hunk
	var open Hunk
	inHunk, at := byHand, 0
	next := func(opens bool) {
		if first, _ := open.Changed(); first >= 0 {
			found = append(found, open)
		}
		open, inHunk = Hunk{File: open.File, Span: text.At(at)}, opens
	}
	lines := strings.Split(strings.TrimRight(diff, "\n"), "\n")
	for i, line := range lines {
		switch {
		case strings.HasPrefix(line, "--- ") && i+1 < len(lines) && strings.HasPrefix(lines[i+1], "+++ "):
			next(false)
			open.File = cmp.Or(fileOf(lines[i+1]), fileOf(line))
		case strings.HasPrefix(line, "+++ ") && !inHunk:
			inHunk = byHand
		case strings.HasPrefix(line, "@@"):
			next(true)
			if m := hunkPattern().FindStringSubmatch(line); m != nil {
				open.Line, _ = strconv.Atoi(m[1])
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

func (h *Hunk) take(line string) {
	if line == "" || !strings.ContainsAny(line[:1], " +-") {
		line = " " + line
	}
	if line[0] != '+' {
		h.left--
	}
	h.Lines = append(h.Lines, line)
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

// Changed is the first and last line that the hunk changes, or -1.
func (h Hunk) Changed() (first, last int) {
	first = slices.IndexFunc(h.Lines, func(line string) bool { return line[0] != ' ' })
	for last = len(h.Lines) - 1; last > first && h.Lines[last][0] == ' '; {
		last--
	}
	return first, last
}

// Sides is the text of some of a hunk's lines before the change, and after it.
func Sides(lines []string) (before, after string) {
	var old, changed []string
	for _, line := range lines {
		if line[0] != '+' {
			old = append(old, line[1:])
		}
		if line[0] != '-' {
			changed = append(changed, line[1:])
		}
	}
	return strings.Join(old, "\n"), strings.Join(changed, "\n")
}
