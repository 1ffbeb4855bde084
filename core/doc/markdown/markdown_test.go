package markdown

import (
	"flag"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"redline/core/doc/text"
)

// TestMain seeds the property tests; -rapid.seed on the command line still wins.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

type failer interface{ Fatalf(string, ...any) }

func parsed(t failer, src string) *Doc {
	doc, err := Parse(src)
	if err != nil {
		t.Fatalf("Parse(%q): %v", src, err)
	}
	return doc
}

// sketch writes blocks as kind[content] or kind(children).
func sketch(doc *Doc, blocks []*Block) string {
	var parts []string
	for _, b := range blocks {
		part := []string{"p", "h", "code", "html", "rule", "table", "front", "list", "item", "quote"}[b.Kind]
		for mark, applies := range map[string]bool{fmt.Sprint(b.Level): b.Level > 0, "#": b.Ordered, "!": b.Unclosed} {
			if applies {
				part += mark
			}
		}
		if b.Kind >= List {
			parts = append(parts, part+"("+sketch(doc, b.Children)+")")
		} else {
			parts = append(parts, part+b.Info+"["+doc.Content(b)+"]")
		}
	}
	return strings.Join(parts, " ")
}

var shapes = map[string]string{
	"":                                "",
	"one\n  two\n\nthree":             "p[one\ntwo] p[three]",
	"## Title ##\n#\n":                "h2[Title] h1[]",
	"One\ntwo\n===\nNext\n---\ntext":  "h1[One\ntwo] h2[Next] p[text]",
	"```go\n# x\n\n```\n    indented": "codego[# x\n] code[indented]",
	"~~~\n```\n":                      "code![```]",
	"> ```\n> a\n>\nb":                "quote(code![a\n]) p[b]",
	"<!-- a\n\nb -->\n\n***":          "html[<!-- a\n\nb -->] rule[]",
	"- a\n  1. b\n-\n- c\nlazy":       "list(item(p[a] list#(item#(p[b]))) item() item(p[c\nlazy]))",
	"-\n\t>\na":                       "list(item(quote())) p[a]",
	"[ref]: /url\n":                   "p[[ref]: /url]",
	"intro\n| a |\n|:-:|\n| 1 |":      "p[intro] table[| a |\n|:-:|\n| 1 |]",
	"a | b\n-|-\n1 | 2\n---\n":        "table[a | b\n-|-\n1 | 2] rule[]",
	"a\n|-|":                          "p[a\n|-|]",
	"---\ntitle: x\n# c\n...\n# T":    "front[title: x\n# c] h1[T]",
	"---\ntext\n---\n":                "rule[] h2[text]",
	"---\nkey: never closed\n":        "rule[] p[key: never closed]",
}

func TestBlocks(t *testing.T) {
	for src, want := range shapes {
		for _, eol := range []string{"\n", "\r\n"} {
			doc := parsed(t, text.WithLineEnd(src, eol))
			if got := sketch(doc, doc.Blocks); got != want {
				t.Errorf("%q: got %q, want %q", doc.Text, got, want)
			}
		}
	}
}

