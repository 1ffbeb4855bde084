package verdict

import (
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/patch"
	"redline/core/doc/text"
	"redline/core/finding"
)

// readPatch makes a finding of each hunk. Its context is exact, so all is kept.
func (r *reader) readPatch(src *text.Source) {
	r.doubt = "it is a diff, which proposes changes but states no decision"
	end := 0
	for _, h := range patch.Hunks(src.Text, false) {
		r.addRemark(src.Origin(end), Remark{Text: src.Text[end:h.Start]})
		first, last := h.Changed()
		change := replacement(h.Lines)
		p := Point{File: h.File, Line: max(1, h.Line+first)}
		p.Kind, p.Severity, p.Title = finding.Issue, finding.Minor, "Proposed change"
		p.Body = "````diff\n" + strings.Join(h.Lines[first:last+1], "\n") + "\n````"
		p.EndLine = p.Line + strings.Count(replacement(h.Lines[first:last+1]).Old, "\n")
		if change.File = h.File; change.Old == "" {
			p.Addition, p.Pinned = change.New, true // with no context, only its line says where it goes
		} else {
			p.Replacements = []Replacement{change}
		}
		r.add(part{start: src.Origin(h.Start), point: &candidate{Point: p, declared: true}})
		end = h.End
	}
	r.addRemark(src.Origin(end), Remark{Text: src.Text[end:]})
}

// narrowed is the hunk with as little context as will find it, since a reviewer
// who writes a diff by hand often misquotes the lines around it.
func narrowed(h patch.Hunk) Replacement {
	const minOld = 24 // bytes, from which replaced text is likely to occur only once
	first, last := h.Changed()
	if bare := replacement(h.Lines[first : last+1]); len(bare.Old) >= minOld && bare.New != "" {
		return bare
	}
	for above := first - 1; above >= 0; above-- {
		if strings.TrimSpace(h.Lines[above]) != "" {
			return replacement(h.Lines[above : last+1])
		}
	}
	return replacement(h.Lines[first:])
}

func replacement(lines []string) (change Replacement) {
	change.Old, change.New = patch.Sides(lines)
	return change
}

// replacementsInDiff is the changes in a diff within a finding, other than those to source code.
func replacementsInDiff(diff string) (found []Replacement) {
	for _, h := range patch.Hunks(diff, true) {
		change := narrowed(h)
		if strings.HasPrefix(change.Old, " ") && strings.HasPrefix(change.New, " ") && !strings.Contains(change.Old+change.New, "\n") {
			change = Replacement{Old: change.Old[1:], New: change.New[1:]} // written as "- old" and "+ new"
		}
		change.File = h.File
		if strings.TrimSpace(change.Old) != "" && (h.File == "" || mayBeDraft(h.File)) {
			found = append(found, change)
		}
	}
	return found
}

func mayBeDraft(file string) bool {
	return markdown.IsFileName(file) || strings.HasSuffix(file, ".txt")
}
