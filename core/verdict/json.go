package verdict

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// jsonReader is the reader at work on one JSON value.
type jsonReader struct {
	*reader
	src      *segment.Source
	isOwn    bool // redline wrote it, so its remarks are those that it lists
	inferred bool // it says that its status was not stated
	lists    bool // it lists findings, so its prose is no review in itself
}

// scope is what the keys above a value say of it.
type scope struct {
	classify.Context
	weight weight
	aside  bool // it is about something else than the draft, such as an earlier round
}

// readJSON reads one JSON value after another, then any text that follows them.
func (r *reader) readJSON(src *segment.Source) {
	at, isUnweighed := 0, false
	for isJSON(src.Text[at:]) && r.err == nil {
		rest := src.Slice(text.Span{Start: at, End: len(src.Text)})
		root, err := r.decode(json.NewDecoder(strings.NewReader(rest.Text)), rest.Text, 0)
		if errors.Is(err, errTooDeep) || errors.Is(err, errTooLong) {
			r.err = err
			return
		}
		if err != nil {
			r.obstacle = fmt.Sprintf("its JSON is broken near line %d (%v)", 1+strings.Count(src.Text[:at+root.End], "\n"), err)
			r.add(part{start: rest.Origin(0), point: &candidate{declared: true, Point: Point{Finding: finding.Finding{Kind: finding.Comment, Body: strings.TrimSpace(rest.Text)}}}})
			return
		}
		at += root.End
		j := jsonReader{reader: r, src: rest}
		j.frame(root.start)
		if bundle := root.search("feedback_bundle"); bundle != nil {
			root, j.isOwn = bundle, true
		}
		j.isOwn = j.isOwn || root.get("status_stated") != nil
		j.inferred = root.get("status_stated").is(false)
		j.lists = listsPoints(root)
		if root.isList() || isFinding(root) {
			r.isReview = true
			j.readEntries(root, scope{Context: classify.Context{Role: wording.Issues}})
		} else {
			j.readObject(root, scope{weight: outright})
		}
		j.frame(root.End)
		isUnweighed = isUnweighed || j.lists && !j.isOwn
	}
	if isUnweighed {
		r.weighRationale()
	}
	r.readAround(src.Slice(text.Span{Start: at, End: len(src.Text)}))
}

// weighRationale doubts an approval that would not stand if its rationale followed it in prose.
func (r *reader) weighRationale() {
	approves := slices.ContainsFunc(r.statements, func(s statement) bool { return s.status == finding.Approved })
	if !approves || r.Rationale == "" || wording.Scan(r.Rationale).Only(wording.Good) {
		return
	}
	if prose, err := Read(r.Name, "Verdict: APPROVED\n\n"+r.Rationale); err != nil || prose.Status != finding.Approved {
		r.doubt = cmp.Or(r.doubt, fmt.Sprintf("it approves, yet says %q", text.Clip(r.Rationale, 80)))
	}
}

func (j jsonReader) frame(at int) { j.add(part{start: j.src.Origin(at)}) }

func roleOf(key string) wording.Meaning { return classify.RoleOf(wording.Scan(key)) }

// isFinding reports whether an object is one finding rather than a review.
func isFinding(n *node) bool {
	isRanked := slices.ContainsFunc(n.members, func(m *node) bool { return m.key != "" && wording.Scan(m.key).Has(wording.Severity) })
	return isRanked && n.get("verdict") == nil && !slices.ContainsFunc(n.members, func(m *node) bool { return m.isList() && roleOf(m.key) == wording.Issues })
}

// listsPoints reports whether an object has a list of findings.
func listsPoints(n *node) bool {
	return slices.ContainsFunc(n.members, func(m *node) bool { return m.isList() && len(m.members) > 0 && roleOf(m.key)&wording.Points != 0 })
}

// statesFault reports whether an object under a key of no known meaning names a fault or its remedy, or is a check that failed.
func statesFault(n *node) bool {
	return slices.ContainsFunc(n.members, func(m *node) bool {
		name, value := wording.Scan(m.key), m.text()
		failed := name.Only(wording.Decision) && isRefusal(cmp.Or(rule(value).status, finding.Unknown)) || m.is(false) && name.Rulings().Only(wording.Pass)
		return failed || name.Has(wording.Tag|wording.Remedy) && !m.is(false) && value != "" && !segment.SaysNone(wording.Scan(value))
	})
}

// readObject reads a review. Its keys are read as headings would be.
func (j jsonReader) readObject(o *node, sc scope) {
	hasFindings := o.get("findings") != nil
	for _, m := range o.members {
		name, inner := wording.Scan(m.key), sc
		inner.Severity = cmp.Or(segment.SeverityOf(name), sc.Severity)
		if sc.Role != wording.Earlier {
			inner.Role = cmp.Or(classify.RoleOf(name), sc.Role)
		}
		j.isReview = j.isReview || inner.Role&(wording.Points|wording.Summary|wording.Answers) != 0
		j.frame(m.start)
		switch {
		case hasFindings && (m.key == "warnings" || m.key == "panel"):
			// These are redline's own, about the verdicts that it had read.
		case m.isList():
			j.readList(m, inner)
		case m.isObject() && (isFinding(m) || sc.Role == wording.Checks && statesFault(m)) && inner.Role != wording.Earlier:
			j.isReview = true
			j.readEntries(m, inner)
		case m.isObject():
			inner.aside = sc.aside || !isEnvelope(m.key) && !name.Only(wording.Decision|wording.Summary|wording.Glue|wording.Meta)
			j.readObject(m, inner)
		default:
			j.readValue(m, name, inner)
		}
	}
}

