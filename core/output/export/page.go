package export

import (
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

//go:embed page.css
var styles string

// The policy allows this one style sheet and nothing else, should any text ever slip through as markup.
const titlePrefix = "Redline of "

const pageTop = `<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-%s'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>%s</title>
<style>%s</style>
</head>
<body>
`

func (r Review) page() ([]byte, error) {
	var out strings.Builder
	css := text.WithLineEnd(styles, "\n") // a browser hashes it so, however git checked it out
	sum := sha256.Sum256([]byte(css))
	fmt.Fprintf(&out, pageTop, base64.StdEncoding.EncodeToString(sum[:]), escape(titlePrefix+filepath.Base(r.Draft.Name)), css)

	revised := revise(withWritten(r.Sheet, r.Original))
	s := newSheet(&out, revised, new(budget))
	general, index := r.pinCards(s, revised)
	r.header(&out, index)
	if len(general) > 0 {
		s.put(`<section class="general"><h2>On the whole draft</h2><div>`, strings.Join(general, ""), "</div></section>\n")
	}
	s.put("<main>\n")
	if err := s.document(); err != nil {
		return nil, fmt.Errorf("%s: %w", r.Draft.Name, err)
	}
	s.put("</main>\n</body>\n</html>\n")
	return []byte(out.String()), nil
}

func (r Review) header(out *strings.Builder, index []string) {
	decision := string(cmp.Or(r.Decision, "Not decided"))
	fmt.Fprintf(out, `<header><div class="decision %s">%s</div><h1>%s</h1>`,
		escape(strings.ToLower(strings.ReplaceAll(decision, " ", "-"))), escape(decision), escape(filepath.Base(r.Draft.Name)))
	if r.Decider != "" {
		fmt.Fprintf(out, "<p>%s by %s.</p>", escape(decision), escape(r.Decider))
	}
	if r.Reason != "" {
		fmt.Fprintf(out, `<p class="reason">%s</p>`, escape(r.Reason))
	}
	fmt.Fprintf(out, "<p>%s. %s.</p>", escape(statusWords(r.Status)), r.tally())
	fmt.Fprintf(out, "<nav>%s</nav>", strings.Join(index, ""))
	out.WriteString(`<p class="key">Pending: <del class="pending">deleted</del> <ins class="pending">inserted</ins>` +
		` &emsp;Accepted: <del class="accepted">deleted</del> <ins class="accepted">inserted</ins></p></header>` + "\n")
}

func (r Review) tally() string {
	var counts [track.Rejected + 1]int
	for _, f := range r.Findings {
		counts[f.State]++
	}
	var parts []string
	for state, n := range counts {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", stateWord(track.State(state))))
		}
	}
	if parts == nil {
		return "No findings"
	}
	return "Findings: " + strings.Join(parts, ", ")
}

// pinCards numbers the findings from top to bottom and puts each card beside
// its place. It gives back the cards that have no place, and a link to every card.
func (r Review) pinCards(s *sheet, revised revision) (general, index []string) {
	changedAt := revised.changeEnds()
	place := func(f Finding) int {
		if pin, ok := revised.pins[f.ID]; ok {
			return pin.End
		} else if at, ok := changedAt[f.ID]; ok {
			return at
		}
		return -1
	}
	findings := slices.SortedStableFunc(slices.Values(r.Findings), func(a, b Finding) int { return cmp.Compare(place(a), place(b)) })
	lines := text.IndexLines(revised.text)
	painted := 0
	for i, f := range findings {
		end, changes := changedAt[f.ID]
		if f.Kind == finding.Resolution && changes {
			f.Title, f.Body = "", f.Fix.Proposal // the question stands right beside the card
		}
		at, card := place(f), f.card(i+1, s.budget)
		index = append(index, f.number(i+1))
		if at < 0 {
			general = append(general, card)
			continue
		}
		pin := revised.pins[f.ID]
		if !changes || lines.Number(end) != lines.Number(at) {
			s.inline = append(s.inline, extra{at: at, html: f.number(i + 1)})
			if f.State != track.Rejected && pin.End > painted {
				s.paint(text.Span{Start: max(pin.Start, painted), End: pin.End}, pinned)
				painted = pin.End
			}
		}
		if changes {
			s.inline = append(s.inline, extra{at: end, html: f.number(i + 1)})
		}
		s.cards = append(s.cards, extra{at: at, html: card})
	}
	s.inline = s.inline.sorted()
	return general, index
}

// tone picks a finding's colour.
func (f Finding) tone() string {
	if f.State == track.Pending && f.Severity != finding.Minor {
		return escape(string(f.Severity))
	}
	return stateWord(f.State)
}

func (f Finding) number(n int) string {
	return fmt.Sprintf(`<a class="number %s" href="#finding-%d">%d</a>`, f.tone(), n, n)
}

func (f Finding) card(n int, spent *budget) string {
	var out strings.Builder
	fmt.Fprintf(&out, `<aside id="finding-%d" class="%s"><div class="label">%s<b>%s</b>`, n, f.tone(), f.number(n), escape(f.kind()))
	if f.isSettled() {
		fmt.Fprintf(&out, "<i>%s</i>", escape(f.outcome()))
	}
	out.WriteString("</div>")
	if f.Title != "" {
		title := newSheet(&out, revision{text: text.VisibleLine(f.Title)}, spent)
		title.put(`<p class="title">`)
		title.prose([]text.Span{{End: len(title.src)}})
		title.put("</p>")
	}
	if f.Title == "" || f.Body != "" {
		out.WriteString(render(cmp.Or(f.Body, f.Fix.Proposal), spent))
	}
	for _, note := range f.Notes {
		out.WriteString(`<p class="note">` + escape(note) + "</p>")
	}
	if source := f.source(); source != "" {
		out.WriteString("<small>" + escape(source) + "</small>")
	}
	return out.String() + "</aside>"
}

func (f Finding) source() string {
	source := f.Origin().Name
	if f.Source == finding.FromVerdict && source != "" {
		source = filepath.Base(source)
	}
	if len(f.Critics()) > 0 {
		source = strings.Join(f.Critics(), ", ") + " in " + source
	}
	if f.Untrusted {
		source += " (untrusted)"
	}
	return strings.TrimSpace(source)
}

// render gives Markdown as HTML, or as it is written if it is past a limit.
func render(markdown string, spent *budget) string {
	var out strings.Builder
	if err := newSheet(&out, revision{text: markdown}, spent).document(); err != nil {
		return "<p>" + escape(markdown) + "</p>"
	}
	return out.String()
}
