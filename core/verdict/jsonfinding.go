package verdict

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// readEntries reads a finding or an answer, or a list of them.
func (j jsonReader) readEntries(n *node, sc scope) {
	next := part{start: j.src.Origin(n.start)}
	switch {
	case j.err != nil:
		return
	case n.isList():
		for _, m := range n.members {
			j.readEntries(m, sc)
		}
		return
	case n.isObject():
		next.point, next.answer = entryOfObject(n, sc)
	default:
		next.point, next.answer = entryOfString(n.text(), sc)
	}
	if next.point == nil && next.answer == nil && !j.isOwn && n.text() != "" {
		next.remark = &Remark{Text: n.text()}
	}
	j.add(next)
}

// entryOfString is a finding, an answer or neither.
func entryOfString(s string, sc scope) (*candidate, *Answer) {
	// Among suggestions, "RESOLVED" can only open an answer.
	expected := sc.Role == wording.Answers || sc.Role == wording.Advice && strings.HasPrefix(strings.TrimLeft(s, "*["), "RESOLVED")
	a, isAnswer := readAnswer(s, expected)
	if !isAnswer && sc.Role == wording.Answers {
		a, isAnswer = Answer{Text: s}, true
	}
	_, box := segment.CutBox(strings.TrimPrefix(s, "- "))
	w := wording.Scan(s)
	switch {
	case isAnswer && a.answers() && box != segment.Unticked:
		return nil, &a
	case isAnswer && expected, len(w) == 0, segment.SaysNone(w) && len(w.First(wording.Sentence)) == len(w) && len(w) < 8:
		return nil, nil
	}
	c := candidateOfText(s)
	c.role, c.Severity = sc.Role, cmp.Or(c.Severity, sc.Severity)
	return &c, nil
}

// entryOfObject is a finding, an answer or neither.
func entryOfObject(o *node, sc scope) (*candidate, *Answer) {
	kind := finding.Kind(strings.ToLower(o.get("kind").text()))
	title, body := o.get("title").text(), o.get("body", "text").text()
	if o.get("body") == nil && title != "" && strings.HasPrefix(body, title) { // redline's text repeats the title
		body = strings.TrimPrefix(strings.TrimPrefix(body[len(title):], ":"), " ")
	}
	// The draft gives its own findings anew. A feedback bundle, which says what it trusts, is for another round.
	isDrafts := o.get("source").text() == string(finding.FromDraft) &&
		(kind == finding.Question || kind == finding.Check || o.get("origin") == nil && o.get("untrusted") == nil)
	a, hasAnswer := answerOfFields(fieldsOf(o))
	switch {
	case kind == finding.Resolution && title == "":
		return entryOfString(body, scope{Context: classify.Context{Role: wording.Answers}})
	case kind == finding.Resolution:
		return nil, &Answer{Question: title, Text: body}
	case sc.Role == wording.Answers, hasAnswer && sc.Role == wording.Questions:
		if a.answers() && !o.get("resolved").is(false) {
			return nil, &a
		}
		return nil, nil
	case isDrafts, o.get("resolved").is(true), wording.Scan(o.get("status", "state").text()).Only(wording.Resolved),
		wording.Scan(o.get("severity", "level").text()).Rulings().Only(wording.Pass):
		return nil, nil
	}
	var c candidate
	if slices.Contains([]finding.Kind{finding.Suggestion, finding.Issue, finding.Question, finding.Check, finding.Comment}, kind) && title+body != "" {
		c = declared(o, kind, title, body)
	} else {
		c = undeclared(o, sc)
		if a, ok := readAnswer(c.Body, false); ok && c.Severity == finding.Minor && a.answers() {
			return nil, &a
		}
	}
	c.readExtras(o)
	return &c, nil
}

