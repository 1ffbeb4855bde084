// Package syntax colours code with chroma. Under a running screen it works in
// the background, so that no frame waits for it.
package syntax

import (
	"strings"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"redline/tui/ui/theme"
)

const (
	// MaxBlock is the most bytes that are coloured as one block.
	MaxBlock = 32 << 10
	// maxTime bounds a block on which a lexer's patterns backtrack. The rest of it stays plain.
	maxTime = 500 * time.Millisecond
	// maxName is the longest language or file name that is looked up.
	maxName = 100
)

// kind is an index in inks.
type kind uint8

const (
	plain kind = iota
	keyword
	name
	quoted
	number
	comment
	added
	removed
	heading
)

var inks = [...]theme.Ink{
	keyword: theme.Keyword, name: theme.Name, quoted: theme.Quoted, number: theme.Number, comment: theme.Comment,
	added: theme.Good, removed: theme.Bad, heading: theme.Accent,
}

func kindOf(token chroma.TokenType) kind {
	switch token {
	case chroma.NameFunction, chroma.NameClass, chroma.NameTag, chroma.NameDecorator, chroma.NameBuiltin, chroma.NameAttribute:
		return name
	case chroma.CommentPreproc, chroma.OperatorWord:
		return keyword
	case chroma.GenericInserted:
		return added
	case chroma.GenericDeleted:
		return removed
	case chroma.GenericHeading, chroma.GenericSubheading:
		return heading
	}
	switch {
	case token.InCategory(chroma.Keyword):
		return keyword
	case token.InCategory(chroma.Comment):
		return comment
	case token.InSubCategory(chroma.LiteralString):
		return quoted
	case token.InSubCategory(chroma.LiteralNumber):
		return number
	}
	return plain
}

// lex gives the kind of each byte of code, as far as it gets. Only kinds are
// taken from chroma, never text, so a lexer cannot alter what is shown.
func lex(lexer chroma.Lexer, code string) (kinds []kind) {
	defer func() { _ = recover() }() // chroma's iterators report a faulty lexer by panicking
	tokens, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, code)
	if err != nil {
		return nil
	}
	kinds = make([]kind, 0, len(code))
	deadline := time.Now().Add(maxTime)
	for token := tokens(); token != chroma.EOF && time.Now().Before(deadline); token = tokens() {
		k := kindOf(token.Type)
		for range len(token.Value) {
			kinds = append(kinds, k)
		}
	}
	return kinds
}

// lexable replaces each byte that is not UTF-8 by one that is, since chroma
// would put three in its place and shift the colours after it.
func lexable(code string) string {
	out := []byte(code[:min(len(code), MaxBlock)])
	for i, r := range string(out) {
		if r == '\uFFFD' && !strings.HasPrefix(string(out[i:min(i+3, len(out))]), "\uFFFD") {
			out[i] = '?'
		}
	}
	return string(out)
}

// lexerFor finds a lexer by a language's name or a file's. It never guesses from the code.
func lexerFor(language string) chroma.Lexer {
	if len(language) > maxName {
		return nil
	}
	return lexers.Get(language)
}
