package folder

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/verdict"
)

// reportWords end the name or the title of a review that may cover several files.
const reportWords = reviewWords + " analysis report findings audit assessment"

// pairReports finds the reviews that names alone have not paired. Such a review is
// called one, has findings or a decision, and names the drafts that it covers.
func (p *pairing) pairReports(dir string, files []name) {
	for _, n := range files {
		if !n.markdown && n.review < 0 || p.paired[n.path] || p.verdicts[n.path] != nil || !isCalledReport(dir, n) {
			continue
		}
		file, err := text.ReadFile(filepath.Join(dir, n.path))
		covered := slices.DeleteFunc(slices.Clone(p.drafts), func(draft name) bool {
			return err != nil || draft.path == n.path || draft.isFurniture() || !mentions(file.Text, draft.path)
		})
		if len(covered) == 0 {
			continue
		}
		if v, err := verdict.Read(n.path, file.Text); err != nil || len(v.Points) == 0 && !v.Stated {
			continue
		}
		p.drafts = slices.DeleteFunc(p.drafts, func(draft name) bool { return draft.path == n.path })
		covered = specFirst(covered)
		for _, draft := range covered {
			p.verdicts[draft.path] = append(p.verdicts[draft.path], n.path)
			if _, grouped := p.leader[draft.path]; !grouped {
				p.leader[draft.path] = cmp.Or(p.leader[covered[0].path], covered[0].path)
			}
		}
	}
}

func isCalledReport(dir string, n name) bool {
	if n.review >= 0 || len(n.words) > 0 && text.OneOf(n.words[len(n.words)-1], reportWords) {
		return true
	}
	file, err := os.Open(filepath.Join(dir, n.path))
	if err != nil {
		return false
	}
	defer file.Close()
	opening, _ := io.ReadAll(io.LimitReader(file, 200)) // what cannot be read is no report
	subject, _, _ := strings.Cut(text.FirstLine(string(opening)), ":")
	title := words.Split(subject)
	return len(title) > 0 && (text.OneOf(title[0], reviewWords) || text.OneOf(title[len(title)-1], reportWords))
}

// mentions reports whether a text names a file, and not just the end of another's name.
func mentions(src, file string) bool {
	for before, rest, found := strings.Cut(src, file); found; before, rest, found = strings.Cut(rest, file) {
		last, _ := utf8.DecodeLastRuneInString(before)
		if !unicode.IsLetter(last) && !unicode.IsDigit(last) && last != '-' && last != '_' {
			return true
		}
	}
	return false
}

// specFirst puts the specification before the files that follow from it.
func specFirst(drafts []name) []name {
	if n := slices.IndexFunc(drafts, func(n name) bool { return text.OneOf(n.subject(), "spec proposal requirements") }); n > 0 {
		return slices.Concat(drafts[n:n+1], drafts[:n], drafts[n+1:])
	}
	return drafts
}