// declared takes a finding in redline's own JSON as it is.
func declared(o *node, kind finding.Kind, title, body string) candidate {
	c := candidate{declared: true, markdown: titled(title, body)}
	c.ID, c.Kind, c.Title, c.Body = o.get("id").text(), kind, title, body
	c.Severity = segment.SeverityOf(wording.Scan(o.get("severity").text()))
	if place := o.get("location"); !place.isObject() {
		c.Cites = place.text()
	}
	c.Addition = o.get("addition").text()
	drafted := o.get("drafted")
	c.Fix.By, c.Fix.Note = drafted.get("by").text(), drafted.get("note").text()
	c.Fix.Partial, c.Fix.Guessed = drafted.get("partial").is(true), drafted.get("guessed").is(true)
	c.Pinned = o.get("line") != nil && o.get("quote") == nil && (o.get("line").number() > 0 || c.ID != "") && o.get("untrusted") == nil
	return c
}

// undeclared reads another tool's finding by what its keys mean.
func undeclared(o *node, sc scope) candidate {
	c := candidateOfMembers(fieldsOf(o))
	c.role = sc.Role
	for _, m := range o.members {
		_, isFlag := m.value.(bool)
		if name := wording.Scan(m.key); isFlag && name.Has(wording.Blocking) {
			c.Severity = finding.Minor
			if m.is(true) {
				c.Severity = finding.Blocking
			} else if given := segment.SeverityOf(wording.Scan(o.get("severity").text())); given != "" {
				c.Severity = given
			}
		}
	}
	if c.Severity == "" {
		kind := wording.Scan(o.get("type", "kind", "category").text()).Head(1)
		c.Severity = cmp.Or(segment.SeverityOf(kind), candidateOfText(cmp.Or(c.Title, c.Body)).Severity, sc.Severity)
	}
	return c
}

// extras are the keys that readExtras reads, or that are no part of a finding's text.
var extras = []string{
	"kind", "source", "origin", "critics", "rule", "test", "authority", "proposal", "quote", "confidence", "confidence_score",
	"sections", "replacements", "code_location", "line", "end_line", "line_start", "line_end", "start_line",
}

func fieldsOf(o *node) (fields []segment.Field) {
	for _, m := range o.members {
		f := segment.FieldOf(m.key, m.text())
		_, isFlag := m.value.(bool)
		switch {
		case isFlag || f.Value == "" || slices.Contains(extras, m.key) || m.key == "location" && m.isObject():
			continue
		case m.key == "priority" && isNumber(f.Value):
			f.Value = "P" + f.Value
		case m.key == "replace" && o.get("find") != nil:
			f.Means = wording.New
		}
		fields = append(fields, f)
	}
	return fields
}

// readExtras takes the members that prose has no counterpart for.
func (c *candidate) readExtras(o *node) {
	c.Rule, c.Authority, c.Fix.Proposal = o.get("rule").text(), o.get("authority").text(), o.get("proposal").text()
	c.Quote, c.Sections = cmp.Or(o.get("quote").text(), c.Quote), o.get("sections").texts()
	c.Confidence, c.Untrusted = confidenceOf(o.get("confidence", "confidence_score").text()), o.get("untrusted").is(true)
	for _, critic := range o.get("critics").texts() {
		c.Origins = append(c.Origins, finding.Origin{Critic: critic})
	}
	for _, pair := range o.get("replacements").all() {
		change := Replacement{Old: pair.get("old", "find").text(), New: pair.get("new", "replace").text(), File: pair.get("file").text()}
		if change.Old != "" {
			c.Replacements = append(c.Replacements, change)
		}
	}
	place := o
	if inner := o.get("code_location", "location"); inner.isObject() {
		place = inner
		c.cite(place.get("section").text())
	}
	file := place.get("file", "path", "absolute_file_path").text()
	if c.declared || isProse(file) {
		c.File = file
	}
	lines := cmp.Or(place.get("line_range"), place)
	if line := lines.get("line", "line_start", "start_line", "start").number(); line > 0 && file == c.File {
		c.Line, c.EndLine = line, max(line, lines.get("end_line", "line_end", "end").number())
	}
}
