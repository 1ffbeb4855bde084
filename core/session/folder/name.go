package folder

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// Vocabularies, for text.OneOf.
const (
	reviewWords = "verdict verdicts review reviews critique feedback"
	// Words that say whose review it is or which round, not what it is of.
	qualifiers = "of for by round final ai llm agent model peer claude opus sonnet gemini pro flash codex gpt chatgpt openai copilot cursor grok deepseek qwen"
	// Every repository has these, and they are not waiting for a decision.
	furniture = "readme changelog license contributing security agents claude gemini"
)

const unnumbered = -1

// name is a file's name, taken apart. Letter case and separators do not count.
type name struct {
	path     string // from the folder that is being paired
	number   int    // that the name starts with
	words    []string
	markdown bool
	draft    bool // it says "draft", which words leaves out
	review   int  // the index of the word that says "review", or -1
	dotted   bool // that word is set off by a dot, as in plan.review.ana.md
}

// parseName reports false for a file that can be neither a draft nor a verdict.
func parseName(path string) (name, bool) {
	base := strings.ToLower(filepath.Base(path))
	kind := filepath.Ext(base)
	stem := strings.ReplaceAll(strings.TrimSuffix(base, kind), ".md.", ".")
	n := name{path: path, number: unnumbered, markdown: markdown.IsFileName(base), review: -1}
	words := strings.FieldsFunc(stem, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for i, word := range words {
		if number, err := strconv.Atoi(word); i == 0 && err == nil {
			n.number = number
			continue
		}
		if word == "draft" {
			n.draft = true
			continue
		}
		if text.OneOf(word, reviewWords) {
			n.review, n.dotted = len(n.words), strings.Contains(stem, "."+word)
		}
		n.words = append(n.words, word)
	}
	return n, (n.markdown || text.OneOf(kind, ".json .txt")) && !strings.HasPrefix(base, ".")
}

func (n name) subject() string { return strings.Join(n.words, " ") }

// reviewed lists what a verdict of this name could be about, likeliest first:
// "plan-review-2" is about "plan 2", or else is the second review of "plan".
func (n name) reviewed() []string {
	if n.review < 0 {
		return []string{n.subject()}
	}
	before, after := n.words[:n.review], n.words[n.review+1:]
	var subjects []string
	try := func() {
		words := slices.Concat(before, after)
		subjects = append(subjects, strings.Join(words, " "), strings.Join(slices.DeleteFunc(words, isQualifier), " "))
	}
	for try(); len(after) > 0; try() {
		last := after[len(after)-1]
		if !n.dotted && !isQualifier(last) && !strings.ContainsAny(last, "0123456789") {
			break
		}
		after = after[:len(after)-1]
	}
	return subjects
}

func isQualifier(word string) bool { return text.OneOf(word, qualifiers) }

// surelyVerdict tells "003-verdict.md" from a draft such as "code-review.md".
func (n name) surelyVerdict() bool {
	return n.review >= 0 && (n.dotted || n.words[len(n.words)-1] == "verdict" || slices.Contains(n.reviewed(), ""))
}

func (n name) isFurniture() bool { return text.OneOf(n.subject(), furniture) }
