package draft_test

import (
	"strings"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/draft"
)

func TestInsertAt(t *testing.T) {
	const table = "| a | b |\n|-|-|\n"
	// The cursor is at the @.
	for _, tt := range []struct{ before, added, want string }{
		{"O@ne\ntwo.\n# Next\n", "New.", "One\ntwo.\n\nNew.\n\n# Next\n"},
		{"x\nOne.@", "New.", "x\nOne.\n\nNew."},
		{"@\nOne.\n", "New.", "New.\n\nOne.\n"},
		{"---\na@: b\n---\nText\n", "New.", "---\na: b\n---\n\nNew.\n\nText\n"},
		{"@" + table + "| 1 | 2 |\n", "| x | y |", table + "| x | y |\n| 1 | 2 |\n"},
		{table + "| 1@ | 2 |", table + "| x | y |", table + "| 1 | 2 |\n| x | y |"},
		{table + "| 1@ | 2 |\n| 3 | 4 |\n", "New.", table + "| 1 | 2 |\n| 3 | 4 |\n\nNew.\n"},
		{"> | a |\n> |-|\n> | 1@ |\n", "| x |", "> | a |\n> |-|\n> | 1 |\n> | x |\n"},
		{"* @a\n  - sub\n* b\n", "- x\n  more\n- y", "* a\n  - sub\n* x\n  more\n* y\n* b\n"},
		{"- a\n  - @sub\n", "New.", "- a\n  - sub\n  - New.\n"},
		{"1. a\n2. @b\n", "- x", "1. a\n2. b\n3. x\n"},
		{"- @a\n- b\n", "```go\nx()", "- a\n- b\n\n```go\nx()\n```\n"},
		{"```\n@a\nb\n```\n", "New.", "```\na\nb\n```\n\nNew.\n"},
		{"> @a\n>\n", "<!-- x", "> a\n>\n\n\\<!-- x\n"},
		{"a@\n", " ", "a\n"},
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			head, tail, _ := strings.Cut(text.WithLineEnd(tt.before, eol), "@")
			if got := edited(t, head+tail, draft.InsertAt(parse(t, head+tail), len(head), tt.added)); got != text.WithLineEnd(tt.want, eol) {
				t.Errorf("%q into %q gives %q", tt.added, tt.before, got)
			}
		}
	}
}

func TestTheReviewersOwnTextIsProposedWhereItIsCited(t *testing.T) {
	const src = "# Doors\n\n## 1. Tests\n\n| ID | Case |\n|-|-|\n| 1 | Opens |\n\nMore.\n\n## 2. Rules\n\n- Lock.\n\n## 3. Power\n\nMains only.\n\nNo battery.\n"
	for _, tt := range []struct {
		body, addition, after string // after is the text that it follows, if it is placed
		guessed               bool
	}{
		{"Section 1 lacks a case.", "| 2 | Jams |", "| 1 | Opens |\n", false},
		{"Section 1 lacks a case.", "| 2 | Jams | Often |", "", true},
		{"Section 2 lacks a rule.", "Close it softly.", "- Lock.\n- ", true},
		{"Section 3 lacks a limit.", "It draws 5 W.", "No battery.\n\n", true},
		{`"Mains only" lacks a limit.`, "It draws 5 W.", "Mains only.\n\n", true},
		{"A limit is lacking.", "It draws 5 W.", "", true},
	} {
		point := issue(tt.body)
		point.Addition = tt.addition
		f := gather(t, src, raising("v.md", point)).Findings[0]
		got := edited(t, src, draft.NewPlanner(docs(t, src), draft.Options{}).Plan(f)[""])
		if f.Fix.Proposal != tt.addition || f.Fix.Guessed != tt.guessed || (got == src) != (tt.after == "") || got != src && !strings.Contains(got, tt.after+tt.addition+"\n") {
			t.Errorf("%+v: the fix is %+v, and gives %q", tt, f.Fix, got)
		}
		if again := draft.NewPlanner(docs(t, got), draft.Options{}).Plan(f); again != nil {
			t.Errorf("%+v is added twice", tt)
		}
	}
}

func FuzzInsertAt(f *testing.F) {
	f.Add("| a |\n|-|\n\n> 1. b\n", 3, "| x |")
	f.Add("- a\n```", 1, "1. x\n2.")
	f.Fuzz(func(t *testing.T, src string, offset int, added string) {
		doc, err := markdown.Parse(src)
		if err != nil {
			return
		}
		for _, e := range draft.InsertAt(doc, offset, added) {
			if !strings.HasPrefix(e.New, e.Of(src)) {
				t.Errorf("%q is replaced by %q", e.Of(src), e.New)
			}
		}
	})
}
