package verdict

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// takeAnswer notes a unit that answers one of the draft's open questions. It
// reports whether the unit is such an entry, even one that leaves its question open.
func (p page) takeAnswer(tree *segment.Tree, u *segment.Unit, c classify.Context) bool {
	if _, goesOn := p.answers[u]; goesOn {
		return true
	}
	expected := c.Role == wording.Answers
	mayBe := expected || c.Role == wording.Questions || strings.HasPrefix(u.Text, "~~") || strings.Contains(u.Text, "RESOLVED")
	if !mayBe || u.Outdated || u.IsGroup || u.Shape == segment.Code || u.Shape == segment.Header || slices.ContainsFunc(tree.Within(u), classify.IsMarkedBlocker) {
		return false
	}
	var a Answer
	var ok bool
	switch u.Shape {
	case segment.Row:
		a, ok = answerOfFields(u.Cells)
		ok = ok && (expected || a.Question != "") // a column "Decision" alone lists what is yet to be decided
	case segment.Heading:
		a, ok = readAnswer("**"+u.Head+"** "+strings.TrimSpace(tree.Text[u.Own.End:u.Extent.End]), expected)
	default:
		a, ok = readAnswer(markdownOf(tree, u), expected)
	}
	if !ok && expected && u.Shape == segment.Item && !strings.HasSuffix(u.Text, "?") {
		a, ok = Answer{Text: markdownOf(tree, u)}, true
	}
	if ok && a.Question == "" && a.Number == 0 && u.Ordered {
		a.Number, _ = strconv.Atoi(u.ID)
	}
	// An entry may only say that there are no questions. "None" alone may be an answer to a numbered one.
	isFiller := a.Question == "" && (a.Number == 0 || u.Ordered) && segment.SaysNone(u.Words) && (u.Words.Has(wording.Questions) || len(u.Parent.Children) == 1)
	if ok && u.Box != segment.Unticked && a.answers() && !isFiller {
		parts := []string{a.Text}
		for _, line := range runOn(tree, u) {
			if strings.Contains(line.Text, "?") { // it is the next question
				break
			}
			parts, p.answers[line] = append(parts, line.Text), Answer{}
		}
		a.Text = strings.Join(parts, "\n")
		p.answers[u] = a
	}
	return ok && (expected || a.answers())
}

var openPattern = text.Pattern(`(?i)^[\s*_(\[]*(?:tb[dc]|todo|to be (?:decided|determined|confirmed)|n/a|unresolved|unanswered|undecided|unknown|unclear|pending|postponed|deferred|defer\W*$|` +
	`(?:still|left|remains|stays) (?:open|unresolved|undecided)|open\W*$|open [-—–(]|(?:can(?:not|'t)|could(?: not|n't)) (?:be )?(?:answer|resolve|decide|determine|say|tell)|unable to|` +
	`not (?:yet )?(?:answered|resolved|decided|addressed|sure|known)|no (?:answer|decision|opinion)|needs? (?:a |more |further )?(?:decision|discussion|input)|i do(?: not|n't) know|\?)`)

// answers reports whether an entry settles its question.
func (a Answer) answers() bool {
	question := wording.Scan(a.Question)
	noQuestion := len(question) > 0 && !strings.HasSuffix(a.Question, "?") && segment.SaysNone(question)
	return strings.Trim(a.Text, "* ") != "" && !openPattern().MatchString(text.Clip(a.Text, 80)) && !noQuestion
}

func answerOfFields(fields []segment.Field) (a Answer, ok bool) {
	for _, f := range fields {
		switch strings.ToLower(f.Label) {
		case "#", "id", "no", "number":
			a.Number, _ = strconv.Atoi(strings.TrimLeft(f.Value, "OQoq-#"))
		case "question", "open question", "q", "title", "topic":
			a.Question = f.Value
		case "answer", "a", "resolution", "response", "decision":
			a.Question, a.Text, ok = cmp.Or(a.Question, a.Text), f.Value, true
		case "text", "body", "recommendation":
			if ok {
				a.Question = cmp.Or(a.Question, f.Value)
			} else {
				a.Text = f.Value
			}
		}
	}
	return a, ok
}

