package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/verdict/wording"
)

// maxHead is the most bytes that a title or a label can have.
const maxHead = 240

// maxWeighed is how many bytes of one unit are looked at for their meaning. The rest is kept all the same.
const maxWeighed = 64 << 10

// describe fills in all that follows from a unit's text.
func (u *Unit) describe(own string) {
	u.Text = strings.TrimSpace(own)
	if u.Shape == Code || u.Shape == Quote || u.Shape == Row || u.Shape == Header {
		u.Words, u.Rest = wording.Scan(text.Clip(u.Text, maxWeighed)), u.Text
	} else {
		u.describeHead()
	}
	end := strings.TrimRight(u.Text, "*_ ")
	u.LeadsIn = strings.HasSuffix(end, ":") || strings.HasSuffix(end, "：")
	u.IsField = u.ID == "" && u.HeadWords.First(wording.Clause).Only(wording.Field)
	u.Tag, u.SaysNone = u.openingMarks(), u.saysNone()
}

func (u *Unit) describeHead() {
	u.Text, u.Box = CutBox(u.Text)
	u.Words = wording.Scan(text.Clip(u.Text, maxWeighed))
	u.Head, u.Rest, u.Bold = cutHead(u.Text)
	if u.Shape == Heading && (u.Head == "" || u.Rest == "") {
		u.Head, u.Rest = strings.Trim(u.Text, "*:： "), ""
	}
	count := 0
	for count < len(u.Words) && u.Words[count].Start < len(u.Text)-len(u.Rest) {
		count++
	}
	u.HeadWords, u.ID = u.Words[:count], idOf(u.Text, u.Words)
	// In "**Verdict: Approved**" the bold takes in the value too.
	if label := u.HeadWords.First(wording.Clause); u.Shape != Heading && len(label) < count && label.Only(wording.Decision) && u.Words[len(label):].Head(4).Rulings().Has(wording.Ruling) {
		u.Head, _, _ = strings.Cut(strings.Replace(u.Head, "：", ":", 1), ":")
		u.HeadWords, u.Rest = label, strings.Replace(u.Text[u.Words[len(label)].Start:], "**", "", 1)
	}
	if strings.EqualFold(u.Head, "id") {
		u.ID = idPattern().FindString(strings.TrimLeft(u.Rest, "'\"`"))
	}
}

// CutBox removes the check box that opens s.
func CutBox(s string) (string, Box) {
	if s == "" || s[0] != '[' && s[0] != '(' && s[0] < utf8.RuneSelf {
		return s, ""
	}
	for i, box := range [...]string{"[ ]", "[]", "( )", "☐", "[x]", "[X]", "(x)", "(X)", "(•)", "[✓]", "[✔]", "[✅]", "☑", "☒"} {
		rest, found := strings.CutPrefix(s, box)
		if !found || strings.HasPrefix(rest, "(") {
			continue
		}
		rest = strings.TrimLeft(rest, " \t\ufe0f")
		if i < 4 {
			return rest, Unticked
		}
		return rest, Ticked
	}
	return s, ""
}

func trimSymbols(s string) string {
	return strings.TrimLeftFunc(s, func(r rune) bool {
		return r == ' ' || r == '\ufe0f' || r >= utf8.RuneSelf && unicode.Is(unicode.So, r)
	})
}

// TrimSeparator removes what stands between a label and its value, but not the
// start of "--force", of ">5 ms" or of a list on the next line.
func TrimSeparator(s string) string {
	s = strings.TrimLeft(s, ":： \t")
	for _, separator := range [...]string{"- ", "-- ", "-> ", "=> ", ". ", "—", "–", "→"} {
		s = strings.TrimPrefix(s, separator)
	}
	return strings.TrimSpace(s)
}

// cutHead splits off a bold title, or else a short label that ends in a colon.
func cutHead(s string) (head, rest string, bold bool) {
	opening := trimSymbols(s)
	if strings.HasPrefix(opening, "**") || strings.HasPrefix(opening, "__") {
		end := strings.Index(text.Clip(opening[2:], maxHead), opening[:2])
		if end > 0 {
			return strings.TrimRight(opening[2:2+end], ":： "), TrimSeparator(opening[4+end:]), true
		}
	}
	at := strings.IndexFunc(text.Clip(opening, 60), func(r rune) bool { return r == ':' || r == '：' || r == '\n' || r == '`' || r == '"' })
	if at <= 0 || strings.Count(opening[:at], " ") > 5 {
		return "", s, false
	}
	if strings.HasPrefix(opening[at:], "：") || strings.HasPrefix(opening[at:], ": ") || strings.HasPrefix(opening[at:], ":\n") || opening[at:] == ":" {
		return strings.Trim(opening[:at], "*_ "), TrimSeparator(opening[at:]), false
	}
	return "", s, false
}

