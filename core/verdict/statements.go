package verdict

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// readDecision gathers the statements of a page, and who made them.
func (p page) readDecision(root *section) {
	before := len(p.statements)
	p.statementsIn(root, true)
	parts := 0
	for _, s := range p.statements[before:] {
		if s.weight == onAPart {
			parts++
		}
	}
	// A closing verdict is the last section's own only if other sections have theirs.
	for i := before; i < len(p.statements) && parts == 1; i++ {
		if s := &p.statements[i]; s.weight == onAPart && s.final {
			s.weight = outright
		}
	}
}

// statementsIn reads a section; whole says that its parent is about the whole draft.
func (p page) statementsIn(s *section, whole bool) {
	if s.role == earlier && s.unknown <= 2 && !s.marks.isFinding() {
		for _, child := range s.children {
			if child.isTop {
				p.statementsIn(child, true)
			}
		}
		return
	}
	closes := s.role == decision && (s.level >= groupLine || strings.Contains(strings.ToLower(s.name), "overall")) && s.body.End > p.closing
	whole = s.isTop || closes || whole && (s.role == decision || s.role == summary || s.role == neutral && isRuling(s.name))
	p.headingStatement(s, whole || s.parent != nil && s.parent.isTop)
	for i, b := range s.blocks {
		p.blockStatements(s, i, b, whole)
		p.readRetraction(b, whole || b.Start >= p.closing)
	}
	for _, child := range s.children {
		p.statementsIn(child, whole || child.role == decision && child.level == s.level+1 && s.role.holdsPoints() && s.marks.id == "")
	}
}

// headingStatement reads "# Verdict: BLOCK", "# Review - approved" or "## APPROVED".
func (p page) headingStatement(s *section, whole bool) {
	said := statement{text: s.name, weight: onAPart}
	if whole {
		said.weight = outright
	}
	name := s.name
	for _, dash := range dashes {
		name = strings.Replace(name, dash, ": ", 1)
	}
	label, value, _ := cutLabel(name)
	tail := name[strings.LastIndexByte(name, ':')+1:]
	switch about := subjectOf(label); {
	case value != "" && verdictWord <= about && about <= readyWord:
		said.status = statusOfField(about, value)
	case s.isTop && tail != name && isRuling(tail) && (isShouted(trimEmoji(tail)) || len(words(tail)) <= 2 && rulings.find(words(tail)) != passes):
		said.status = statusOf(tail)
	case whole && tail == name && isRuling(name) && s.role == neutral && (len(s.blocks) == 0 || s.blocks[0].Kind != markdown.List || isShouted(trimEmoji(name))):
		said.status = statusOf(name)
	}
	p.state(said)
}

// spot is where in a review a line stands.
type spot struct {
	whole    bool // in a section about the whole draft
	decisive bool // in a section whose title promises the decision
	opens    bool // as the first line of its section
	closes   bool // in the review's last block
	check    bool // under a title that may be that of one check, such as "Unit tests"
}

func (p page) blockStatements(s *section, i int, b *markdown.Block, whole bool) {
	at := spot{whole: whole, decisive: s.role == decision, opens: i == 0, closes: b.Start >= p.closing && b.Kind == markdown.Paragraph}
	at.check = s.isTop && s.parent != nil && !reviewNames.find(words(s.name))
	before := len(p.statements)
	if s.role == checks && rulings.find(words(text.Clip(p.lead(b), 40))) == passes {
		at.closes = false // a check has passed, and the review may be cut short
	}
	if i > 0 && introducesQuote(p.lead(s.blocks[i-1]), b) {
		return
	}
	switch b.Kind {
	case markdown.FrontMatter, markdown.Paragraph:
		p.lineStatements(b, at)
		p.note(reviewerWord, selfIntroduction(p.lead(b)))
		if b.Kind == markdown.Paragraph && len(p.statements) == before && (whole || at.closes && i > 0) {
			p.state(statement{status: statusOfProse(p.lead(b)), weight: inProse, text: p.lead(b), decisive: at.decisive})
		}
	case markdown.Table:
		whole = whole && roles.find(words(b.Lines[0].Of(p.doc.Text))) != checks
		for _, row := range b.Lines {
			if cells := p.doc.Cells(row); whole && len(cells) == 2 {
				p.fieldStatement(cells[0].Of(p.doc.Text), cells[1].Of(p.doc.Text), spot{whole: true, check: at.check})
			}
		}
	case markdown.List:
		for _, item := range b.Children {
			if p.lead(item) != "" {
				p.lineStatements(item.Children[0], spot{whole: whole, check: at.check, decisive: at.decisive, opens: at.opens && at.decisive && len(b.Children) == 1})
			}
			if (s.role == recap || at.decisive) && holdsUpWork(words(p.lead(item))) {
				p.state(statement{status: finding.Revise, weight: inProse, text: p.lead(item)})
			}
		}
	case markdown.Quote:
		if !whole {
			return
		}
		for _, inner := range b.Children {
			if inner.Kind == markdown.Paragraph && !hedges.find(words(text.Clip(p.lead(inner), maxLabel))) {
				p.lineStatements(inner, at)
			}
		}
		// Anywhere but under a heading, a quoted approval is likely the draft's own status line.
		banner := at.decisive || i == 0 && s.parent != nil
		quoted := slices.DeleteFunc(p.statements[before:], func(s statement) bool { return s.status == finding.Approved && !banner })
		for j := range quoted {
			quoted[j].weight = min(quoted[j].weight, inBanner)
		}
		p.statements = p.statements[:before+len(quoted)]
	}
}