var (
	// keyPattern matches "RESOLVED Q2 (cache):" and its many variants.
	keyPattern = text.Pattern(`(?i)^[\s*_\[]*(?:section [\d.]+\]?\s*)?((?:(?:resolved?|resolution|answer(?:ed| to)?|open|questions?|o?q)[\s\]*_#-]*\d*[\s*]*)+)` +
		`(?:(?:on|about|regarding|for) ([^:(\n]{1,80}))?(?:\(([^)\n]*)\))?[\s*]*(?::|—|–|- |\. )`)
	markPattern   = text.Pattern(`(?i)^[\s:→—–>✅-]*(\*\*|__)?\[?(?:resolved|resolution|answer(?:ed)?|a|decision|decided)(?: \([^)\n]*\))?(?:\]|(\*\*|__)? ?[:.—–]|(\*\*) )(\*\*(?:\s|$))?\s*`)
	numberPattern = text.Pattern(`\d+`)
)

// readAnswer reads an entry as an answer. Where answers are expected, it need not be labelled as one.
func readAnswer(entry string, expected bool) (a Answer, ok bool) {
	entry, _ = segment.CutBox(strings.TrimPrefix(entry, "- "))
	var marked, keyed, open bool
	if m := keyPattern().FindStringSubmatch(text.Clip(entry, 400)); m != nil {
		key := strings.ToLower(m[1])
		if strings.HasPrefix(key, "resolve ") && (m[2] != "" || strings.Contains(key, "questions")) {
			return a, false // it tells the author to resolve them
		}
		a.Question, keyed = cmp.Or(m[3], strings.TrimSpace(m[2])), strings.Contains(key, "q")
		marked, open = strings.Contains(key, "resol") || strings.Contains(key, "answer"), strings.Contains(key, "open")
		if inner := keyPattern().FindStringSubmatch(a.Question + ":"); inner != nil && len(inner[0]) > len(a.Question) {
			key, a.Question, keyed = key+inner[1], "", true
			marked = marked || !strings.ContainsAny(inner[1], "qQ")
		}
		a.Number, _ = strconv.Atoi(numberPattern().FindString(key))
		entry = afterLabel(m[0], entry[len(m[0]):])
	}
	answer, markedHere := cutMark(entry)
	asks := false
	if !markedHere {
		var question string
		question, answer = cutQuestion(entry, keyed || marked)
		asks = strings.HasSuffix(question, "?")
		a.Question = cmp.Or(question, a.Question)
		answer, markedHere = cutMark(answer)
	}
	a.Text = strings.TrimSpace(answer)
	if expected {
		return a, keyed || marked || markedHere || a.Question != ""
	}
	return a, (marked || markedHere) && (keyed || asks) || open && a.Number > 0 && !asks
}

// cutQuestion splits off a question that is struck out, in bold, or ends in a question mark.
func cutQuestion(entry string, labelled bool) (question, rest string) {
	for _, mark := range []string{"~~", "**"} {
		inner, opens := strings.CutPrefix(entry, mark)
		question, rest, closes := strings.Cut(inner, mark)
		if opens && closes && (!labelled || strings.Contains(question, "?")) {
			question, _ = segment.CutBox(strings.TrimLeft(question, "- "))
			return strings.Trim(question, `*_~"“”: `), segment.TrimSeparator(rest)
		}
	}
	end := strings.IndexByte(text.Clip(entry, 600), '?')
	if end < 0 || end+1 < len(entry) && strings.IndexAny(entry[end+1:], " \n*_\"'”)") != 0 || labelled && strings.Contains(entry[:end], ". ") {
		return "", entry
	}
	return strings.Trim(entry[:end+1], `*_"'“ `), segment.TrimSeparator(strings.TrimLeft(entry[end+1:], `*_"'”)`))
}

// cutMark removes a leading "**RESOLVED:**" or the like.
func cutMark(s string) (string, bool) {
	mark := markPattern().FindString(text.Clip(s, 120))
	return afterLabel(mark, s[len(mark):]), mark != ""
}

// boldPattern matches code, or else a mark that opens bold text, or else one that closes it.
var boldPattern = text.Pattern("`[^`]*`|([ (\n]\\*\\*)|(\\*\\*)(?:$|[ \n.,;:)*])")

// afterLabel is the text after a label. Where the label opens a bold run that goes on into
// the text, the mark that closes it is removed. Every other character stays as it is.
func afterLabel(label, rest string) string {
	open := strings.Count(label, "**") % 2
	for _, m := range boldPattern().FindAllStringSubmatchIndex(rest, 100*open) {
		switch opens, closes := m[2] >= 0, m[4] >= 0; {
		case opens:
			open++
		case closes && open == 1:
			return strings.TrimSpace(rest[:m[4]] + rest[m[5]:])
		case closes:
			open--
		}
	}
	return strings.TrimSpace(rest)
}
