package verdict

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// scope is what the headings above a block say about it.
type scope struct {
	role      role
	rank      finding.Severity // as the headings give it
	standing  standing
	cleared   bool // the reviewer has said that there are no issues here
	announced bool // a sentence has said that these are the reviewer's remarks
	ifBlocked bool // these changes are required only of a draft that is not approved
}

// enter is the scope under a title.
func (sc scope) enter(t title) scope {
	switch {
	case t.role == neutral:
		return sc
	case sc.role == earlier && t.role != answers:
		sc.rank = t.severity
		return sc
	case !t.role.holdsPoints():
		return scope{role: t.role, standing: lastResort}
	}
	inner := scope{role: t.role, rank: t.severity}
	switch {
	case sc.role.holdsPoints():
		inner.rank, inner.standing = cmp.Or(t.severity, sc.rank), sc.standing
		inner.cleared, inner.ifBlocked = sc.cleared && t.severity == "", sc.ifBlocked
	case sc.role == checks || sc.role == recap:
		inner.standing = lastResort
	case t.role == actions || sc.role == summary || sc.role == decision:
		inner.standing = echo
	}
	return inner
}

func (p page) readSection(s *section, sc scope) {
	switch {
	case s.isTop:
		sc = scope{standing: loose}
	case p.isGroup(s, sc):
		sc = sc.enter(s.title)
	case p.readAsOne(s, sc):
		return
	case s.marks.severity != "" && (sc.role == neutral || sc.role.holdsPoints()):
		sc = sc.enter(title{role: issues, severity: s.marks.severity})
	}
	if s.role == checks {
		p.noteRemedy(s)
	}
	sc.cleared = sc.cleared || len(s.blocks) > 0 && isFiller(p.lead(s.blocks[0]))
	sc.ifBlocked = sc.role == actions && (sc.cleared || strings.Contains(strings.ToLower(s.name), "(if "))
	p.readBlocks(s, sc)
	for _, child := range s.children {
		if p.err == nil {
			p.readSection(child, sc)
		}
	}
}

// isGroup reports whether a title names a kind of content. One that only uses
// such a word, like "3. Missing test coverage", names a finding.
func (p page) isGroup(s *section, sc scope) bool {
	switch {
	case s.role == neutral || s.marks.named && s.round == 0:
		return false
	case s.unknown == 0:
		return true
	case s.marks.isFinding() && strings.ContainsAny(s.name, ":]—–") && !p.listsFindings(s):
		return false
	case sc.role.holdsPoints() || sc.role == praise || sc.role == answers || sc.role == earlier:
		return s.unknown == 1 && s.marks.id == "" && s.role >= advice && p.listsFindings(s)
	}
	return !p.describesOne(s) && (s.marks.id == "" || s.unknown <= 2)
}

// describesOne reports whether a section has the fields of a single finding.
func (p page) describesOne(s *section) bool {
	var count [answerField + 1]int
	for _, f := range p.fieldsIn(s.blocks, false) {
		count[f.field]++
	}
	return max(count[severityField], count[problemField], count[oldField]) == 1 && !p.isTagged(s.blocks[0])
}

// listsFindings reports whether a section only gathers things that stand alone.
func (p page) listsFindings(s *section) bool {
	if slices.ContainsFunc(s.children, func(c *section) bool {
		return c.marks.named || c.level < groupLine && fieldOf(c.name) == unlabelled || len(s.blocks) == 0 && c.marks.id != ""
	}) {
		return true
	}
	if len(s.blocks) == 0 {
		return len(s.children) == 0 && s.marks.id == "" && !s.marks.isFinding() || len(s.children) > 0 && fieldOf(s.children[0].name) == unlabelled
	}
	first := s.blocks[0]
	if first.Kind == markdown.Paragraph && strings.HasSuffix(p.lead(first), ":") && len(s.blocks) > 1 && s.marks.id == "" {
		first = s.blocks[1]
	}
	lead := p.lead(first)
	if first.Kind == markdown.List {
		lead, _, _ = cutBox(p.lead(first.Children[0]))
	}
	switch _, _, bold := cutBold(lead); {
	case opensWithField(lead) != unlabelled && !isShouted(lead):
		return false
	case isFiller(lead), opensFinding(lead, readMarks(lead)):
		return true
	case s.marks.id != "":
		return false
	case s.marks.isFinding() && s.role == neutral: // such as "🟠 Would bother me"
		return bold && first.Kind == markdown.List && len(first.Children) > 1
	default:
		return first.Kind == markdown.Table || first.Kind == markdown.List && (bold || s.unknown <= 3)
	}
}

// readAsOne reads a section as a single finding or answer, if it is one.
func (p page) readAsOne(s *section, sc scope) bool {
	body := s.body.Trim(p.doc.Text).Of(p.doc.Text)
	if sc.role == answers {
		return body != "" && !p.listsFindings(s) && p.answer(s.name+"\n"+body, true)
	}
	claimed := s.marks.isFinding() || sc.role.holdsPoints() && s.marks.id != ""
	switch {
	case !claimed && slices.ContainsFunc(s.children, (*section).namesAKind),
		!s.marks.named && p.listsFindings(s),
		body == "" && !sc.role.holdsPoints() && !claimed:
		return false
	}
	c := candidate{scope: sc, marks: s.marks}
	c.Title, c.Body = strings.ReplaceAll(s.name, "**", ""), body
	c.lead, c.markdown = s.name, titled(c.Title, body)
	blocks := s.allBlocks()
	c.fill(p.fieldsIn(blocks, true))
	c.Replacements = append(c.Replacements, p.diffsIn(blocks)...)
	verdict := statusOf(c.state)
	switch {
	case sc.role.holdsPoints() || sc.role == earlier || sc.role == praise:
	case s.marks.isFinding() || s.marks.id != "" && s.parent.numbersFindings || p.describesOne(s) || verdict != "" && verdict != finding.Approved:
		c.promote()
	case sc.role != neutral || len(s.children) > 0 && s.marks.id == "" || slices.ContainsFunc(s.blocks, p.isTagged):
		return false
	}
	if verdict == finding.Discuss || verdict == finding.Unknown {
		c.Kind = finding.Question
	}
	p.add(c)
	return true
}

// isTagged reports whether a block is, or lists, a finding with a mark of its own.
func (p page) isTagged(b *markdown.Block) bool {
	if b.Kind == markdown.List {
		return slices.ContainsFunc(b.Children, p.isTagged)
	}
	return isTag(p.lead(b))
}

// isTag reports whether a line opens a finding of its own. "Suggestion:" is more
// often a field of the one above, but "SUGGESTION:" and "suggestion:" are tags.
func isTag(line string) bool {
	if !opensFinding(line, readMarks(line)) {
		return false
	}
	f := opensWithField(line)
	return f == unlabelled || f == questionField || f != severityField && (isShouted(line) || unicode.IsLower(rune(line[0])))
}

// opensFinding reports whether a line starts with the marks of a finding.
func opensFinding(line string, m marks) bool {
	place, _, bold := cutBold(line)
	if strings.HasPrefix(line, "`") {
		place, _, _ = strings.Cut(text.Clip(line, maxLabel), " ")
	}
	if first, _ := lineRange(place); first > 0 && !strings.Contains(place, " ") {
		return true
	}
	if !m.isFinding() && (m.id == "" || !bold) {
		return false
	}
	lead := words(text.Clip(firstClause(line), 40))
	_, rest := marks{}.with(lead)
	return bold || m.named || len(rest) < len(lead)
}