func TestASpanTakesInMarkersFencesAndUnderlines(t *testing.T) {
	want := []string{"---\nk: v\n---", "# A #", "B\n---", "```\nc\n```", "- d\n\n  e", "> f", "<pre>\n</pre>", "***"}
	doc := parsed(t, strings.Join(want, "\n\n")+"\n")
	var got []string
	for _, b := range doc.Blocks {
		got = append(got, b.Of(doc.Text))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestWalkGoesInTheOrderOfTheTextAndCanStop(t *testing.T) {
	var got []Kind
	for b := range Walk(parsed(t, "> - a\n>\n> # b\n\nc").Blocks) {
		if got = append(got, b.Kind); b.Kind == Heading {
			break
		}
	}
	if !slices.Equal(got, []Kind{Quote, List, Item, Paragraph, Heading}) {
		t.Errorf("got %v", got)
	}
}

// checkSpans holds blocks to lie in order within their parent, around their lines.
func checkSpans(t failer, doc *Doc, blocks []*Block, parent *Block, within text.Span) {
	for _, b := range blocks {
		if b.Parent != parent || b.Len() < 0 || !within.Contains(b.Span) {
			t.Fatalf("in %q, block %v is not within %v", doc.Text, b.Span, within)
		}
		for _, line := range b.Lines {
			if line.Len() < 0 || !b.Contains(line) || strings.Contains(line.Of(doc.Text), "\n") {
				t.Fatalf("in %q, line %v is not one line of block %v", doc.Text, line, b.Span)
			}
		}
		checkSpans(t, doc, b.Children, b, b.Span)
		within.Start = b.End
	}
}

// checkDoc also holds that no text lies between the blocks, where it would be hidden.
func checkDoc(t failer, doc *Doc) {
	checkSpans(t, doc, doc.Blocks, nil, text.Span{End: len(doc.Text)})
	at := 0
	for _, b := range append(slices.Clone(doc.Blocks), &Block{Span: text.At(len(doc.Text))}) {
		if gap := doc.Text[at:b.Start]; strings.Trim(gap, "> \t\r\n\v\f") != "" {
			t.Fatalf("in %q, %q is in no block", doc.Text, gap)
		}
		at = b.End
	}
}

func TestAnyTextIsCoveredAndReadsTheSameWithCRLF(t *testing.T) {
	pieces := rapid.SampledFrom([]string{"\n", "\n", "\n", "a", " ", "  ", "\t", "-", "- ", "1. ", ">", "# ", "```", "---", "===", "|a|", "|-|", "<!--", "-->", "k: "})
	rapid.Check(t, func(t *rapid.T) {
		src := strings.Join(rapid.SliceOfN(pieces, 0, 40).Draw(t, "pieces"), "")
		plain, windows := parsed(t, src), parsed(t, text.WithLineEnd(src, "\r\n"))
		checkDoc(t, plain)
		checkDoc(t, windows)
		// How much of a blank line of code counts as indent may differ.
		blanks := strings.NewReplacer(" ", "", "\t", "")
		if got, want := sketch(windows, windows.Blocks), sketch(plain, plain.Blocks); blanks.Replace(got) != blanks.Replace(want) {
			t.Fatalf("%q with CRLF is %q, want %q", src, got, want)
		}
	})
}

func FuzzParse(f *testing.F) {
	for src := range shapes {
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src string) {
		if doc, err := Parse(src); err == nil {
			checkDoc(t, doc)
		}
	})
}

func TestLimits(t *testing.T) {
	row := strings.Repeat("|a", 100) + "|\n"
	fullTable := row + "|-|\n" + strings.Repeat(row, MaxCells/100-1)
	for _, src := range []string{strings.Repeat(">", MaxDepth) + "a", strings.Repeat("- ", MaxDepth) + "a", fullTable} {
		parsed(t, src)
	}
	for _, c := range []struct{ src, want string }{
		{strings.Repeat(">", MaxDepth+1) + "a", "100 levels"},
		{strings.Repeat("- ", 20_000) + "a", "100 levels"},
		{"\n" + fullTable + "|a|", "line 2 is over the limit of 100,000 cells"},
		{"|a|\n|-|\n" + strings.Repeat("|", MaxCells), "100,000 cells"},
		{strings.Repeat("\na|\n-|\n"+strings.Repeat("a\n", maxRows/2), 2), "limit on structure"},
		{strings.Repeat("<p>"+strings.Repeat("a", 100)+"\n\n", 70_000), "limit on structure"},
		{strings.Repeat("\n", text.MaxLines+1), "limit on structure"},
		{strings.Repeat("- ", MaxDepth) + "a\n" + strings.Repeat(" ", 1<<20) + "b", "limit on structure"},
	} {
		if _, err := Parse(c.src); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.20q: got %v, want %q", c.src, err, c.want)
		}
	}
}

func TestAVeryLongLineOfHTMLStaysWhole(t *testing.T) {
	line := "<div>" + strings.Repeat("<a>", tagLength) + "</div>"
	if doc := parsed(t, line+"\n\nAfter."); len(doc.Blocks) != 2 || doc.Blocks[0].Kind != HTML || doc.Blocks[0].Of(doc.Text) != line {
		t.Errorf("got %+v", doc.Blocks[0])
	}
}

func TestCells(t *testing.T) {
	for row, want := range map[string][]string{
		"| a | b |":           {"a", "b"},
		"a|b":                 {"a", "b"},
		"|| a ||  ":           {"", "a", ""},
		`| a \| b | c \\| d`:  {`a \| b`, `c \\`, "d"},
		"| `a|b` | ``c`|`` |": {"`a|b`", "``c`|``"},
		"| ` | `` | a":        {"`", "``", "a"},
		`a | \`:               {"a", `\`},
	} {
		doc := parsed(t, row)
		var got []string
		for _, cell := range doc.Cells(doc.Lines.Span(1)) {
			got = append(got, cell.Of(row))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %q", row, got)
		}
	}
}

func TestSections(t *testing.T) {
	const src = "intro\n# A\na\n### B\nb\n> # quoted\n\nC\nc\n---\n# D\n\n"
	doc := parsed(t, src)
	var got []string
	for _, s := range doc.Sections {
		line := fmt.Sprintf("%s: %d own of %d, to line %d", s.Title, len(s.Own()), len(s.Blocks), doc.Lines.Number(s.End))
		if s.Parent != nil {
			line += ", in " + s.Parent.Title
		}
		got = append(got, line)
	}
	want := []string{"A: 1 own of 5, to line 10", "B: 2 own of 2, to line 6, in A", "C c: 0 own of 0, to line 10, in A", "D: 0 own of 0, to line 11"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if doc.SectionAt(0) != nil || doc.SectionAt(strings.Index(src, "quoted")).Title != "B" || doc.SectionAt(len(src)).Title != "D" {
		t.Error("SectionAt found the wrong section")
	}
}
