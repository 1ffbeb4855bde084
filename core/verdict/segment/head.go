package segment

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/verdict/wording"
)

// maxWeighed is how many bytes of one unit are looked at for their meaning. The rest is kept all the same.
const maxWeighed = 64 << 10

// newUnit fills in all that follows from a unit's text.
func newUnit(shape Shape, span text.Span, own string) *Unit {
	u := &Unit{Shape: shape, Own: span, Extent: span, Text: strings.TrimSpace(own)}
	if shape == Code || shape == Quote || shape == Row || shape == Header {
		u.Words, u.Rest = wording.Scan(text.Clip(u.Text, maxWeighed)), u.Text
	} else {
		u.describeHead()
	}
	end := strings.TrimRight(u.Text, "*_ ")
	u.LeadsIn = strings.HasSuffix(end, ":") || strings.HasSuffix(end, "：")
	u.IsField = u.ID == "" && u.HeadWords.First(wording.Clause).Only(wording.Field)
	u.Name, u.Tag, u.SaysNone = u.name(), u.openingMarks(), u.saysNone()
	u.IsGroup = u.namesAGroup()
	isBare := u.Head != "" && strings.Trim(u.Rest, ".:： ") == "" || u.Head == "" && u.IsGroup && len(u.Words) <= 5 && !strings.HasSuffix(u.Text, ".")
	if shape == Paragraph && isBare {
		u.Shape = Label
	}
	return u
}

// number notes the number of an item, if it has one.
func (u *Unit) number(marker string) {
	if marker != "" {
		u.Ordered, u.ID, u.IsField = true, cmp.Or(u.ID, marker), false
	}
}

// describeRow takes the id of a row, and reads one of two cells as a label and its value.
func (u *Unit) describeRow() {
	if len(u.Cells) == 0 {
		return
	}
	first := strings.Trim(u.Cells[0].Value, "*: ")
	if len(first) < 16 {
		u.ID = idPattern().FindString(first)
	}
	if len(u.Cells) == 2 && u.ID == "" {
		u.Head, u.Rest = first, u.Cells[1].Value
		u.HeadWords = u.Words.Head(len(wording.Scan(first)))
		u.IsField = u.HeadWords.Only(wording.Field)
	}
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
}

var boxPattern = text.Pattern(`^(?:(\[ ?\]|\( \)|☐)|\[[xX✓✔✅]\]|\([xX•]\)|[☑☒])[ \t\x{fe0f}]*`)

// CutBox removes the check box that opens s.
func CutBox(s string) (string, Box) {
	if !strings.ContainsAny(text.Head(s, 1), "[(☐☑☒") {
		return s, ""
	}
	switch m := boxPattern().FindStringSubmatch(text.Clip(s, 12)); {
	case m == nil || strings.HasSuffix(m[0], "]") && strings.HasPrefix(s[len(m[0]):], "("): // a link
		return s, ""
	case m[1] != "":
		return s[len(m[0]):], Unticked
	default:
		return s[len(m[0]):], Ticked
	}
}

func trimSymbols(s string) string {
	return strings.TrimLeftFunc(s, func(r rune) bool {
		return r == ' ' || r == '\ufe0f' || r >= utf8.RuneSelf && unicode.Is(unicode.So, r)
	})
}

var separatorPattern = text.Pattern(`^[:： \t]*(?:(?:--?|[-=]>|\.) |[—–→])?`)

// TrimSeparator removes what stands between a label and its value, but not the start of "--force", of ">5 ms" or of a list on the next line.
func TrimSeparator(s string) string {
	return strings.TrimSpace(s[len(separatorPattern().FindString(text.Clip(s, 16))):])
}

// cutHead splits off a bold title, or else a short label that ends in a colon.
func cutHead(s string) (head, rest string, bold bool) {
	const maxHead = 240 // bytes
	opening := trimSymbols(s)
	if strings.HasPrefix(opening, "**") || strings.HasPrefix(opening, "__") {
		end := strings.Index(text.Clip(opening[2:], maxHead), opening[:2])
		if end > 0 {
			return strings.TrimRight(opening[2:2+end], ":： "), TrimSeparator(opening[4+end:]), true
		}
	}
	at := strings.IndexAny(text.Clip(opening, 60), ":：\n`\"")
	if at <= 0 || strings.Count(opening[:at], " ") > 5 || strings.TrimSpace(text.Clip(opening[at:], 2)) != ":" && !strings.HasPrefix(opening[at:], "：") {
		return "", s, false
	}
	return strings.Trim(opening[:at], "*_ "), TrimSeparator(opening[at:]), false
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
	if len(w) == 0 || w[0].Len() > 1 && !w.Head(2).Has(wording.Number) {
		return ""
	}
	rest := text.Clip(s[w[0].Start:], 40)
	id := idPattern().FindString(rest)
	isCount := !tagged && strings.Trim(id, "0123456789") == "" && !strings.ContainsAny(text.Clip(rest[len(id):], 1), ".):")
	if isCount {
		return ""
	}
	return strings.TrimRight(id, ".) ")
}
