package design

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// Snippet is a block of code that declares signatures or types.
type Snippet struct {
	Language string // "" if the fence has no label that names one
	Text     string
	// Captions is the headings and lone lines since the last snippet, any of which may name its file.
	Captions []string
	// OpensSection says that a heading came since the last snippet, whose file therefore does not carry over.
	OpensSection bool
}

// snippets is the code under headings such as "Function Signatures". In a draft
// with none, it is the labelled code that is no test, example or earlier version.
func snippets(blocks []block) []Snippet {
	wanted := block.declares
	if !slices.ContainsFunc(blocks, wanted) {
		wanted = func(b block) bool {
			return b.Kind == markdown.Code && slices.Contains([]string{Python, Go, TypeScript}, LanguageOf(b.Info)) &&
				!b.under.within("test", "scenario", "example", "usage", "current", "before", "alternative", "criteri")
		}
	}
	var found []Snippet
	var next Snippet
	for _, b := range blocks {
		switch {
		case b.Kind == markdown.Heading:
			next = Snippet{OpensSection: true, Captions: []string{b.under.text}}
		case b.Kind == markdown.Paragraph && len(b.Lines) == 1 && b.Len() <= maxName:
			next.Captions = append(next.Captions, b.doc.Content(b.Block))
		case wanted(b):
			next.Language, next.Text, next.Captions = LanguageOf(b.Info), b.doc.Content(b.Block), append(next.Captions, b.Info)
			found, next = append(found, next), Snippet{}
		}
	}
	return found
}

func (b block) declares() bool {
	return b.Kind == markdown.Code && b.under.within("signature", "data structure", "data model", "interface", "function", "types", "api") && !isGherkin(b)
}

// language prefers Python, and then the other languages that tests can be written in,
// since a design that also changes a script or a page is seldom about those.
func language(files []File, code []Snippet) string {
	var ofFiles, ofCode []string
	for _, f := range files {
		ofFiles = append(ofFiles, f.Language())
	}
	for _, snippet := range code {
		ofCode = append(ofCode, snippet.Language)
	}
	if slices.Contains(ofFiles, Python) {
		return Python
	}
	testable := func(name string) bool { return slices.Contains([]string{Python, Go, TypeScript, JavaScript}, name) }
	if at := slices.IndexFunc(ofCode, testable); at >= 0 && slices.Contains(ofFiles, ofCode[at]) {
		return ofCode[at]
	}
	if at := slices.IndexFunc(ofFiles, testable); at >= 0 {
		return ofFiles[at]
	}
	return cmp.Or(append(ofFiles, ofCode...)...)
}

// LanguageOf names the language of a file extension or of a fence's label, or gives "".
func LanguageOf(label string) string {
	label, _, _ = strings.Cut(strings.ToLower(label), " ")
	for _, names := range [][]string{
		{Python, "py", "pyi", "python", "python3"},
		{TypeScript, "ts", "tsx", "mts", "cts", "typescript"},
		{JavaScript, "js", "jsx", "mjs", "cjs", "javascript"},
		{Go, "go", "golang"},
		{"Rust", "rs", "rust"},
		{"Java", "java"},
		{"Kotlin", "kt", "kotlin"},
		{"C#", "cs", "csharp"},
		{"C", "c", "h"},
		{"C++", "cc", "cpp", "hpp"},
		{"Ruby", "rb", "ruby"},
		{"PHP", "php"},
		{"Swift", "swift"},
		{Shell, "sh", "bash", "ps1", "powershell"},
	} {
		if slices.Contains(names[1:], label) {
			return names[0]
		}
	}
	return ""
}

var declaredName = text.Pattern(`(?m)\b(?:def|func|function\*?) +(?:\([^()]*\) *)?([A-Za-z_]\w*)|\b(?:const|let) +(\w+) *= *(?:async *)?\(` +
	`|^[ \t]+(?:(?:public|static|async) +)*([A-Za-z_]\w*)\([^()\n]*\): *\S`)

// noteCalls gives each scenario the declared functions that it writes out a call to, or names in a column for that.
func noteCalls(scenarios []Scenario, code []Snippet) {
	declared := sync.OnceValue(func() map[string]bool { return declaredNames(code) }) // many designs write out no call
	for i, s := range scenarios {
		var calls []string
		for _, cell := range []string{bare(s.Function) + "(", s.Description, s.Input, s.Expected, s.Criteria} {
			for piece := range strings.SplitAfterSeq(cell, "(") {
				before, opens := strings.CutSuffix(piece, "(")
				name := before[len(strings.TrimRightFunc(before, isNameRune)):]
				if opens && name != "" && declared()[name] {
					calls = append(calls, name)
				}
			}
		}
		scenarios[i].Calls = distinct(calls)
	}
}

func declaredNames(code []Snippet) map[string]bool {
	declared := map[string]bool{}
	for _, snippet := range code {
		for _, m := range declaredName().FindAllStringSubmatch(snippet.Text, -1) {
			declared[m[1]+m[2]+m[3]] = true
		}
	}
	return declared
}

func isNameRune(r rune) bool {
	return r == '_' || '0' <= r && r <= '9' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z'
}