var idPattern = text.Pattern(`^(?:[A-Za-z]{1,12}[-_]?)?\d{1,3}(?:[.-]\d{1,3})*[A-Za-z]?\b|^[A-Za-z][.)] `)

// idOf is the number or code that opens a text, after a word such as "Issue" if there is one.
func idOf(s string, w wording.Words) string {
	for len(w) > 0 && w[0].Means&wording.Symbol != 0 {
		w = w[1:]
	}
	tagged := false
	for len(w) > 1 && w[0].Means&(wording.Tag|wording.Rank|wording.Detail) != 0 && w[0].Means&wording.Number == 0 && w[1].Pause == wording.NoPause {
		w, tagged = w[1:], true
	}
	if len(w) == 0 || w[0].End-w[0].Start > 1 && !w.Head(2).Has(wording.Number) {
		return ""
	}
	rest := text.Clip(s[w[0].Start:], 40)
	if tagged && len(rest) > 1 && rest[1] == ':' {
		return rest[:1]
	}
	id := idPattern().FindString(rest)
	isCount := !tagged && strings.Trim(id, "0123456789") == "" && !strings.ContainsAny(text.Clip(rest[len(id):], 1), ".):")
	if isCount {
		return ""
	}
	return strings.TrimRight(id, ".) ")
}

var bulletPattern = text.Pattern(`^(?:[•◦▪・]\s*|\(?\d{1,2}[)）、]\s*|\(?[a-h]\) |\d{1,2}\. )`)

// codePattern matches an id that opens a line, such as "N2" or "[R1-02]", or a linter's place.
var codePattern = text.Pattern(`^(?:\[[A-Za-z]{1,12}|[A-Z]{1,3})-?\d[\d.-]*[\] :]|^[\w./-]+\.md:\d+:`)

// opensUnit reports whether a line within a paragraph starts something new to a reader's eye.
func opensUnit(line, above string) bool {
	first, _ := utf8.DecodeRuneInString(line)
	_, box := CutBox(line)
	if box != "" || bulletOf(line) != "" || trimSymbols(line) != line {
		return true
	}
	head, rest, bold := cutHead(line)
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(above))
	wrapped := (unicode.IsLetter(last) || last == ',') && len(above) > 60
	if bold {
		return !wrapped || hasColon(line, head)
	}
	mayBeCode := first == '[' || !wrapped && unicode.IsUpper(first) || strings.Contains(line, ".md:")
	if mayBeCode && codePattern().MatchString(text.Clip(line, 80)) {
		return true
	}
	if head == "" && first == '[' {
		head, _, _ = strings.Cut(text.Clip(line, 24), "]")
	}
	if head != "" && (!wrapped || !unicode.IsLower(first)) {
		const labels = wording.Field | wording.Role | wording.Rank | wording.Tag | wording.Reviewer | wording.Meta | wording.Title
		return wording.Scan(head).Only(labels) || strings.Contains(head, "_") || rest == "" && !unicode.IsLower(first) || head == strings.ToUpper(head) && len(head) > 1
	}
	// A line in bold is a title, and a short one was not wrapped, so what follows is not part of it.
	const short, shortSentence = 40, 60
	head, rest, bold = cutHead(strings.TrimSpace(above))
	endsSentence := strings.ContainsRune(".?!。", last) && !unicode.IsLower(first) && len(above) < shortSentence
	isTerse := len(above) < short && len(line) < shortSentence && (unicode.IsLetter(last) || unicode.IsDigit(last)) && !strings.HasSuffix(line, ".")
	return bold && rest == "" && !unicode.IsLower(first) || head == "" && (endsSentence || isTerse)
}

// bulletOf is the list marker that opens a line and that Markdown did not take for one.
func bulletOf(line string) string {
	if len(line) < 2 || line[0] > '9' && line[0] < utf8.RuneSelf && line[1] != ')' || line[0] == '*' {
		return ""
	}
	return bulletPattern().FindString(text.Clip(line, 12))
}

var enumerationPattern = text.Pattern(`[:,;.] (?i:and )?(\(\d\)|\d[.)]) `)

// enumeration finds the items of a list that is written within one line: "Two things: (1) this, (2) that".
func enumeration(line string) (starts []int) {
	if !strings.Contains(line, ": 1") && !strings.Contains(line, ": (1)") {
		return nil
	}
	for _, match := range enumerationPattern().FindAllStringSubmatchIndex(text.Clip(line, 4000), 20) {
		if strings.Trim(line[match[2]:match[3]], "().")[0] == byte('1'+len(starts)) {
			starts = append(starts, match[2])
		}
	}
	if len(starts) < 2 {
		return nil
	}
	return starts
}

// hasColon reports whether a colon follows the head that a line starts with.
func hasColon(line, head string) bool {
	const markup = 6 // room for the emphasis around the head
	return strings.Contains(text.Clip(line, len(head)+markup), ":")
}