// introducesQuote reports whether a paragraph presents the next block as
// someone else's words, or as an example.
func introducesQuote(paragraph string, next *markdown.Block) bool {
	if next.Kind == markdown.Quote {
		return leadsOn(paragraph) || quotations.find(words(paragraph))
	}
	return leadsOn(paragraph) && quotations.find(words(paragraph))
}

// closingOffset is where the last block starts, not counting a signature or the like.
func (p page) closingOffset() int {
	for _, b := range slices.Backward(p.doc.Blocks) {
		lead := p.lead(b)
		signature := lead != "" && (isSignOff(lead) || len(words(text.Clip(lead, 40))) <= 2 || isFootnote(lead)) && !isAboutReview(lead)
		if b.Kind != markdown.Rule && b.Kind != markdown.HTML && !signature {
			return b.Start
		}
	}
	return 0
}

// isFootnote reports whether a paragraph is all in italics.
func isFootnote(s string) bool {
	inner := strings.Trim(s, "*_")
	return len(s)-len(inner) == 2 && s[1:len(s)-1] == inner
}

func (p page) lineStatements(b *markdown.Block, at spot) {
	for i, span := range b.Lines {
		line, boxed, ticked := cutBox(strings.TrimSpace(span.Of(p.doc.Text)))
		said := statement{text: line, weight: onAPart, ticked: ticked, final: at.closes}
		if at.whole {
			said.weight = outright
		}
		rest := line // with the lines below, which may set a condition
		if b.Kind == markdown.Paragraph && !boxed {
			rest = text.Clip(p.doc.Text[span.Start:b.End], 2000)
		}
		label, value, labelled := cutLabel(withColon(line))
		switch {
		case boxed && (at.decisive || at.whole || at.closes) && isRuling(line):
			if said.status = statusOf(line); !ticked {
				said.weight = unticked
			} else if at.closes {
				said.weight = outright
			}
		case boxed:
		case labelled && strings.HasSuffix(label, `"`) && statusOfField(subjectOf(label), value) == finding.Approved:
			// This is JSON that was not read as such, so its findings were not either.
		case labelled && p.fieldStatement(label, value+rest[min(len(rest), len(line)):], at):
		case at.decisive && at.opens && i == 0:
			said.status = statusOfField(verdictWord, rest)
		case (at.decisive || at.closes || at.whole && at.opens) && b.Parent == nil && (i == 0 || isShouted(line)) && isRuling(line):
			if !at.decisive && rulings.find(words(line)) == passes && !isShouted(trimEmoji(line)) {
				continue // "Sound." is a remark
			}
			said.status = statusOf(rest)
		case at.whole:
			if _, last, ok := strings.Cut(line, ". **"); ok {
				label, value, _ = cutLabel("**" + last)
				p.fieldStatement(label, value, at)
			}
		}
		p.state(said)
	}
}

var dashes = [...]string{" — ", " – ", " - ", " → ", " = "}

// withColon rewrites "Verdict - X" and "My verdict is X" as "Verdict: X".
func withColon(line string) string {
	before, _, ok := strings.Cut(strings.ToLower(text.Clip(line, 32)), "verdict ")
	end := min(len(line), len(before)+len("verdict"))
	for _, link := range append(dashes[:], " is ") {
		if value, linked := strings.CutPrefix(line[end:], link); ok && linked {
			return line[:end] + ": " + value
		}
	}
	return line
}

// fieldStatement reads a labelled value, and reports whether it was about the review.
func (p page) fieldStatement(label, value string, at spot) bool {
	about := subjectOf(label)
	said := statement{text: label + ": " + value, weight: onAPart, final: at.closes}
	if at.whole || about == verdictWord && glue.opens(words(label)) {
		said.weight = outright
	}
	if about == noSubject {
		return false
	}
	switch p.fields++; {
	case p.fields > maxFields:
		p.err = errTooManyFields
	case about >= reviewerWord:
		if at.whole || at.closes {
			p.note(about, firstLine(value))
		}
	case about == readyWord && statusOfField(about, value) == "":
		return false
	case about == verdictWord || at.whole || at.closes && isRuling(value) && rulings.find(words(value)) != passes:
		said.status = statusOfField(about, value)
		if at.check && about != verdictWord && said.status == finding.Approved && rulings.find(words(value)) == passes {
			said.weight, said.final = onAPart, false
		}
		if about == verdictWord && said.status == "" && value != "" {
			said.status, said.weight = finding.Unknown, min(said.weight, inBanner)
		}
		p.state(said)
	}
	return true
}
