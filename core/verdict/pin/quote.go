package pin

import (
	"errors"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
)

// The ways in which a quote fails to name one place.
var (
	ErrMissing   = errors.New("the quoted text is missing from the draft")
	ErrAmbiguous = errors.New("the quoted text is ambiguous: the draft holds it more than once")
)

// Quote finds the one place where src holds the quote: exactly, or else but for
// its spacing and markup.
func Quote(src, quote string) (text.Span, error) {
	span, err := exactQuote(src, quote)
	if errors.Is(err, ErrMissing) {
		return looseQuote(src, quote)
	}
	return span, err
}

// exactQuote allows for nothing but other line ends.
func exactQuote(src, quote string) (text.Span, error) {
	if quote == "" {
		return text.Span{}, ErrMissing
	}
	plain := src
	if strings.Contains(quote, "\n") {
		plain, quote = text.WithLineEnd(src, "\n"), text.WithLineEnd(quote, "\n")
	}
	at := strings.Index(plain, quote)
	switch {
	case at < 0:
		return text.Span{}, ErrMissing
	case strings.Contains(plain[at+1:], quote):
		return text.Span{}, ErrAmbiguous
	case len(plain) == len(src):
		return text.Span{Start: at, End: at + len(quote)}, nil
	}
	start := forward(src, 0, at)
	return text.Span{Start: start, End: forward(src, start, len(quote))}, nil
}

// forward is the offset n bytes on from at, counting a CRLF as one.
func forward(src string, at, n int) int {
	for ; n > 0 && at < len(src); n-- {
		if strings.HasPrefix(src[at:], "\r\n") {
			at++
		}
		at++
	}
	return at
}

// backward is the offset n bytes before at, counting a CRLF as one.
func backward(src string, at, n int) int {
	for ; n > 0 && at > 0; n-- {
		if strings.HasSuffix(src[:at], "\r\n") {
			at--
		}
		at--
	}
	return at
}

// Exact finds the one place that holds a quote exactly, but for its line ends.
// It asks that the quote begins and ends with whole words, so "10 ms" is not in "110 ms".
func (x *Index) Exact(quote string) (text.Span, error) {
	src := x.doc.Text
	quote = text.WithLineEnd(quote, "\n")
	lead := -1
	for w := range words.Spans(quote) {
		lead = w.Start
		break
	}
	if lead < 0 {
		return exactQuote(src, quote)
	}
	var found text.Span
	for match := range x.phrases().find(quote) {
		start := backward(src, match.Start, lead)
		span := text.Span{Start: start, End: forward(src, start, len(quote))}
		if text.WithLineEnd(span.Of(src), "\n") != quote {
			continue
		} else if !found.IsZero() {
			return text.Span{}, ErrAmbiguous
		}
		found = span
	}
	if found.IsZero() {
		return found, ErrMissing
	}
	return found, nil
}
