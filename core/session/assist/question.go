package assist

import (
	"errors"
	"slices"
	"strings"

	"redline/core/agent"
	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
)

// Question is what the person wants of an agent.
type Question struct {
	Mode        review.Mode
	Findings    []string         // those that it is about
	Scope       finding.Location // a selection in the working text, which binds the edits
	Instruction string
	Context     []text.File
	Units       []string // of the verdict to sort
}

// About starts a question on the selection, else on the finding at hand, else on
// the whole draft. Accepting a fix resolves its finding, so a finding that is
// closed or lies outside the selection is not the one to fix.
func About(mode review.Mode, item *review.Item, selection finding.Location) Question {
	if mode == review.Critique {
		return Question{Mode: mode}
	}
	q := Question{Mode: mode, Scope: selection}
	outside := item != nil && !selection.Span.IsZero() && (selection.File != item.Place.File || !selection.Overlaps(item.Place.Span))
	if item != nil && !outside && (mode != review.Revise || item.Open()) {
		q.Findings = []string{item.ID}
	}
	return q
}

// Unfixed lists the open findings that have no change to their text yet. A
// suggestion counts, since as it stands it would only be added as a note.
func Unfixed(r *review.Review) []*review.Item {
	return r.Findings.Where(func(i *review.Item) bool {
		return i.Fixable() && !i.HasOffer() && !i.ProbablyFixed() && i.Fix.Edits == nil && (i.Kind != finding.Check || i.IsError()) ||
			i.Fixable() && r.Hold(i) == review.Stale
	})
}

// Drafted lists the findings whose fixes an agent drafted, and which have not landed.
func Drafted(r *review.Review) []*review.Item {
	return r.Findings.Where(func(i *review.Item) bool {
		return i.Offer != nil && !i.IsAgentEdit() && (i.HasOffer() || i.Accepts()) && len(r.Plan(i)) > 0
	})
}

// requestFor is all that an agent gets. It is about the preview, so that the
// agent builds on what is accepted. Fixes are checked against the text before them.
func requestFor(s *session.Session, q Question) (agent.Request, error) {
	switch {
	case strings.TrimSpace(q.Instruction) != "":
	case q.Mode == review.Advise:
		return agent.Request{}, errors.New("type your question")
	case q.Mode == review.Revise && len(q.Findings) == 0:
		return agent.Request{}, errors.New("say what to change, since there is no finding to fix")
	}
	r := s.Review()
	preview, err := r.Preview()
	if q.Mode == review.Verify {
		preview = r.Unchanged()
	}
	if err != nil {
		return agent.Request{}, err
	}
	docs, err := parsed(r, preview)
	if err != nil {
		return agent.Request{}, err
	}
	request := agent.Request{
		Mode: agent.Advise, ReviewID: r.ID, Instruction: q.Instruction, Context: q.Context, Scope: preview.Place(q.Scope),
		Checks: session.Check(docs, s.Files.Repository()), History: map[string]agent.History{}, Untrusted: untrustedIn(r, preview),
	}
	for _, d := range r.Documents {
		request.Files = append(request.Files, text.File{Name: d.Name, Text: preview.Texts[d.Name]})
		for _, lock := range d.Locks {
			request.Locks = append(request.Locks, agent.Lock{Place: preview.Place(d.At(lock.Span)), Keep: string(lock.Freeze)})
		}
	}
	if q.Mode == review.Revise || q.Mode == review.Advise { // a second opinion is worth more if it is not led
		request.Thread = recentTurns(r)
	}
	for _, id := range q.Findings {
		if item := r.Findings.Get(id); item != nil {
			request.Findings = append(request.Findings, asAsked(r, preview, item, q.Mode))
			request.History[id] = historyOf(r, preview, item)
		}
	}
	request.Directives, err = directivesOf(s)
	return request, err
}

func asAsked(r *review.Review, preview review.Preview, item *review.Item, mode review.Mode) finding.Finding {
	f := item.Finding
	f.Place, f.Untrusted = preview.Place(f.Place), f.Untrusted || r.IsUntrusted(f.Place)
	f.Also = slices.Clone(f.Also)
	for n := range f.Also {
		f.Also[n] = preview.Place(f.Also[n])
	}
	f.Fix = finding.Fix{Proposal: f.Fix.Proposal}
	if mode == review.Verify {
		f.Fix.Edits = r.Plan(item)
	}
	return f
}

// historyOf is what has been said of a finding, and the fix that it is not to have again.
func historyOf(r *review.Review, preview review.Preview, item *review.Item) (h agent.History) {
	for _, note := range item.Thread {
		turn := agent.Turn{Role: "agent", Text: note.Note, Untrusted: slices.Contains(r.UntrustedInputs, note.Input)}
		if note.Actor.Role == review.ByPerson {
			turn.Role = "person"
		}
		h.Thread = append(h.Thread, turn)
	}
	if item.Note != "" {
		h.Thread = append(h.Thread, agent.Turn{Role: "person", Text: item.Note})
	}
	earlier := item.TurnedDown
	if item.HasOffer() {
		earlier = item.Offer
	}
	if earlier != nil {
		h.Rejected = review.Locate(earlier.Quotes, func(file string) string { return preview.Texts[file] })
	}
	return h
}

func directivesOf(s *session.Session) (directives []agent.Directive, err error) {
	for _, item := range s.Review().Findings.Where((*review.Item).InForce) {
		directive := agent.Directive{Text: item.Text(), Scope: string(item.Directive.Scope), Untrusted: item.Untrusted}
		for _, attached := range item.Directive.Attachments {
			file, err := readAttachment(s, attached)
			if err != nil {
				return nil, err
			}
			directive.Attachments = append(directive.Attachments, file)
		}
		directives = append(directives, directive)
	}
	return directives, nil
}

// readAttachment gives a file as it was when it was attached. One that is not
// text, or that an old record knows only by its path, goes by its name alone.
func readAttachment(s *session.Session, attached review.Input) (text.File, error) {
	if attached.Hash == "" {
		return text.File{Name: attached.Name}, nil
	}
	data, err := s.Text(attached.Hash)
	file, notText := text.Read(attached.Name, strings.NewReader(data))
	if notText != nil {
		file = text.File{Name: attached.Name}
	}
	return file, err
}

// untrustedIn also covers what accepting an untrusted finding has added.
func untrustedIn(r *review.Review, preview review.Preview) (places []finding.Location) {
	for _, d := range r.Documents {
		for _, span := range r.UntrustedSpans(d) {
			places = append(places, preview.Place(d.At(span)))
		}
	}
	for _, item := range r.Findings.Where(func(i *review.Item) bool { return i.Untrusted && i.Accepts() && i.Writer() != track.Person }) {
		for _, edit := range r.Spans(r.Plan(item)) {
			// An insertion stays outside a span that only meets it.
			edit.Span = text.Span{Start: max(0, edit.Start-1), End: edit.End + 1}
			edit = preview.Place(edit)
			edit.End = min(edit.End, len(preview.Texts[edit.File]))
			places = append(places, edit)
		}
	}
	return places
}

func parsed(r *review.Review, preview review.Preview) (docs []*markdown.Doc, err error) {
	for _, doc := range r.Markdown() {
		if src := preview.Texts[doc.Name]; src != doc.Text {
			if doc, err = markdown.ParseFile(text.File{Name: doc.Name, Text: src}); err != nil {
				return nil, err
			}
		}
		docs = append(docs, doc)
	}
	return docs, nil
}
