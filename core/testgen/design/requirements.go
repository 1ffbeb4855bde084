package design

import (
	"iter"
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
	citation  = text.Pattern(`^((?:(?i:req(?:uirement)?s?)[- .]{0,2}|(?:R|N?FR|[A-Z]R-|AC)-?)\d+(?:\.\d+)?)\b(?: ?(?:-|–|\.\.|to) ?((?:(?i:req)|R|N?FR)[- ]?\d+)\b)?((?:, ?\d+)+\))?`)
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

const (
	maxRange    = 100 // bounds a row's citations, and what one such as "R010-R090" can stand for
	maxCitation = 600 // bytes, which is room for a list of that many numbers
)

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
		count := 0
		for _, cited := range citationsIn(rows[i].citing) {
			count++
			if count > maxRange {
				break
			}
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
	if len(names) < 2 {
		return names
	}
	seen := map[string]bool{}
	return slices.DeleteFunc(names, func(name string) bool {
		again := seen[name]
		seen[name] = true
		return again
	})
}

// citationsIn yields where each citation starts, and its parts. The pattern is slow
// to fail, so it is tried only at words that open as a citation does.
func citationsIn(s string) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		for at := 0; at < len(s); at++ {
			if at > 0 && isNameRune(rune(s[at-1])) || !opensCitation(s[at:]) {
				continue
			}
			parts := citation().FindStringSubmatch(text.Head(s[at:], maxCitation))
			if parts == nil {
				continue
			}
			if !yield(at, parts) {
				return
			}
			at += len(parts[0]) - 1
		}
	}
}

func opensCitation(s string) bool {
	head := s[:min(3, len(s))]
	isCapitals := len(head) > 1 && 'A' <= head[0] && head[0] <= 'Z' && head[1] < 'a'
	return strings.EqualFold(head, "req") || isCapitals && (strings.HasPrefix(head, "AC") || strings.Contains(head, "R"))
}

// WithoutCitations drops the "(REQ-3)" from a row's words.
func WithoutCitations(s string) string {
	without := withoutIDs(s)
	if len(without) < len(s) {
		without = emptyBrackets().ReplaceAllString(without, "")
	}
	return strings.TrimSpace(without)
}

// withoutIDs drops the citations, but not the brackets around them.
func withoutIDs(s string) string {
	var out strings.Builder
	done := 0
	for at, parts := range citationsIn(s) {
		out.WriteString(s[done:at])
		done = at + len(strings.TrimSuffix(parts[0], ")"))
	}
	return out.String() + s[done:]
}

var emptyBrackets = text.Pattern(`(^| )(\([, ]*\)|\[[, ]*\]$)`)
