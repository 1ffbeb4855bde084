package verdict

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// readBlocks reads the items, rows and paragraphs that stand directly in a section.
func (p page) readBlocks(s *section, sc scope) {
	onlyProse := len(s.children) == 0 && !slices.ContainsFunc(s.blocks, func(b *markdown.Block) bool {
		return b.Kind == markdown.List || b.Kind == markdown.Table || p.isTagged(b)
	})
	for i := 0; i < len(s.blocks) && p.err == nil; i++ {
		switch b := s.blocks[i]; b.Kind {
		case markdown.List:
			p.readList(b, sc.after(p.lead(s.blocks[max(i-1, 0)])))
		case markdown.Table:
			p.readTable(b, sc)
		case markdown.Code:
			p.readLoneDiff(b, sc)
		case markdown.Quote:
			if i+1 < len(s.blocks) && p.readReply(b, s.blocks[i+1], sc, i == 0 && s.isTop && s.parent != nil) {
				i++
			}
		case markdown.Paragraph:
			lead := p.lead(b)
			if p.answers(lead, sc, onlyProse) {
				continue
			}
			if !p.opensPoint(lead, sc, onlyProse, i) {
				p.readRemark(b, s, sc)
				continue
			}
			if sc.role == answers {
				sc = scope{standing: loose} // a tagged remark ends the answers
			}
			n := 1
			for i+n < len(s.blocks) && p.continues(s.blocks[i+n], lead, sc) {
				n++
			}
			p.readPoint(s.blocks[i:i+n], sc, false)
			i += n - 1
		}
	}
}

// answers reads a paragraph of answers, which may hold one on each line.
func (p page) answers(paragraph string, sc scope, onlyProse bool) (found bool) {
	expected := sc.role == answers && (onlyProse && strings.Contains(paragraph, "?") || strings.Contains(paragraph, "~~"))
	if strings.Count(paragraph, "~~") <= 2 {
		return sc.role != earlier && p.answer(paragraph, expected)
	}
	for line := range strings.Lines(paragraph) {
		found = sc.role != earlier && p.answer(strings.TrimSpace(line), expected) || found
	}
	return found
}

// opensPoint reports whether a paragraph starts a finding.
func (p page) opensPoint(lead string, sc scope, onlyProse bool, index int) bool {
	if isAboutReview(lead) {
		return false
	}
	if opensFinding(lead, readMarks(lead)) || opensWithField(lead) == oldField {
		return true
	}
	if title, body := cutTitle(lead); title != "" && body != "" {
		return sc.role.holdsPoints() && opensWithField(lead) != detailField
	}
	return sc.role.holdsPoints() && onlyProse && !sc.cleared && (index == 0 || statusOfProse(lead) == "" && !isSignOff(lead))
}

// continues reports whether a block belongs to the finding that a paragraph opened.
func (p page) continues(b *markdown.Block, opening string, sc scope) bool {
	if b.Kind != markdown.Paragraph {
		return b.Kind != markdown.Rule && b.Kind != markdown.Table && !p.isTagged(b)
	}
	lead := p.lead(b)
	if isAboutReview(lead) || p.isTagged(b) || isSignOff(lead) || isAnnouncement(lead) && b.Start >= p.closing {
		return false
	}
	if statusOfProse(lead) != "" && b.Start >= p.closing {
		return false
	}
	if f := opensWithField(lead); f != unlabelled {
		return f != opensWithField(opening)
	}
	title, _ := cutTitle(lead)
	openingTitle, _ := cutTitle(opening)
	return title == "" && !passMarks.opens(words(text.Clip(lead, 40))) && (openingTitle != "" || !sc.role.holdsPoints() || readMarks(opening).isFinding())
}

// isAboutReview reports whether a paragraph gives the decision or the like.
func isAboutReview(lead string) bool {
	label, value, _ := cutLabel(lead)
	about := subjectOf(label)
	return about == verdictWord || about == reviewerWord || about != noSubject && isRuling(value) || isRuling(lead) && !strings.Contains(firstLine(lead), ":")
}

func isSignOff(lead string) bool { return signOffs.opens(words(text.Clip(lead, 40))) }

