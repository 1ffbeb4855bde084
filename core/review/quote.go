package review

import (
	"slices"
	"strings"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Quote is an edit by the words around it, so that a fix which has lost its
// text can be found again when that text comes back.
type Quote struct {
	File   string `json:"file"`
	Before string `json:"before,omitempty"`
	Old    string `json:"old,omitempty"`
	After  string `json:"after,omitempty"`
	New    string `json:"new,omitempty"`
}

// quoteContext is how many bytes a quote keeps on either side of its edit.
const quoteContext = 32

func quotesOf(r *Review, fix finding.Edits) []Quote {
	var quotes []Quote
	for _, d := range r.Documents {
		quotes = append(quotes, quoteEdits(d.Name, d.Text, fix[d.Name])...)
	}
	return quotes
}

func quoteEdits(file, src string, edits []text.Edit) []Quote {
	quotes := make([]Quote, len(edits))
	for n, e := range edits {
		from, to := max(0, e.Start-quoteContext), min(len(src), e.End+quoteContext)
		for from > 0 && !utf8.RuneStart(src[from]) {
			from--
		}
		for to < len(src) && !utf8.RuneStart(src[to]) {
			to++
		}
		quotes[n] = Quote{
			File: file, New: asRecorded(e.New),
			Before: asRecorded(src[from:e.Start]), Old: asRecorded(e.Of(src)), After: asRecorded(src[e.End:to]),
		}
	}
	return quotes
}

// quotesByID gives the quotes for an event that adds findings.
func quotesByID(r *Review, findings []finding.Finding) map[string][]Quote {
	var all map[string][]Quote
	for _, f := range findings {
		if f.Fix.Edits == nil || f.Source == finding.FromDraft { // those are found in the text itself
			continue
		}
		if all == nil {
			all = map[string][]Quote{}
		}
		all[f.ID] = quotesOf(r, f.Fix.Edits)
	}
	return all
}

// locate is Locate in the working texts.
func locate(r *Review, quotes []Quote) finding.Edits {
	if len(quotes) == 0 {
		return nil
	}
	return remembered(&r.plans.located, &quotes[0], func() finding.Edits {
		return Locate(quotes, func(file string) string { return named(r, file).Text })
	})
}

// Locate gives the edits that some quotes stand for, if each is in its file's text exactly once.
func Locate(quotes []Quote, textOf func(file string) string) finding.Edits {
	fix := finding.Edits{}
	for _, q := range quotes {
		e, found := q.find(textOf(q.File))
		last := len(fix[q.File]) - 1
		if !found || last >= 0 && fix[q.File][last].End > e.Start {
			return nil
		}
		fix[q.File] = append(fix[q.File], e)
	}
	return fix
}

func (q Quote) find(src string) (e text.Edit, found bool) {
	whole := q.Before + q.Old + q.After
	at := strings.Index(src, whole)
	end := at + len(whole)
	// A short side was cut by the edge of the text, and must still lie there.
	atEdges := (len(q.Before) >= quoteContext || at == 0) && (len(q.After) >= quoteContext || end == len(src))
	lostBytes := slices.ContainsFunc([]string{whole, q.New}, func(s string) bool { return strings.ContainsRune(s, utf8.RuneError) })
	if at < 0 || whole == "" || !atEdges || lostBytes || strings.LastIndex(src, whole) != at {
		return e, false
	}
	return text.Edit{Span: text.Span{Start: at + len(q.Before), End: end - len(q.After)}, New: q.New}, true
}

// asRecorded is a string as it comes back from the journal, whose JSON cannot
// hold invalid UTF-8.
func asRecorded(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	return string([]rune(s))
}
