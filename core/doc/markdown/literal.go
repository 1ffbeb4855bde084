package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"

	"redline/core/doc/text"
)

// masker finds what must show as it was typed, although CommonMark would read
// markup in it: math, paths, globs and addresses. It gives goldmark a copy of
// the text, of the same length, in which those characters are letters.
type masker struct {
	src    string
	styles []Style
	masked []byte // nil until something is masked
	// A search for the end of math that found none need not be made again.
	unclosed map[string]bool
	// wordEnd is the end of the last word that was checked for being a Windows path.
	wordEnd int
}

var mayOpenLiteral = [256]bool{'*': true, '_': true, '`': true, '[': true, '\\': true, '$': true, ':': true, '.': true}

// mask marks the literal bytes and the code spans of src, and returns what is left to parse.
func mask(src string, styles []Style) string {
	m := masker{src: src, styles: styles}
	for at := 0; at < len(src); {
		if mayOpenLiteral[src[at]] {
			at = max(m.step(at), at+1)
		} else {
			at++
		}
	}
	if m.masked == nil {
		return src
	}
	return string(m.masked)
}

// step deals with the sign at an offset, and returns where to go on.
func (m *masker) step(at int) int {
	switch rest := m.src[at:]; rest[0] {
	case '`':
		return m.code(at)
	case '$':
		return m.literal(at, at+m.dollarMathLen(rest))
	case '\\':
		return m.backslash(at)
	case '[':
		return m.bracket(at)
	case '*':
		return m.asterisks(at)
	case '_':
		return m.underscores(at)
	case ':', '.':
		if strings.HasPrefix(rest, "://") || rest[0] == '.' && strings.HasSuffix(m.src[:at], "www") {
			return m.literal(at+1, at+addressLen(rest))
		}
	}
	return at
}

func (m *masker) fill(start, end int, with byte) {
	if m.masked == nil {
		m.masked = []byte(m.src)
	}
	for i := start; i < end; i++ {
		m.masked[i] = with
	}
}

func (m *masker) mark(start, end int, style Style) {
	for i := start; i < end; i++ {
		m.styles[i] = style
	}
}

func (m *masker) literal(start, end int) int {
	if start < end {
		m.fill(start, end, 'x')
		m.mark(start, end, Literal)
	}
	return end
}

func runLen(s string) int { return len(s) - len(strings.TrimLeft(s, s[:1])) }

// FenceOf is the run of marks that opens a fenced block.
func FenceOf(block string) string {
	block = strings.TrimSpace(block)
	return block[:runLen(block)]
}

// code styles a code span itself, which spares most paragraphs a parse.
func (m *masker) code(at int) int {
	ticks, end := runLen(m.src[at:]), at+CodeSpanLen(m.src[at:])
	if end > at+ticks {
		m.fill(at, end, '.')
		m.mark(at, end, CodeSpan|Markup)
		m.mark(at+ticks, end-ticks, CodeSpan)
	}
	return end
}

// closing is the length of s up to the end of the first closer after its two opening bytes, or 0.
func (m *masker) closing(s, closer string) int {
	if m.unclosed[closer] {
		return 0
	}
	n := strings.Index(s[2:], closer)
	if n < 0 {
		if m.unclosed == nil {
			m.unclosed = map[string]bool{}
		}
		m.unclosed[closer] = true
		return 0
	}
	return 2 + n + len(closer)
}

// dollarMathLen is the length of the math that opens s, or 0 for a price or a variable.
func (m *masker) dollarMathLen(s string) int {
	if strings.HasPrefix(s, "$$") {
		return m.closing(s, "$$")
	}
	end := 1
	for ; end < len(s) && s[end] != '$' && s[end] != '`'; end++ {
		if s[end] == '\\' {
			end++
		}
	}
	if end >= len(s) || s[end] != '$' {
		return 0
	}
	math := s[1:end]
	isTeX := strings.ContainsAny(math, `\^{`)
	isTight := strings.TrimSpace(math) == math && (end+1 == len(s) || !util.IsAlphaNumeric(s[end+1]))
	if !isTeX && !isTight {
		return 0
	}
	return end + 1
}

func (m *masker) backslash(at int) int {
	rest := m.src[at:]
	if end := m.windowsPath(at); end > at {
		return m.literal(at, end)
	}
	for _, pair := range [...][2]string{{`\(`, `\)`}, {`\[`, `\]`}} {
		if strings.HasPrefix(rest, pair[0]) {
			return max(m.literal(at, at+m.closing(rest, pair[1])), at+2)
		}
	}
	if len(rest) > 2 && (rest[1] == '.' && util.IsAlphaNumeric(rest[2]) || strings.HasPrefix(rest, `\*.`) && util.IsAlphaNumeric(m.byteAt(at+3))) {
		return m.literal(at, at+2) // dir\.git and src\*.go
	}
	return at + 2
}

func (m *masker) byteAt(at int) byte {
	if at < 0 || at >= len(m.src) {
		return ' '
	}
	return m.src[at]
}

