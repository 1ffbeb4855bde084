package verdict

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/jsontree"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// readEntries reads a finding or an answer, or a list of them.
func (j jsonReader) readEntries(n *jsontree.Node, sc scope) {
	next := part{start: j.src.Origin(n.From)}
	switch {
	case j.err != nil:
		return
	case n.IsList():
		for _, m := range n.Members {
			j.readEntries(m, sc)
		}
		return
	case n.IsObject():
		next.point, next.answer = entryOfObject(n, sc)
	default:
		next.point, next.answer = entryOfString(n.Text(), sc)
	}
	if next.point == nil && next.answer == nil && !j.isOwn && n.Text() != "" {
		next.remark = &Remark{Text: n.Text()}
	}
	j.add(next)
}

// expectsAnswer reports whether an entry needs no label to be an answer. Among suggestions, "RESOLVED" can only open one.
func (sc scope) expectsAnswer(entry string) bool {
	return sc.Role == wording.Answers || sc.Role == wording.Advice && strings.HasPrefix(strings.TrimLeft(entry, "*["), "RESOLVED")
}

// entryOfString is a finding, an answer or neither.
func entryOfString(s string, sc scope) (*candidate, *Answer) {
	expected := sc.expectsAnswer(s)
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
func entryOfObject(o *jsontree.Node, sc scope) (*candidate, *Answer) {
	kind := finding.Kind(strings.ToLower(o.Get("kind").Text()))
	title, body := o.Get("title").Text(), o.Get("body", "text").Text()
	if o.Get("body") == nil && title != "" && strings.HasPrefix(body, title) { // redline's text repeats the title
		body = strings.TrimPrefix(strings.TrimPrefix(body[len(title):], ":"), " ")
	}
	// The draft gives its own findings anew. A feedback bundle, which says what it trusts, is for another round.
	isDrafts := o.Get("source").Text() == string(finding.FromDraft) &&
		(kind == finding.Question || kind == finding.Check || o.Get("origin") == nil && o.Get("untrusted") == nil)
	a, hasAnswer := answerOfFields(fieldsOf(o))
	switch {
	case kind == finding.Resolution && title == "":
		return entryOfString(body, scope{Context: classify.Context{Role: wording.Answers}})
	case kind == finding.Resolution:
		return nil, &Answer{Question: title, Text: body}
	case sc.Role == wording.Answers, hasAnswer && sc.Role == wording.Questions:
		if a.answers() && !o.Get("resolved").Is(false) {
			return nil, &a
		}
		return nil, nil
	case isDrafts, o.Get("resolved").Is(true), wording.Scan(o.Get("status", "state").Text()).Only(wording.Resolved),
		wording.Scan(o.Get("severity", "level").Text()).Rulings().Only(wording.Pass):
		return nil, nil
	}
	var c candidate
	if text.OneOf(string(kind), "suggestion issue question check comment") && title+body != "" {
		c = declared(o, kind, title, body)
	} else {
		c = undeclared(o, sc)
		if a, ok := readAnswer(c.Body, sc.expectsAnswer(c.Body)); ok && cmp.Or(c.Severity, finding.Minor) == finding.Minor && a.answers() {
			return nil, &a
		}
	}
	c.readExtras(o)
	return &c, nil
}

// declared takes a finding in redline's own JSON as it is.
func declared(o *jsontree.Node, kind finding.Kind, title, body string) candidate {
	c := candidate{declared: true, markdown: titled(title, body)}
	c.ID, c.Kind, c.Title, c.Body = o.Get("id").Text(), kind, title, body
	c.Severity = segment.SeverityOf(wording.Scan(o.Get("severity").Text()))
	if place := o.Get("location"); !place.IsObject() {
		c.Cites = place.Text()
	}
	c.Addition = o.Get("addition").Text()
	drafted := o.Get("drafted")
	c.Fix.By, c.Fix.Note = drafted.Get("by").Text(), drafted.Get("note").Text()
	c.Fix.Partial, c.Fix.Guessed = drafted.Get("partial").Is(true), drafted.Get("guessed").Is(true)
	c.Pinned = o.Get("line") != nil && o.Get("quote") == nil && (o.Get("line").Number() > 0 || c.ID != "") && o.Get("untrusted") == nil
	return c
}

// undeclared reads another tool's finding by what its keys mean.
func undeclared(o *jsontree.Node, sc scope) candidate {
	fields, title := fieldsOf(o), strings.Trim(o.Get("title", "headline", "name", "topic").Text(), "* ")
	c := candidateOfFields(slices.DeleteFunc(slices.Clone(fields), func(f segment.Field) bool {
		return strings.Trim(f.Value, "* ") == title || f.Label == "id" || len(f.Value) < 60 && (f.Means&wording.Place != 0 || f.Means&wording.Severity != 0 && wording.Scan(f.Value).Has(wording.Rank))
	}), false)
	c.Title, c.role, c.markdown = title, sc.Role, titled(title, c.markdown)
	c.fill(fields)
	for _, m := range o.Members {
		switch isAsked := wording.Scan(m.Key).Has(wording.Blocking); {
		case isAsked && m.Is(true):
			c.Severity = finding.Blocking
		case isAsked && m.Is(false):
			c.Severity = cmp.Or(c.Severity, finding.Minor)
		}
	}
	kind := segment.SeverityOf(wording.Scan(o.Get("type", "kind", "category").Text()).Head(1))
	c.Severity = cmp.Or(c.Severity, kind, candidateOfText(cmp.Or(title, c.Body)).Severity, sc.Severity)
	return c
}

// extras are the keys that readExtras reads, or that are no part of a finding's text.
var extras = []string{
	"kind", "source", "origin", "critics", "rule", "test", "authority", "proposal", "quote", "confidence", "confidence_score",
	"sections", "replacements", "code_location", "line", "end_line", "line_start", "line_end", "start_line",
}

func fieldsOf(o *jsontree.Node) (fields []segment.Field) {
	for _, m := range o.Members {
		f := segment.FieldOf(m.Key, m.Text())
		switch {
		case m.IsFlag() || f.Value == "" || slices.Contains(extras, m.Key) || m.Key == "location" && m.IsObject():
			continue
		case m.Key == "priority" && strings.Trim(f.Value, "0123456789") == "":
			f.Value = "P" + f.Value
		case m.Key == "replace" && o.Get("find") != nil:
			f.Means = wording.New
		}
		fields = append(fields, f)
	}
	return fields
}

// readExtras takes the members that prose has no counterpart for.
func (c *candidate) readExtras(o *jsontree.Node) {
	c.Rule, c.Authority, c.Fix.Proposal = o.Get("rule").Text(), o.Get("authority").Text(), o.Get("proposal").Text()
	c.Quote, c.Sections = cmp.Or(o.Get("quote").Text(), c.Quote), o.Get("sections").Texts()
	c.Confidence, c.Untrusted = confidenceOf(o.Get("confidence", "confidence_score").Text()), o.Get("untrusted").Is(true)
	for _, critic := range o.Get("critics").Texts() {
		c.Origins = append(c.Origins, finding.Origin{Critic: critic})
	}
	for _, pair := range o.Get("replacements").All() {
		change := Replacement{Old: pair.Get("old", "find").Text(), New: pair.Get("new", "replace").Text(), File: pair.Get("file").Text()}
		if change.Old != "" {
			c.Replacements = append(c.Replacements, change)
		}
	}
	place := o
	if inner := o.Get("code_location", "location"); inner.IsObject() {
		place = inner
		c.cite(place.Get("section").Text())
	}
	file := place.Get("file", "path", "absolute_file_path").Text()
	if c.declared || mayBeDraft(file) {
		c.File = file
	}
	lines := cmp.Or(place.Get("line_range"), place)
	if line := lines.Get("line", "line_start", "start_line", "start").Number(); line > 0 && file == c.File {
		c.Line, c.EndLine = line, max(line, lines.Get("end_line", "line_end", "end").Number())
	}
}
