package verdict

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/jsontree"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// jsonReader is the reader at work on one JSON value.
type jsonReader struct {
	*reader
	src   *text.Source
	isOwn bool // redline wrote it, so its remarks are those that it lists
	lists bool // it lists findings, so its prose is no review in itself
}

// scope is what the keys above a value say of it.
type scope struct {
	classify.Context
	onWhole bool
	aside   bool // it is about something else than the draft, such as an earlier round
}

// readJSON reads one JSON value after another, then any text that follows them.
func (r *reader) readJSON(src *text.Source) {
	at := 0
	for jsontree.Opens(src.Text[at:]) && r.err == nil {
		rest := src.Slice(at, len(src.Text))
		root, err := r.json.Decode(rest.Text)
		if errors.Is(err, jsontree.ErrTooDeep) || errors.Is(err, jsontree.ErrTooLong) {
			r.err = err
			return
		}
		if err != nil {
			r.doubt = fmt.Sprintf("its JSON is broken near line %d (%v)", 1+strings.Count(src.Text[:at+root.End], "\n"), err)
			r.add(part{start: rest.Origin(0), point: &candidate{declared: true, Point: Point{Finding: finding.Finding{Kind: finding.Comment, Body: strings.TrimSpace(rest.Text)}}}})
			return
		}
		at += root.End
		j := jsonReader{reader: r, src: rest}
		j.frame(root.From)
		if bundle := root.Search("feedback_bundle"); bundle != nil {
			root, j.isOwn = bundle, true
		}
		j.isOwn = j.isOwn || root.Get("status_stated") != nil
		j.isUnstated = j.isUnstated || root.Get("status_stated").Is(false)
		j.lists = listsPoints(root)
		if root.IsList() || isFinding(root) {
			j.readEntries(root, scope{Context: classify.Context{Role: wording.Issues}})
		} else {
			j.readObject(root, scope{onWhole: true})
		}
		j.frame(root.End)
	}
	r.readAround(src.Slice(at, len(src.Text)))
}

func (j jsonReader) frame(at int) { j.add(part{start: j.src.Origin(at)}) }

func roleOf(key string) wording.Meaning { return classify.RoleOf(wording.Scan(key)) }

// isFinding reports whether an object is one finding rather than a review.
func isFinding(n *jsontree.Node) bool {
	isRanked := slices.ContainsFunc(n.Members, func(m *jsontree.Node) bool { return m.Key != "" && wording.Scan(m.Key).Has(wording.Severity) })
	return isRanked && n.Get("verdict") == nil && !slices.ContainsFunc(n.Members, func(m *jsontree.Node) bool { return m.IsList() && roleOf(m.Key) == wording.Issues })
}

// listsPoints reports whether an object has a list of findings.
func listsPoints(n *jsontree.Node) bool {
	return slices.ContainsFunc(n.Members, func(m *jsontree.Node) bool {
		return m.IsList() && len(m.Members) > 0 && roleOf(m.Key)&wording.Points != 0
	})
}

// statesFault reports whether an object under a key of no known meaning names a fault or its remedy, or is a check that failed.
func statesFault(n *jsontree.Node) bool {
	return slices.ContainsFunc(n.Members, func(m *jsontree.Node) bool {
		name, value := wording.Scan(m.Key), m.Text()
		failed := name.Only(wording.Decision) && isRefusal(rule(value).status) || m.Is(false) && name.Rulings().Only(wording.Pass)
		return failed || name.Has(wording.Tag|wording.Remedy) && !m.Is(false) && value != "" && !segment.SaysNone(wording.Scan(value))
	})
}

