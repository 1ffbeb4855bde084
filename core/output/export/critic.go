package export

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// CriticMarkup has no escapes. Text that looks like a mark is therefore cut in
// two: between marks by an empty comment, and within one by starting another.
const emptyComment = "{>><<}"

// critic gives a single file as it is, and each of several after a line that names it.
func (r Review) critic() string {
	parts, general := r.parts(func(f File) revision { return revise(f.Sheet) })
	if len(parts) == 1 {
		return parts[0].critic()
	}
	var out strings.Builder
	for _, p := range parts {
		if out.Len() > 0 {
			out.WriteString("\n")
		}
		out.WriteString(criticComment("File: "+text.VisibleLine(p.name())) + "\n" + p.critic())
	}
	return out.String() + "\n" + part{findings: general}.critic()
}

func criticComment(s string) string { return "{>>" + strings.Join(cutAtMarks(s, true), " ") + "<<}" }

// critic adds nothing outside its marks, not even a line end, so accepting or
// rejecting all of them gives the exact text.
func (p part) critic() string {
	revised, comments := p.revised, p.comments()
	var out strings.Builder
	at := 0
	keep := func(end int) {
		out.WriteString(strings.Join(cutAtMarks(revised.text[at:end], false), emptyComment))
		at = end
	}
	keepWithComments := func(end, before int) {
		for ; len(comments) > 0 && comments[0].at < before; comments = comments[1:] {
			keep(max(at, comments[0].at))
			out.WriteString(criticComment(comments[0].text))
		}
		keep(end)
	}
	for i, c := range revised.changes {
		room := text.Span{Start: at, End: len(revised.text)}
		if i+1 < len(revised.changes) {
			room.End = revised.changes[i+1].Start
		}
		c = offFences(revised.text, c, room)
		keepWithComments(c.Start, c.Start+1)
		out.WriteString(criticChange(c.removed, c.Of(revised.text)))
		at = c.End
	}
	keepWithComments(len(revised.text), len(revised.text)+1)
	return out.String()
}

func criticChange(removed, added string) string {
	// Next to Markdown's own tildes, a substitution's would be misread.
	if removed != "" && added != "" && !strings.ContainsAny(removed+added, "~{}") {
		return "{~~" + removed + "~>" + added + "~~}"
	}
	return enclose("{--", removed, "--}") + enclose("{++", added, "++}")
}

func enclose(open, s, end string) string {
	if s == "" {
		return ""
	}
	return open + strings.Join(cutAtMarks(s, true), end+open) + end
}

// cutAtMarks cuts s inside everything that would open a mark and, if s is
// within a mark, inside everything that would close one.
func cutAtMarks(s string, within bool) []string {
	var pieces []string
	from := 0
	for i := range len(s) {
		switch {
		case s[i] == '{' && isPair(s[i+1:], "+-~=>"):
			pieces, from = append(pieces, s[from:i+1]), i+1
		case s[i] == '}' && within && i >= 2 && isPair(s[i-2:], "+-~=<"):
			pieces, from = append(pieces, s[from:i]), i
		}
	}
	return append(pieces, s[from:])
}

func isPair(s, signs string) bool {
	return len(s) >= 2 && s[0] == s[1] && strings.IndexByte(signs, s[0]) >= 0
}

type comment struct {
	at   int
	text string
}

// comments gives what the changes do not say themselves, each on one line so
// that it can stand in a table or a heading. Those on the whole draft come last.
func (p part) comments() []comment {
	revised := p.revised
	changedAt := revised.changeEnds()
	var comments []comment
	for _, f := range p.findings {
		at, changes := changedAt[f.ID]
		if pin, pinned := revised.pins[f.ID]; pinned && !changes {
			at = pin.End
		} else if !changes {
			at = len(revised.text)
		}
		said := slices.Clone(f.Notes)
		if evident := changes && (f.Fix.Proposal != "" || f.Source == finding.FromDraft); !evident && !f.isDraftsOwn() && f.says() != "" {
			said = slices.Insert(said, 0, f.says())
		}
		if f.State != track.Rejected && len(said) > 0 {
			label := f.kind()
			if f.isSettled() {
				label += " (" + f.outcome() + ")"
			}
			comments = append(comments, comment{commentPlace(revised.text, at), text.VisibleLine(label + ": " + strings.Join(said, " Note: "))})
		}
	}
	slices.SortStableFunc(comments, func(a, b comment) int { return cmp.Compare(a.at, b.at) })
	return comments
}

// changeEnds gives where the last change of each finding ends, short of any line end.
func (r revision) changeEnds() map[string]int {
	ends := map[string]int{}
	for _, c := range r.changes {
		ends[c.finding] = c.Start + len(strings.TrimRight(c.Of(r.text), " \t\r\n"))
	}
	return ends
}
