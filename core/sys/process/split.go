package process

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"unicode"
)

var errEmpty = errors.New("the command is empty; name a program")

// Split breaks a command into words at white space outside '...' and "...".
// Nothing is expanded. A backslash escapes only a quote, white space or, where
// it is not the path separator, itself; so Windows paths can be typed as they
// are. A bare pipe or redirection is refused, since no shell will act on it.
func Split(command string) ([]string, error) {
	var words []string
	for rest := strings.TrimSpace(command); rest != ""; rest = strings.TrimSpace(rest) {
		word, length, err := firstWord(rest)
		if err != nil {
			return nil, fmt.Errorf("%w in the command %s", err, command)
		}
		if bare := rest[:length]; isOperator(bare) {
			return nil, fmt.Errorf("commands run without a shell, so %s would do nothing; put the command in a script, or in sh -c '...'", bare)
		}
		words, rest = append(words, word), rest[length:]
	}
	if len(words) == 0 {
		return nil, errEmpty
	}
	return words, nil
}

func isOperator(word string) bool {
	word = strings.TrimPrefix(word, "2")
	return strings.IndexAny(word, "|&<>;") == 0
}

func firstWord(s string) (word string, length int, err error) {
	var out strings.Builder
	var quote rune
	escaped := false
	for i, r := range s {
		switch {
		case escaped:
			out.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'' && escapes(s[i+1:], quote):
			escaped = true
		case quote != 0 && r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote == 0 && unicode.IsSpace(r):
			return out.String(), i, nil
		default:
			out.WriteRune(r)
		}
	}
	if quote != 0 {
		return "", 0, fmt.Errorf("a closing %c is missing", quote)
	}
	return out.String(), len(s), nil
}

func escapes(next string, quote rune) bool {
	special := `"`
	if quote == 0 {
		special += "' \t"
	}
	if os.PathSeparator != '\\' {
		special += `\`
	}
	return next != "" && strings.Contains(special, next[:1])
}

// Join is the command that Split, and a POSIX shell, read as these words.
func Join(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = word
		if word == "" || strings.ContainsFunc(word, needsQuotes) {
			quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(quoted, " ")
}

func needsQuotes(r rune) bool {
	return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_./:+,@", r)
}