// windowsPath is the end of the word from a backslash on, if that word is a
// path or a pattern: some backslash in it can be no escape.
func (m *masker) windowsPath(at int) int {
	if at < m.wordEnd {
		return at
	}
	rest := m.src[at:]
	if n := strings.IndexAny(rest, " \t\n`<>"); n >= 0 {
		rest = rest[:n]
	}
	m.wordEnd = at + len(rest)
	rest, _, _ = strings.Cut(rest, "](")
	before := m.src[:at]
	isPath := m.byteAt(at-1) == ':' && util.IsAlphaNumeric(m.byteAt(at-2)) && !util.IsAlphaNumeric(m.byteAt(at-3)) ||
		m.byteAt(at-1) == '.' && !util.IsAlphaNumeric(m.byteAt(len(strings.TrimRight(before, "."))-1))
	for i := range len(rest) - 1 {
		isPath = isPath || rest[i] == '\\' && util.IsAlphaNumeric(rest[i+1])
	}
	if !isPath || strings.HasPrefix(rest, `\(`) || strings.HasPrefix(rest, `\[`) {
		return at
	}
	word := strings.TrimRight(rest, wordClosers)
	if strings.HasSuffix(word, `\`) && word != rest {
		return at + len(word) + 1 // what a last backslash would escape
	}
	return at + len(word)
}

// wordClosers may follow an address or a path without being a part of it.
const wordClosers = "*_~.,:;!?)]'\""

// addressLen is the length of the rest of a bare address.
func addressLen(s string) int {
	n := strings.IndexFunc(s, func(r rune) bool { return r <= ' ' || r > unicode.MaxASCII || strings.ContainsRune("<>`()[]\"", r) })
	if n >= 0 {
		s = s[:n]
	}
	return len(strings.TrimRight(s, wordClosers))
}

// bracket keeps a link's definition as typed, and marks a footnote's label.
func (m *masker) bracket(at int) int {
	rest := m.src[at:]
	if n := footnoteLabelLen(rest); n > 0 && m.byteAt(at+n) != '(' {
		m.fill(at, at+n, '.')
		m.mark(at, at+n, Literal|Label)
		return at + n
	}
	if at > 0 && m.src[at-1] != '\n' {
		return at
	}
	line := text.FirstLine(rest)
	if _, _, ok := definition(line); ok {
		return m.literal(at, at+len(line))
	}
	return at
}

func isWide(r rune) bool {
	return r > unicode.MaxLatin1 && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul) ||
		0x3000 <= r && r <= 0x30ff || 0xff00 <= r && r <= 0xffef)
}

func isAlphanumeric(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

// around is the characters on the two sides of a span, with a space for the text's ends.
func (m *masker) around(start, end int) (before, after rune) {
	before, after = ' ', ' '
	if start > 0 {
		before, _ = utf8.DecodeLastRuneInString(m.src[:start])
	}
	if end < len(m.src) {
		after, _ = utf8.DecodeRuneInString(m.src[end:])
	}
	return before, after
}

// opensExtension reports whether the likes of ".go" start at an offset.
func (m *masker) opensExtension(at int) bool {
	return m.byteAt(at) == '.' && (util.IsAlphaNumeric(m.byteAt(at+1)) || m.byteAt(at+1) == '{')
}

// asterisks keeps those of arithmetic and of globs.
func (m *masker) asterisks(at int) int {
	end := at + runLen(m.src[at:])
	before, after := m.around(at, end)
	endsTerm := isAlphanumeric(before) || before == ')' || before == ']'
	var literal bool
	if end-at == 1 {
		literal = endsTerm && (isAlphanumeric(after) || after == '(') ||
			strings.ContainsRune("/_", before) || strings.ContainsRune("/_", after) || m.opensExtension(end)
	} else {
		literal = endsTerm && isAlphanumeric(after) && !isWide(before) && !isWide(after) ||
			before == '/' && !isAlphanumeric(after)
	}
	if literal {
		return m.literal(at, end)
	}
	m.flank(at-utf8.RuneLen(before), before, after)
	m.flank(end, after, before)
	return end
}

// flank lets emphasis open and close beside Chinese, Japanese and Korean text,
// which has no spaces to part a delimiter from punctuation. A wide character
// is masked as punctuation if it faces some, and else as a letter.
func (m *masker) flank(at int, r, facing rune) {
	if !isWide(r) || unicode.IsSpace(r) {
		return
	}
	with := byte('x')
	if !isWide(facing) && (unicode.IsPunct(facing) || unicode.IsSymbol(facing)) {
		with = '.'
	}
	m.fill(at, at+utf8.RuneLen(r), with)
}

// underscores keeps those of names and paths.
func (m *masker) underscores(at int) int {
	end := at + runLen(m.src[at:])
	before, after := m.around(at, end)
	besideGlob := before == '*' && m.styles[at-1]&Literal != 0 || after == '*' && m.byteAt(end+1) != '*'
	if isAlphanumeric(before) && isAlphanumeric(after) || before == '.' && isAlphanumeric(after) || besideGlob ||
		strings.ContainsRune("/@", before) || strings.ContainsRune("/@", after) || m.opensExtension(end) {
		return m.literal(at, end)
	}
	return end
}
