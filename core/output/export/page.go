package export

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"fmt"
	"path/filepath"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
)

//go:embed page.css
var styles string

const titlePrefix = "Redline of "

// The policy allows this one style sheet and nothing else, should any text ever slip through as markup.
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
	var out bytes.Buffer
	css := text.WithLineEnd(styles, "\n") // a browser hashes it so, however git checked it out
	sum := sha256.Sum256([]byte(css))
	fmt.Fprintf(&out, pageTop, base64.StdEncoding.EncodeToString(sum[:]), escape(titlePrefix+r.title()), css)

	parts, general := r.parts(func(f File) revision { return revise(withWritten(f.Sheet, f.Original)) })
	numbers := &numbering{budget: &markdown.Budget{}, badges: map[string]string{}}
	var onReview []string
	for _, f := range general {
		onReview = append(onReview, numbers.card(f))
	}
	sheets, onFile := make([]*sheet, len(parts)), make([][]string, len(parts))
	size, diagramsLeft := 0, maxDiagrams
	for i, p := range parts {
		sheets[i] = newSheet(&out, p.revised, numbers.budget)
		sheets[i].diagramsLeft = &diagramsLeft
		onFile[i] = p.pinCards(sheets[i], numbers)
		size += len(p.revised.text)
	}
	out.Grow(2 * size)
	r.header(&out, numbers.index)
	writeGeneral(&out, "On the whole review", onReview)
	for i, p := range parts {
		if len(parts) > 1 {
			out.WriteString(`<h2 class="file">` + escape(p.name()) + "</h2>\n")
		}
		writeGeneral(&out, "On the whole draft", onFile[i])
		p.pinBadges(sheets[i], numbers)
		out.WriteString("<main>\n")
		if err := sheets[i].document(); err != nil {
			return nil, fmt.Errorf("%s: %w", p.Draft.Name, err)
		}
		out.WriteString("</main>\n")
	}
	out.WriteString("</body>\n</html>\n")
	return out.Bytes(), nil
}

func writeGeneral(out *bytes.Buffer, heading string, cards []string) {
	if len(cards) > 0 {
		fmt.Fprintf(out, "<section class=\"general\"><h2>%s</h2><div>%s</div></section>\n", heading, strings.Join(cards, ""))
	}
}

func (r Review) title() string {
	var names []string
	for _, f := range r.Files {
		names = append(names, filepath.Base(f.Draft.Name))
	}
	return strings.Join(names, ", ")
}

func (r Review) header(out *bytes.Buffer, index []string) {
	decision := string(cmp.Or(r.Decision, "Not decided"))
	fmt.Fprintf(out, `<header><div class="decision %s">%s</div><h1>%s</h1>`,
		escape(strings.ToLower(strings.ReplaceAll(decision, " ", "-"))), escape(decision), escape(r.title()))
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