// isEnvelope reports whether a key is one under which a tool puts the review itself.
func isEnvelope(key string) bool {
	return slices.Contains([]string{"review", "result", "response", "output", "structured_output", "content", "text", "body", "message", "data", "critique", "details", "analysis", "reason"}, key)
}

func (j jsonReader) readList(list *node, sc scope) {
	if list.key == "conditions" || strings.HasSuffix(list.key, "_conditions") {
		sc.Severity = finding.Blocking
	}
	for _, m := range list.members {
		switch {
		case j.err != nil:
		case list.key == "replies" && m.get("finding") != nil:
			j.Replies = append(j.Replies, Reply{Finding: m.get("finding").text(), Text: m.get("text").text()})
		case list.key == "remarks" && j.isOwn:
			j.addRemark(j.src.Origin(m.start), Remark{Text: m.get("text").text(), Unsure: m.get("unsure").is(true)})
		case list.key == "directives":
			j.readDirective(m)
		case m.isObject() && (list.key == "reviews" || list.key == "reviewers" || isEnvelope(list.key) && !isFinding(m)):
			j.readObject(m, scope{weight: onAPart})
		case sc.Role == wording.Earlier || sc.Role == wording.Praise:
			j.addRemark(j.src.Origin(m.start), Remark{Text: m.text()})
		case listsPoints(m) && !isFinding(m) && m.get("kind", "title") == nil && !j.isOwn:
			sc.aside = true
			j.readObject(m, sc)
		case sc.Role&(wording.Points|wording.Answers) != 0, isFinding(m), !j.isOwn && statesFault(m):
			j.readEntries(m, sc)
		case !j.isOwn:
			j.addRemark(j.src.Origin(m.start), Remark{Text: m.text(), Unsure: sc.Role == 0 && m.isObject()})
		}
	}
	j.frame(list.End - 1)
}

// readValue reads a member that holds no others.
func (j jsonReader) readValue(m *node, name wording.Words, sc scope) {
	value := m.text()
	_, isString := m.value.(string)
	isProse := strings.Contains(value, "\n") || isJSON(value)
	s := statement{weight: sc.weight, text: text.Clip(m.key+": "+value, 80), inferred: j.inferred}
	switch {
	case value == "" || sc.aside:
	case m.key == "status" && s.inferred && value == string(finding.Unknown):
		j.abstains = true
	case m.key == "is_error" && m.is(true), m.key == "error" && isString, m.key == "truncated" && m.is(true), m.key == "stop_reason" && value == "max_tokens":
		j.obstacle = fmt.Sprintf("it reports a failure: %q", s.text)
	case name.Only(wording.Decision) && !isProse && (!isEnvelope(m.key) || len(name) < 2 && len(value) < 40):
		s.ruling = rule(value)
		if name.Has(wording.Verdict) {
			s.status, s.weak = cmp.Or(s.status, finding.Unknown), false
		}
	case isAskedIfReady(name):
		s.status, s.weak = answerToReady(value), m.key == "ready"
	case isString && !j.isOwn && (sc.Role&(wording.Points|wording.Summary) != 0 || isEnvelope(m.key) || isProse && len(value) > 400) && !j.lists:
		if sc.Role == wording.Summary {
			j.Rationale = cmp.Or(j.Rationale, value)
		}
		j.readProse(m, sc)
		return
	case sc.Role == wording.Summary:
		j.Rationale = cmp.Or(j.Rationale, value)
	default:
		j.note(name, value)
	}
	if s.status != "" && value != string(finding.Unknown) {
		j.statements = append(j.statements, s)
	}
	if !j.isOwn && value != "" {
		next := part{start: j.src.Origin(m.start), remark: &Remark{Text: m.key + ": " + value}}
		if isString && s.status == "" && strings.Count(value, " ") > 2 {
			next.remark.Text, next.reason = value, 0.1
		}
		j.add(next)
	}
}

// readProse reads a string that may be a review in itself.
func (j jsonReader) readProse(m *node, sc scope) {
	value := m.text()
	if sc.Severity != "" && !segment.SaysNone(wording.Scan(value)) {
		j.readEntries(m, sc)
		return
	}
	first := len(j.statements)
	if sc.Role == wording.Summary && !strings.Contains(value, "\n") {
		parts := len(j.parts)
		j.readMarkdown(m.unescaped(j.src), true)
		for i := parts; i < len(j.parts); i++ {
			if j.parts[i].remark != nil {
				j.parts[i].reason = 0.1
			}
		}
	} else {
		j.read(m.unescaped(j.src))
	}
	for i := first; i < len(j.statements); i++ {
		j.statements[i].weight = min(j.statements[i].weight, sc.weight)
	}
}

// readDirective reads one of a feedback bundle's general directives as a comment.
func (j jsonReader) readDirective(m *node) {
	c := candidate{declared: true}
	c.Kind, c.Title, c.Untrusted = finding.Comment, "Directive", m.get("untrusted").is(true)
	c.Body = cmp.Or(m.get("text"), m).text()
	if about := m.get("scope").text(); about != "" {
		c.Title += " for " + strings.ReplaceAll(about, "_", " ")
	}
	if c.Body != "" {
		j.addPoint(j.src.Origin(m.start), c)
	}
}
