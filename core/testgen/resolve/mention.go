package resolve

import (
	"slices"
	"strings"

	"redline/core/doc/text"
)

var (
	codeWord = text.Pattern("`?[A-Za-z_][\\w.]*[`(]?")
	// acronymFirst matches a name such as HTTPClient, which is code though it has no hump.
	acronymFirst = text.Pattern(`^[A-Z]{3,}[a-z]{2}`)
)

// mentioned finds the functions that the words name as code, also inside a
// test's name. foreign is a function that they name but the design lacks.
func (s *scope) mentioned(words string) (named []*callable, foreign string) {
	for _, token := range codeWords(words) {
		name := strings.Trim(token, "`(.")
		c := s.lookUp(name)
		if c == nil && strings.HasSuffix(token, "(") {
			foreign = name
		}
		if c == nil || slices.Contains(named, c) {
			continue
		}
		if name != strings.TrimSuffix(token, ".") || strings.ContainsAny(name, "_.") || camelCase().MatchString(name) || c.Constructor && acronymFirst().MatchString(name) {
			named = append(named, c)
		}
	}
	return named, foreign
}

// codeWords is the names in s, with their backticks or bracket. It passes over plain words in lower case, which are never code.
func codeWords(s string) (tokens []string) {
	for field := range strings.FieldsSeq(s) {
		if strings.TrimLeft(field, "abcdefghijklmnopqrstuvwxyz") != "" {
			tokens = append(tokens, codeWord().FindAllString(field, -1)...)
		}
	}
	return tokens
}

func (s *scope) lookUp(name string) *callable {
	last := name[strings.LastIndexByte(name, '.')+1:]
	c := s.methods[name]
	if s.functions[last] != nil && (c == nil || name == last) {
		return s.functions[last]
	}
	rest, isTest := strings.CutPrefix(name, "test_")
	if !isTest {
		rest, isTest = strings.CutPrefix(name, "Test")
	}
	for end := len(rest); isTest && end > 0 && c == nil; end = strings.LastIndexByte(rest[:end], '_') {
		c = s.functions[rest[:end]]
	}
	return c
}
