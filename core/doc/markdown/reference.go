package markdown

import (
	"strings"

	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/util"

	"redline/core/doc/text"
)

// maxLabel is the longest label of a link or a footnote.
const maxLabel = 200

// definition reads a line such as `[label]: target "title"`.
func definition(line string) (label, target string, ok bool) {
	if !strings.HasPrefix(line, "[") || strings.HasPrefix(line, "[^") {
		return "", "", false
	}
	label, _, ok = strings.Cut(text.Clip(line[1:], maxLabel), "]:")
	if !ok || strings.TrimSpace(label) == "" || strings.ContainsAny(label, "[]") {
		return "", "", false
	}
	target, title, _ := strings.Cut(strings.TrimSpace(line[len("[]:")+len(label):]), " ")
	title = strings.TrimSpace(title)
	return label, strings.Trim(target, "<>"), target != "" && (title == "" || strings.ContainsAny(title[:1], `"'(`))
}

// definitions is the target of each label. The first definition counts.
func definitions(d *Doc) map[string]string {
	targets := map[string]string{}
	for b := range Walk(d.Blocks) {
		if b.Kind != Paragraph {
			continue
		}
		for _, line := range b.Lines {
			label, target, ok := definition(line.Of(d.Text))
			if !ok {
				break
			}
			key := util.ToLinkReference([]byte(label))
			if targets[key] == "" {
				targets[key] = target
			}
		}
	}
	return targets
}

// target is where a reference link's label leads. d may be nil.
func (d *Doc) target(label string) (string, bool) {
	if d == nil || d.targets == nil || len(label) > maxLabel || strings.TrimSpace(label) == "" {
		return "", false
	}
	target, ok := d.targets()[util.ToLinkReference([]byte(label))]
	return target, ok
}

// linked lets goldmark, which parses one block at a time, see the definitions of the whole document.
type linked struct {
	parser.Context
	doc *Doc
}

func (l linked) Reference(label string) (parser.Reference, bool) {
	target, ok := l.doc.target(label)
	if !ok {
		return nil, false
	}
	return parser.NewReference([]byte(label), []byte(target), nil), true
}

// footnoteLabelLen is the length of the "[^label]" that opens s, or 0.
func footnoteLabelLen(s string) int {
	if !strings.HasPrefix(s, "[^") {
		return 0
	}
	end := 2 + strings.IndexAny(text.Clip(s[2:], maxLabel), "[] \t\n")
	if end <= 2 || s[end] != ']' {
		return 0
	}
	return end + 1
}
