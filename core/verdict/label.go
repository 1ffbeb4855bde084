package verdict

import (
	"cmp"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
)

// title is what a heading, or a JSON key, says of the things under it.
type title struct {
	role     role
	severity finding.Severity
	unknown  int // words that the vocabulary lacks, outside parentheses
}

func readTitle(s string) title {
	main, aside := cutAside(text.Clip(s, maxLabel))
	var t title
	var colour finding.Severity // which each reviewer uses in their own way, so words outrank it
	for w := words(main); len(w) > 0; {
		role, n := roles.prefix(w)
		severity, m := severities.prefix(w)
		if t.role = max(t.role, role); isEmoji(w[0]) {
			colour = cmp.Or(colour, severity)
		} else {
			t.severity = cmp.Or(t.severity, severity)
		}
		if n+m == 0 && !isNumber(w[0]) && len(skipGlue(w[:1])) > 0 {
			t.unknown++
		}
		w = w[max(n, m, 1):]
	}
	if t.role != neutral || t.unknown == 0 {
		t.severity = cmp.Or(t.severity, severities.find(words(aside)))
	}
	t.severity = cmp.Or(t.severity, colour)
	switch {
	case t.role == neutral && t.severity != "" && t.unknown <= 1:
		t.role = issues
	case t.role == neutral && t.unknown == 0 && subjectOf(s) == statusWord:
		t.role = decision
	case t.role == decision && t.unknown > 0 && subjects.find(words(main)) != verdictWord:
		t.role = neutral // such as "Security assessment"
	}
	return t
}

// roundOf is the number in a title such as "Round 2", or 0.
func roundOf(s string) int {
	if s = text.Clip(s, maxLabel); !strings.ContainsFunc(s, isDigit) {
		return 0
	}
	w := words(s)
	for at := range roundWords.all(w[:len(w)-1]) {
		if n, _ := strconv.Atoi(w[at+1]); 0 < n && n < 100 && (w[at] != "review" || len(w) == at+2 && !strings.Contains(s, ":")) {
			return n
		}
	}
	return 0
}

// marks is what the first words of a finding say about it, as in
// "Finding 2 - MAJOR - ...", "[P1] ..." or "C1. ...".
type marks struct {
	id       string // such as "c1", or "1" for a bare number
	named    bool   // by more than a bare number
	kind     finding.Kind
	severity finding.Severity
	byColour bool // which a word outranks, as in "🟡 Minor"
}

func (m marks) isFinding() bool { return m.named || m.kind != "" || m.severity != "" }

// readMarks reads the parts of a line, between brackets and dashes, that hold
// nothing but marks. "High latency" therefore has no severity.
func readMarks(line string) (m marks) {
	line = text.Clip(firstLine(line), maxLabel)
	for _, divider := range []string{" - ", ". ", "**"} {
		line = strings.ReplaceAll(line, divider, "|")
	}
	leading := true
	for part := range strings.FieldsFuncSeq(line, dividesMarks) {
		if !leading && len(part) > 24 {
			continue
		}
		w := words(text.Clip(part, 64))
		if len(w) == 0 {
			continue
		}
		if leading && len(w) == 2 && isNumber(w[1]) && len(w[0]) <= 5 && strings.Contains(part, "-"+w[1]) && !draftIDs.opens(w) {
			m.id, m.named = w[0]+w[1], true // such as SEC-001
			continue
		}
		found, rest := m.with(w)
		switch {
		case leading && (len(rest) == 0 || len(rest) < len(w) && (isEmoji(w[0]) || isShouted(part) || found.named && found.kind != "")):
			m = found
		case len(rest) == 0 && !strings.Contains(line, part+","):
			m.severity = found.severity
		}
		leading = leading && len(rest) == 0
	}
	return m
}

func dividesMarks(r rune) bool {
	switch r {
	case '|', '[', ']', '(', ')', ':', '：', '—', '–', '§', ',', '·', '【', '】':
		return true
	}
	return false
}

// with adds the marks that open w, and returns the words after them.
func (m marks) with(w []string) (marks, []string) {
	for len(w) > 0 {
		severity, n := severities.prefix(w)
		kind, k := tags.prefix(w)
		switch letters := strings.TrimRightFunc(w[0], isDigit); {
		case n+k > 0:
			if m.kind = cmp.Or(m.kind, kind); severity != "" && (m.severity == "" || m.byColour) {
				m.severity, m.byColour = severity, isEmoji(w[0])
			}
		case letters == "":
			m.id, m.named = cmp.Or(m.id, w[0]), m.named || m.kind != ""
		case len(letters) <= 2 && letters != w[0] && len(w[0]) <= len(letters)+2 && !draftIDs.opens([]string{letters}):
			if m.id, m.named = w[0], true; letters == "q" {
				m.kind = finding.Question
			}
		case !isEmoji(w[0]) && (m.severity == "" || !glue.opens(w)) && w[0] != "severity":
			return m, w
		}
		w = w[max(n, k, 1):]
	}
	return m, nil
}

// isShouted reports whether s opens with a word in capitals, or an id.
func isShouted(s string) bool {
	word, _, _ := strings.Cut(strings.TrimLeft(s, " *_`"), " ")
	return len(word) > 1 && word == strings.ToUpper(word) && word != strings.ToLower(word)
}

// severityOfID reads the letter of an id such as C1. M may be major or minor.
func severityOfID(id string) finding.Severity {
	switch strings.TrimRightFunc(id, isDigit) {
	case "b", "c":
		return finding.Blocking
	case "h":
		return finding.High
	case "l":
		return finding.Minor
	}
	return ""
}

// fieldOf is the field that a label names, as in "Current (step 4)".
func fieldOf(label string) field {
	main, _ := cutAside(label)
	if len(main) > 40 {
		return unlabelled
	}
	return fields.whole(words(main))
}

// opensWithField is the field that the first line of s is labelled as.
func opensWithField(s string) field {
	label, _, _ := cutLabel(s)
	return fieldOf(label)
}
