package verdict

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/finding"
)

// readJSON reads one JSON value after another, then any text that follows them.
func (r *reader) readJSON(src string) {
	for isJSON(src) && r.err == nil {
		d := json.NewDecoder(strings.NewReader(src))
		value, err := r.decode(d, 0)
		if errors.Is(err, errTooDeep) || errors.Is(err, errTooLong) {
			r.err = err
			return
		}
		if err != nil {
			line := 1 + strings.Count(src[:d.InputOffset()], "\n")
			r.obstacle = fmt.Sprintf("its JSON is broken near line %d (%v)", line, err)
			r.state(statement{status: finding.Unknown, weight: outright})
			return
		}
		if bundle, ok := search(value, "feedback_bundle"); ok {
			value = bundle
		}
		if o, ok := value.(object); ok && (!o.isFinding() || o.get("verdict") != nil) {
			r.readObject(o, scope{}, true)
		} else {
			r.listed = true
			r.readValue(value, scope{role: issues})
		}
		src = src[d.InputOffset():]
	}
	r.readChat(src)
}

// isFinding reports whether an object is one finding rather than a review.
func (o object) isFinding() bool {
	return o.get("severity", "priority") != nil && !slices.ContainsFunc(o, func(m member) bool {
		_, isList := m.value.([]any)
		return isList && readTitle(m.key).role.holdsPoints()
	})
}

// readObject reads a review. Its keys are read as headings would be.
func (r *reader) readObject(o object, sc scope, whole bool) {
	var prose []string
	for _, m := range o {
		t, about := readTitle(m.key), subjectOf(m.key)
		switch value := m.value.(type) {
		case object:
			r.readObject(value, sc.enter(t), whole && (t.unknown == 0 && !t.role.holdsPoints() && t.role != earlier || envelopes.whole(words(m.key))))
		case []any:
			// Beside findings, warnings are redline's own, about the verdict that it had read.
			if m.key != "warnings" || o.get("findings") == nil {
				r.readArray(m.key, value, sc.enter(t))
			}
		default:
			text := scalar(value)
			isProse := strings.Contains(text, "\n") || isJSON(text)
			switch {
			case !whole || text == "":
			case about >= reviewerWord:
				r.note(about, text)
			case about != noSubject && !isProse:
				status := statusOfField(about, text)
				if about == verdictWord {
					status = cmp.Or(status, finding.Unknown)
				}
				if about != statusWord || !strings.EqualFold(text, "ok") { // which is an API's, not a reviewer's
					r.state(statement{status: status, weight: outright, text: m.key + ": " + text})
				}
			case t.role == summary:
				r.rationale = cmp.Or(r.rationale, text)
				fallthrough
			case t.role.holdsPoints() || envelopes.whole(words(m.key)):
				prose = append(prose, text)
			}
		}
	}
	if len(r.candidates) == 0 {
		for _, text := range prose {
			r.read(text)
		}
		r.rationale = cmp.Or(strings.Join(prose, "\n\n"), r.rationale)
	}
}

func (r *reader) readArray(key string, values []any, sc scope) {
	switch {
	case key == "directives":
		r.readDirectives(values)
	case key == "reviews" || key == "reviewers":
		for _, value := range values {
			o, _ := value.(object)
			before := len(r.statements)
			r.readObject(o, scope{}, true)
			for i := before; i < len(r.statements); i++ {
				s := &r.statements[i]
				s.weight, s.final = min(s.weight, onAPart), true
			}
		}
	case sc.role.holdsPoints() || sc.role == answers || sc.role == earlier:
		r.listed = r.listed || key == "findings"
		sc.standing = firm
		r.readValue(values, sc)
	}
}

// readValue reads a finding or an answer, or a list of them.
func (r *reader) readValue(value any, sc scope) {
	switch v := value.(type) {
	case []any:
		for _, each := range v {
			if r.err == nil {
				r.readValue(each, sc)
			}
		}
	case string:
		// Among suggestions, "RESOLVED:" can only open an answer.
		expected := sc.role == answers || sc.role == advice && strings.HasPrefix(strings.TrimLeft(v, "*["), "RESOLVED")
		if sc.role == earlier || !r.answer(v, expected) {
			c := newCandidate(v, sc)
			c.itemized = true
			r.add(c)
		}
	case object:
		r.readFinding(v, sc)
	}
}