func (p page) readList(list *markdown.Block, sc scope) {
	if isFiller(p.lead(list.Children[0])) && sc.role.holdsPoints() {
		sc.cleared = true
	}
	for _, item := range list.Children {
		lead, boxed, _ := cutBox(p.lead(item))
		if p.err != nil || len(item.Children) == 0 {
			continue
		}
		if len(item.Children) == 2 && item.Children[1].Kind == markdown.List && len(lead) < 60 {
			if t := readTitle(lead); t.role != neutral && t.unknown == 0 && !readMarks(lead).named {
				p.readList(item.Children[1], sc.enter(t))
				continue
			}
		}
		if sc.role != earlier && p.answer(p.source(item.Children), sc.role == answers) {
			continue
		}
		if !boxed || sc.role.holdsPoints() || p.isTagged(item) {
			p.readPoint(item.Children, sc, item.Ordered)
		}
	}
}

// readPoint reads blocks that together make one finding.
func (p page) readPoint(blocks []*markdown.Block, sc scope, numbered bool) {
	c := newCandidate(p.source(blocks), sc)
	if isAboutReview(c.lead) && (!sc.role.holdsPoints() || len(c.markdown) < 30) {
		return
	}
	c.listed = numbered
	if len(blocks) > 1 || len(blocks[0].Lines) > 1 || opensWithField(c.lead) == oldField {
		c.fill(p.fieldsIn(blocks, true))
		c.Replacements = append(c.Replacements, p.diffsIn(blocks)...)
	}
	if opensFinding(c.lead, c.marks) || c.Severity != "" || len(c.Replacements) > 0 {
		c.promote()
	}
	p.add(c)
}

// readReply reads a remark under a quotation of the draft, as in an email.
func (p page) readReply(quote, reply *markdown.Block, sc scope, banner bool) bool {
	if banner || reply.Kind != markdown.Paragraph || isAboutReview(p.lead(reply)) {
		return false
	}
	c := newCandidate(p.lead(reply), sc)
	c.Quote = p.verbatim(quote)
	if c.listed = true; c.marks.isFinding() {
		c.promote()
	}
	p.add(c)
	return true
}

// readLoneDiff reads a diff that belongs to no finding.
func (p page) readLoneDiff(code *markdown.Block, sc scope) {
	if replacements := p.diffsIn([]*markdown.Block{code}); len(replacements) > 0 {
		c := candidate{scope: sc}
		c.Title, c.Body, c.Replacements = "Proposed change", code.Of(p.doc.Text), replacements
		c.promote()
		p.add(c)
	}
}

// readTable reads each row as a finding or an answer, if the columns say so.
func (p page) readTable(table *markdown.Block, sc scope) {
	var columns []labelled
	var has [answerField + 1]bool
	for _, cell := range p.doc.Cells(table.Lines[0]) {
		name := strings.Trim(cell.Of(p.doc.Text), "* ")
		f := fieldOf(name)
		if f == unlabelled {
			f = fields.find(words(strings.Replace(name, "#", "id", 1)))
		}
		columns, has[f] = append(columns, labelled{field: f, label: name}), true
	}
	describes := has[problemField] || has[titleField] || has[remedyField] || has[oldField] || has[questionField]
	rated := has[severityField] && describes
	answering := has[questionField] && (has[answerField] || sc.role == answers)
	expected := describes && (sc.role.holdsPoints() || sc.role == earlier || sc.role == recap)
	if !answering && !rated && !expected {
		return
	}
	for _, line := range table.Lines[2:] {
		var row []labelled
		for i, cell := range p.doc.Cells(line) {
			if value := strings.ReplaceAll(cell.Of(p.doc.Text), `\|`, "|"); i < len(columns) && strings.Trim(value, "-—– ") != "" {
				row = append(row, labelled{field: columns[i].field, label: columns[i].label, value: value})
			}
		}
		if answering {
			p.answerOf(row)
			continue
		}
		c := candidateOf(row, sc)
		if c.promote(); c.standing == firm {
			c.standing = echo // a table often indexes the findings that follow it
		}
		p.add(c)
	}
}
