package page

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
)

// WordAt is the word that holds an offset of the source, or else the character there.
func (p *Page) WordAt(offset int) text.Span {
	return wordAt(p.sheet.Text, p.within(text.At(offset)).Start)
}

func inWord(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || unicode.IsMark(r) }

// joins reports whether a character makes one word with its neighbours. In
// scripts that are written without spaces, each character is a step of its own.
func joins(r rune) bool {
	return inWord(r) && !unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
}

func wordAt(src string, at int) text.Span {
	char := charAt(src, at)
	if r, _ := utf8.DecodeRuneInString(char.Of(src)); !joins(r) {
		return char
	}
	return text.Span{
		Start: len(strings.TrimRightFunc(src[:char.Start], joins)),
		End:   len(src) - len(strings.TrimLeftFunc(src[char.Start:], joins)),
	}
}

func charAt(src string, at int) text.Span {
	for back := 1; back < utf8.UTFMax && 0 < at && at < len(src) && !utf8.RuneStart(src[at]); back++ {
		at--
	}
	_, size := utf8.DecodeRuneInString(src[at:])
	return text.Span{Start: at, End: at + size}
}

// nextWord is the first word after a span, or the span itself if there is none.
func nextWord(src string, from text.Span) text.Span {
	n := strings.IndexFunc(src[from.End:], inWord)
	if n < 0 {
		return from
	}
	return wordAt(src, from.End+n)
}

// previousWord is the last word before a span, or the span itself if there is none.
func previousWord(src string, from text.Span) text.Span {
	at := strings.LastIndexFunc(src[:from.Start], inWord)
	if at < 0 {
		return from
	}
	return wordAt(src, at)
}