func (r *reader) readFinding(o object, sc scope) {
	values := o.labelled()
	kind := finding.Kind(strings.ToLower(o.text("kind")))
	switch {
	case sc.role == answers, kind == finding.Resolution && o.get("title") != nil, o.text("answer", "resolution") != "" && sc.role == questions:
		r.answerOf(values)
		return
	case o.get("resolved") == true, o.text("source") == string(finding.FromDraft) && (kind == finding.Question || kind == finding.Check || o.get("origin") == nil && o.get("untrusted") == nil):
		// The draft gives its own findings anew. A feedback bundle, which says what it trusts, is for another round.
		return
	}
	c := candidateOf(values, sc)
	if (kind == finding.Resolution || c.Severity == finding.Minor && kind == "") && r.answer(c.Body, kind != "") {
		return
	}
	c.readExtras(o)
	if slices.Contains([]finding.Kind{finding.Suggestion, finding.Issue, finding.Question, finding.Check, finding.Comment}, kind) {
		c.Kind, c.ID, c.declared = kind, o.text("id"), c.Text() != ""
		c.Pinned = o.get("line") != nil && c.Quote == "" && (c.Line > 0 || c.ID != "") && o.get("untrusted") == nil
	}
	c.itemized = true
	r.add(c)
}

// labelled is the members of a finding, other than its extras.
func (o object) labelled() []labelled {
	var values []labelled
	for _, m := range o {
		v := labelled{field: fieldOf(m.key), label: m.key, value: scalar(m.value), verbatim: true}
		_, isNumber := m.value.(float64)
		_, isBool := m.value.(bool)
		switch {
		case v.value == "" || isBool || isNumber && v.field == placeField && m.key != "section" && m.key != "step":
			continue
		case extras.whole(words(m.key)), v.field == unlabelled && isNumber:
			continue
		case isNumber && m.key == "priority":
			v.value = "P" + v.value
		case v.field == remedyField:
			v.verbatim = false
		case m.key == "replace" && o.get("find") != nil:
			v.field = newField
		case m.key == "text" && o.get("body") != nil:
			continue
		case m.key == "text" && o.text("title") != "": // redline's text repeats the title
			if body, ok := strings.CutPrefix(v.value, o.text("title")); ok {
				v.value = strings.TrimLeft(body, ": ")
			}
		}
		values = append(values, v)
	}
	return values
}

// extras are the keys that readExtras reads, or that are no part of the text.
var extras = set(`kind, source, origin, critics, parent, rule, test, authority, proposal, quote, confidence, sections, replacements, absolute file path`)

// readExtras takes the members that prose has no counterpart for.
func (c *candidate) readExtras(o object) {
	c.Rule, c.Authority, c.Fix.Proposal = o.text("rule"), o.text("authority"), o.text("proposal")
	c.Quote = cmp.Or(o.text("quote"), c.Quote)
	c.Confidence, c.Untrusted = confidenceOf(o.text("confidence", "confidence_score")), o.get("untrusted") == true
	if drafted, ok := o.get("drafted").(object); ok {
		c.Fix.By, c.Fix.Note = drafted.text("by"), drafted.text("note")
		c.Fix.Partial, c.Fix.Guessed = drafted.get("partial") == true, drafted.get("guessed") == true
	}
	for _, section := range o.list("sections") {
		c.Sections = append(c.Sections, scalar(section))
	}
	for _, critic := range o.list("critics") {
		c.Origins = append(c.Origins, finding.Origin{Critic: scalar(critic)})
	}
	for _, value := range o.list("replacements") {
		if pair, _ := value.(object); pair.text("old", "find") != "" {
			c.Replacements = append(c.Replacements, Replacement{Old: pair.text("old", "find"), New: pair.text("new", "replace"), File: pair.text("file")})
		}
	}
	place := o
	if inner, ok := o.get("code_location", "location").(object); ok {
		place = inner
		c.cite(place.text("section"))
	}
	lines := place
	if inner, ok := place.get("line_range").(object); ok {
		lines = inner
	}
	if file := place.text("file", "path", "absolute_file_path"); file == "" || isProse(file) {
		if c.Line = lines.number("line", "line_start", "start_line", "start"); c.Line > 0 {
			c.EndLine = max(c.Line, lines.number("end_line", "line_end", "end"))
		}
	}
}

// readDirectives reads a feedback bundle's general directives as comments.
func (r *reader) readDirectives(values []any) {
	for _, value := range values {
		o, _ := value.(object)
		c := candidate{declared: true}
		c.Kind, c.Body, c.Untrusted = finding.Comment, cmp.Or(o.text("text"), scalar(value)), o.get("untrusted") == true
		if c.Title = "Directive"; o.text("scope") != "" {
			c.Title += " for " + strings.ReplaceAll(o.text("scope"), "_", " ")
		}
		if c.Body != "" {
			r.add(c)
		}
	}
}
