package design

import (
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// Requirement is an item of the requirements section.
type Requirement struct {
	ID   string // its label, such as "R010"; "REQ-3" for a third item without one
	Text string
	Span text.Span
}

var (
	requirementLabel = text.Pattern(`^(?:\[[ xX]\] )?[*\x60\[(]*((?i:req|r|[a-z]{1,2}r|ac)[- ]?\d+(?:\.\d+)?)\b[*\x60\]):.]*\s*(?:[-—–:] )?`)
	// citation takes in what follows an id: "R010-R090", "REQ-1, 2".
	citation  = text.Pattern(`\b((?:(?i:req(?:uirement)?s?)[- .]{0,2}|(?:R|N?FR|[A-Z]R-|AC)-?)\d+(?:\.\d+)?)\b(?: ?(?:-|–|\.\.|to) ?((?:(?i:req)|R|N?FR)[- ]?\d+)\b)?((?:, ?\d+)+\))?`)
	number    = text.Pattern(`\d+`)
	onlyDigit = text.Pattern(`^[\d, ]+$`)
)

func requirements(blocks []block) []Requirement {
	var found []Requirement
	var section *heading
	for _, b := range blocks {
		if b.Kind == markdown.Heading {
			if section != nil && b.Level <= section.level {
				if len(found) > 0 {
					break
				}
				section = nil
			}
			if section == nil && isRequirementsHeading(b.under) {
				section = b.under
			}
		}
		switch {
		case section == nil:
		case b.Kind == markdown.Item && b.Parent.Parent == nil && len(b.Children) > 0:
			words := strings.Join(strings.Fields(b.doc.Content(b.Children[0])), " ")
			if label := requirementLabel().FindStringSubmatch(words); label != nil {
				found = append(found, Requirement{label[1], words[len(label[0]):], b.place(b.Span)})
			} else if b.Ordered {
				found = append(found, Requirement{"REQ-" + strconv.Itoa(len(found)+1), words, b.place(b.Span)})
			}
		case b.Kind == markdown.Table:
			for _, l := range newTable(b).lines() {
				if label := requirementLabel().FindStringSubmatch(l.cell(0)); label != nil {
					found = append(found, Requirement{label[1], l.cell(1), l.Span})
				}
			}
		}
	}
	return found
}

var requirementsHeading = text.Pattern(`^(\[\w+\] *)?[\d. *]*((functional|product) )?requirements\b`)

func isRequirementsHeading(h *heading) bool { return requirementsHeading().MatchString(h.title) }

// requirementKey is the same for "R3", "REQ-3" and "Req 03".
func requirementKey(id string) string {
	digits := strings.IndexAny(id, "0123456789")
	prefix := strings.ToUpper(strings.Trim(id[:digits], "-. "))
	if strings.HasPrefix(prefix, "REQ") {
		prefix = "R"
	}
	return prefix + strings.TrimLeft(id[digits:], "0")
}

// maxRange bounds what one citation such as "R010-R090" can stand for.
const maxRange = 100

// resolveRequirements gives each row the ids that it cites, spelled as the
// requirements section spells them.
func resolveRequirements(rows []Row, requirements []Requirement) {
	index := map[string]int{}
	for i := range requirements {
		index["R"+strconv.Itoa(i+1)] = i // "REQ-3" is the third, unless a label says otherwise
	}
	for i, r := range slices.Backward(requirements) {
		index[requirementKey(r.ID)] = i
	}
	for i := range rows {
		var ids []string
		var citations [][]string
		for _, span := range nearDigits(rows[i].citing) {
			citations = append(citations, citation().FindAllStringSubmatch(span.Of(rows[i].citing), maxRange-min(maxRange, len(citations)))...)
		}
		for _, cited := range citations {
			first, known := index[requirementKey(cited[1])]
			if cited[2] != "" && known {
				if last := index[requirementKey(cited[2])]; last > first && last-first < maxRange {
					for _, r := range requirements[first:last] {
						ids = append(ids, r.ID)
					}
				}
			}
			names := []string{cited[1], cited[2]}
			for _, n := range number().FindAllString(cited[3], maxRange) {
				names = append(names, strings.TrimRight(cited[1], "0123456789")+n)
			}
			for _, name := range slices.DeleteFunc(names, func(s string) bool { return s == "" }) {
				if at, known := index[requirementKey(name)]; known {
					name = requirements[at].ID
				}
				ids = append(ids, name)
			}
		}
		rows[i].Requirements = distinct(ids)
	}
}

func distinct(names []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		again := seen[name]
		seen[name] = true
		return again
	})
}

// nearDigits is the stretches of s that could hold a citation, with a margin. Searching only those is many times quicker.
func nearDigits(s string) (spans []text.Span) {
	const reach = len(" (requirements - ") + 1
	for at := range len(s) {
		if s[at] < '0' || s[at] > '9' {
			continue
		}
		span := text.Span{Start: max(0, at-reach), End: min(len(s), at+reach)}
		if last := len(spans) - 1; last >= 0 && span.Start <= spans[last].End {
			spans[last].End = span.End
		} else {
			spans = append(spans, span)
		}
	}
	return spans
}

// WithoutCitations drops the "(REQ-3)" from a row's words.
func WithoutCitations(s string) string {
	var out strings.Builder
	done := 0
	for _, span := range nearDigits(s) {
		without := citation().ReplaceAllStringFunc(span.Of(s), func(cited string) string { return cited[len(strings.TrimSuffix(cited, ")")):] })
		out.WriteString(s[done:span.Start] + emptyBrackets().ReplaceAllString(without, ""))
		done = span.End
	}
	return strings.TrimSpace(out.String() + s[done:])
}

var emptyBrackets = text.Pattern(`(^| )(\([, ]*\)|\[[, ]*\]$)`)
