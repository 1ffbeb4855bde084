package syntax

import "strings"

// Language is how one family of languages is written.
type Language struct {
	names    string // like keywords, each between spaces
	keywords string
	comment  string      // runs to the end of the line
	quotes   string      // of strings that end on their line
	long     [][2]string // the delimiters of what may span lines
	keys     bool        // it is mostly keys and values
	foldCase bool
	diff     bool
}

// Named finds the language of a fence's info string, or returns nil.
func Named(info string) *Language {
	name := strings.ToLower(info[:strings.IndexAny(info+" ", " \t,:{")])
	for i := range languages {
		if strings.Contains(languages[i].names, " "+name+" ") {
			return &languages[i]
		}
	}
	return nil
}

var languages = []Language{
	{names: " diff patch ", diff: true},
	{
		names: " python py python3 pyi ", comment: "#", quotes: `"'`, long: [][2]string{{`"""`, `"""`}, {"'''", "'''"}},
		keywords: " and as assert async await break class continue def del elif else except False finally for from" +
			" global if import in is lambda None nonlocal not or pass raise return True try while with yield ",
	},
	{
		names: " go golang ", comment: "//", quotes: `"'`, long: [][2]string{{"/*", "*/"}, {"`", "`"}},
		keywords: " break case chan const continue default defer else fallthrough false for func go goto if import" +
			" interface map nil package range return select struct switch true type var ",
	},
	{
		names: " javascript js jsx mjs typescript ts tsx ", comment: "//", quotes: `"'`, long: [][2]string{{"/*", "*/"}, {"`", "`"}},
		keywords: " as async await break case catch class const continue default delete do else enum export extends" +
			" false finally for from function if implements import in instanceof interface let new null of return" +
			" static switch this throw true try type typeof undefined var void while yield ",
	},
	{
		names: " rust rs ", comment: "//", quotes: `"`, long: [][2]string{{"/*", "*/"}},
		keywords: " as async await break const continue crate dyn else enum false fn for if impl in let loop match" +
			" mod move mut pub ref return self Self static struct trait true type unsafe use where while ",
	},
	{
		names: " c h cpp c++ cc java kotlin kt csharp cs c# swift scala dart php proto ", comment: "//", quotes: `"'`,
		long: [][2]string{{"/*", "*/"}},
		keywords: " abstract break case catch class const continue default do else enum extends false final finally" +
			" for fun func if implements import interface let namespace new null override package private protected" +
			" public return static struct switch this throw true try typedef using val var void while ",
	},
	{
		names: " bash sh shell zsh console powershell ps1 make makefile dockerfile ruby rb ", comment: "#", quotes: `"'`,
		keywords: " case class def do done elif else end esac export fi for function if in local module return then" +
			" until while ",
	},
	{
		names: " sql postgresql mysql sqlite ", comment: "--", quotes: `'`, long: [][2]string{{"/*", "*/"}}, foldCase: true,
		keywords: " add alter and as by create default delete drop exists foreign from group having if in index" +
			" insert into is join key left limit not null on or order primary references select set table union" +
			" unique update values where with ",
	},
	{names: " json jsonl jsonc json5 ", comment: "//", quotes: `"`, keys: true, keywords: " true false null "},
	{names: " yaml yml toml ini env ", comment: "#", quotes: `"'`, keys: true, keywords: " true false null "},
	{
		names: " mermaid ", comment: "%%", quotes: `"`,
		keywords: " actor alt classDef classDiagram else end erDiagram flowchart graph loop Note opt participant" +
			" sequenceDiagram stateDiagram style subgraph ",
	},
}