// readObject reads a review. Its keys are read as headings would be.
func (j jsonReader) readObject(o *jsontree.Node, sc scope) {
	hasFindings := o.Get("findings") != nil
	for _, m := range o.Members {
		name, inner := wording.Scan(m.Key), sc
		inner.Severity = cmp.Or(segment.SeverityOf(name), sc.Severity)
		if sc.Role != wording.Earlier {
			inner.Role = cmp.Or(classify.RoleOf(name), sc.Role)
		}
		j.isReview = j.isReview || inner.Role&(wording.Points|wording.Summary|wording.Answers) != 0
		j.frame(m.From)
		switch {
		case hasFindings && (m.Key == "warnings" || m.Key == "panel"):
			// These are redline's own, about the verdicts that it had read.
		case m.IsList():
			j.readList(m, inner)
		case m.IsObject() && (isFinding(m) || sc.Role == wording.Checks && statesFault(m)) && inner.Role != wording.Earlier:
			j.readEntries(m, inner)
		case m.IsObject():
			inner.aside = sc.aside || !isEnvelope(m.Key) && !name.Only(wording.Decision|wording.Summary|wording.Glue|wording.Meta)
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

func (j jsonReader) readList(list *jsontree.Node, sc scope) {
	if list.Key == "conditions" || strings.HasSuffix(list.Key, "_conditions") {
		sc.Severity = finding.Blocking
	}
	for _, m := range list.Members {
		switch {
		case list.Key == "replies" && m.Get("finding") != nil:
			j.Replies = append(j.Replies, Reply{Finding: m.Get("finding").Text(), Text: m.Get("text").Text()})
		case list.Key == "remarks" && j.isOwn:
			j.addRemark(j.src.Origin(m.From), Remark{Text: m.Get("text").Text(), Unsure: m.Get("unsure").Is(true)})
		case list.Key == "directives":
			j.readDirective(m)
		case m.IsObject() && (list.Key == "reviews" || list.Key == "reviewers" || isEnvelope(list.Key) && !isFinding(m)):
			j.readObject(m, scope{onWhole: sc.onWhole && list.Key == "content"})
		case sc.Role == wording.Earlier || sc.Role == wording.Praise:
			j.addRemark(j.src.Origin(m.From), Remark{Text: m.Text()})
		case listsPoints(m) && !isFinding(m) && m.Get("kind", "title") == nil && !j.isOwn:
			sc.aside = true
			j.readObject(m, sc)
		case sc.Role&(wording.Points|wording.Answers) != 0, isFinding(m), !j.isOwn && statesFault(m):
			j.readEntries(m, sc)
		case !j.isOwn:
			j.addRemark(j.src.Origin(m.From), Remark{Text: m.Text(), Unsure: sc.Role == 0 && m.IsObject()})
		}
	}
	j.frame(list.End - 1)
}

// readValue reads a member that holds no others. A string may be a review in itself.
func (j jsonReader) readValue(m *jsontree.Node, name wording.Words, sc scope) {
	value, said, first := m.Text(), ruling{}, len(j.statements)
	isLong := strings.Contains(value, "\n") || jsontree.Opens(value)
	isSummary := sc.Role == wording.Summary && !sc.aside && !wording.Scan(value).Only(wording.Rank) // as a risk's level is
	if isSummary {
		j.Rationale = cmp.Or(j.Rationale, value)
	}
	switch {
	case value == "" || sc.aside, m.Key == "status" && value == string(finding.Unknown):
	case m.Key == "is_error" && m.Is(true), m.Key == "error" && m.IsString(), m.Key == "truncated" && m.Is(true), m.Key == "stop_reason" && value == "max_tokens":
		j.doubt = fmt.Sprintf("it reports a failure: %q", opening(m.Key+": "+value))
	case (name.Only(wording.Decision) || m.Key == "state" && !sc.onWhole) && !isLong && (!isEnvelope(m.Key) || len(name) < 2 && len(value) < 40):
		if said = rule(value); name.Has(wording.Verdict) {
			said = ruling{status: cmp.Or(said.status, finding.Unknown)}
		}
	case isAskedIfReady(name):
		said = ruling{answerToReady(value), m.Key == "ready"}
	case isSummary && m.IsString() && j.lists && !j.isOwn:
		j.readSummary(m)
		j.keepToPart(first)
		return
	case !m.IsString() || j.isOwn || j.lists || sc.Role&(wording.Points|wording.Summary) == 0 && !isEnvelope(m.Key) && (!isLong || len(value) <= 400):
		j.note(name, value)
	case sc.Severity != "" && !segment.SaysNone(wording.Scan(value)):
		j.readEntries(m, sc)
		return
	default:
		j.read(m.Unescaped(j.src))
		if !sc.onWhole {
			j.keepToPart(first)
		}
		return
	}
	if said.status != "" {
		j.statements = append(j.statements, statement{ruling: said, onWhole: sc.onWhole, text: opening(m.Key + ": " + value)})
	}
	if j.isOwn || value == "" {
		return
	}
	next := part{start: j.src.Origin(m.From), remark: &Remark{Text: m.Key + ": " + value}}
	if m.IsString() && said.status == "" && strings.Count(value, " ") > 2 {
		next.remark.Text, next.reason = value, likelyReason
	}
	j.add(next)
}

// readSummary weighs the prose beside a list of findings. Unless it marks a blocker it stays one remark.
func (j jsonReader) readSummary(m *jsontree.Node) {
	from, counted := len(j.parts), j.counted
	j.readMarkdown(m.Unescaped(j.src), true)
	if j.counted == counted && len(j.parts) > from {
		best := slices.MaxFunc(j.parts[from:], func(a, b part) int { return cmp.Compare(a.reason, b.reason) })
		j.parts = append(j.parts[:from], part{start: j.src.Origin(m.From), remark: &Remark{Text: m.Text()}, reason: likelyReason + best.reason})
	}
}

// keepToPart takes the approvals from some statement on to be of less than the whole draft.
func (j jsonReader) keepToPart(first int) {
	j.isWeighed = false
	for i := first; i < len(j.statements); i++ {
		j.statements[i].onWhole = j.statements[i].onWhole && isRefusal(j.statements[i].status)
	}
}

// readDirective reads one of a feedback bundle's general directives as a comment.
func (j jsonReader) readDirective(m *jsontree.Node) {
	c := candidate{declared: true}
	c.Kind, c.Title, c.Untrusted = finding.Comment, "Directive", m.Get("untrusted").Is(true)
	c.Body = cmp.Or(m.Get("text"), m).Text()
	if about := m.Get("scope").Text(); about != "" {
		c.Title += " for " + strings.ReplaceAll(about, "_", " ")
	}
	if c.Body != "" {
		j.add(part{start: j.src.Origin(m.From), point: &c})
	}
}
