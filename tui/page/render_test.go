package page_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/track"
	"redline/tui/page"
	"redline/tui/ui/theme"
)

func TestMarkdownShowsAllOfItself(t *testing.T) {
	for _, c := range []struct{ name, src, want string }{
		{"generics", "a Map<Token> b", "a Map<Token> b"},
		{"comment", "<!-- say\nmore -->", "<!-- say\nmore -->"},
		{"front matter", "---\nkey: v\n---", "╭─\n│ key: v\n╰─"},
		{"leading rule", "---\n\ntext", strings.Repeat("─", 30) + "\n\ntext"},
		{"targets", "[a](b) ![c](d) <e:f>", "a (b) ▣ c (d) <e:f>"},
		{"definitions", "[^1]: note\n[r]: http://x", "[^1]: note\n[r]: http://x"},
		{"alert", "> [!WARNING]\n> Shut.", "┃ ▲ WARNING\n┃ Shut."},
		{"reference", "[a][g]\n\n[g]: x", "a (x)\n\n[g]: x"},
		{"math", "$$\nf\n=\n- g\n$$", "│ $$\n│ f\n│ =\n│ - g\n│ $$"},
		{"ordered task", "7. [x] done", "7. [x] done"},
		{"escapes", `\$5 \*x\* \&amp; &amp; &notes;`, "$5 *x* &amp; & &notes;"},
		{"code span", "`&lt; \\$`", "`&lt; \\$`"},
		{"controls", "\x1b[2J &#27; \u202e \xff", `\x1b[2J \x1b \u202e \xff`},
		{"hanging item", "- one two three four five six seven\n  - in", "• one two three four five six\n  seven\n  ◦ in"},
		{"wide markers", "*   a\n    1.  b", "• a\n    1. b"},
		{"quote", "> a\nlazy", "┃ a\n┃ lazy"},
		{"no spaces", strings.Repeat("x", 35), strings.Repeat("x", 30) + "\nxxxxx"},
		{"long code", "```\n  call(first_argument, second_argument)\n```", "╭─\n│   call(first_argument,\n│   ↪ second_argument)\n╰─"},
		{"tabs", "```\na\tb\n```", "╭─\n│ a   b\n╰─"},
		{"CRLF", "### a\r\n\r\nb\r\nc\r\n", "### a\n\nb\nc"},
		{"labels stay lines", "**A:** one\n**B:** two", "A: one\nB: two"},
		{
			"wrapped text flows", strings.Repeat("words ", 10) + "end\nof it",
			"words words words words words\nwords words words words words\nend of it",
		},
		{"wide cells", "a|b\n-|-:\n漢字|1<br>22\n`x\\|`|⚠️", "a    │  b\n─────┼───\n漢字 │  1\n     │ 22\n`x|` │  ⚠"},
		{"extra cell", "a|b\n-|-\n1|2|3", "a  │ b\n───┼───\n a │ 1\n b │ 2\n   │ 3"},
		{
			"records", "Identity|Behaviour|Expected|Rule\n-|-|-|-\nT1|x|y|z",
			"Identity · Behaviour ·\nExpected · Rule\n" + strings.Repeat("─", 30) + "\n Identity │ T1\nBehaviour │ x\n Expected │ y\n     Rule │ z",
		},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := body(track.Sheet{Text: c.src}, 30); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

func TestChangesShowWhereverTextCanBe(t *testing.T) {
	for _, c := range []struct{ name, marked, want string }{
		{"heading", "### The «old way→new way»", "### The [-old-]{+new+} way"},
		{"heading level", "«##→###» Design", "##{+#+} Design"},
		{"only markup", "Use «this→**this**» one", "Use {+**+}this{+**+} one"},
		{"only a space", "a« →  »b", "a {+·+}b"},
		{"only a line end", "a\n«\n→»\nb", "a\n[-¶-]\n\nb"},
		{"indentation", "- a\n«→  »- b", "• a\n{+··+}◦ b"},
		{"link target", "[a](«x→y»)", "a ([-x-]{+y+})"},
		{"cell", "a|b\n-|-\n1|«2→3»", "a  │ b\n───┼───────────\n1  │ [-2-]{+3+}"},
		{"last column", "a|b\n-|-\n|1|2|« 3|→»", "a  │ b\n───┼───\n|1|2|[- 3|-]"},
		{"code", "```«py→go»\nx = «1→2»\n```", "╭─ [-py-]{+go+}\n│ x = [-1-]{+2+}\n╰─"},
		{"across blocks", "Keep «this.\n\n- gone\n\nAnd →»that.", "Keep [-this.-]\n\n• [-gone-]\n\n[-And -]that."},
		{"new block", "a\n«→\n```\nx\n```\n»", "a\n\n╭─\n│ {+x+}\n╰─"},
		{"old markup", "a «**b**→c»", "a [-**b**-]{+c+}"},
		{"powers", "«28 + 32→2**8 + 3**2» slots", "[-28-]{+2**8+} + [-32-]{+3**2+} slots"},
		{"markup beside words", "«one→two» and «→*»three«→*»", "[-one-]{+two+} and {+*+}three{+*+}"},
		{"entity", "«one→two» R«&→&amp;»D", "[-one-]{+two+} R&{+amp;+}D"},
		{"definition", "[a]\n\n[a]: «x→y»", "[a]\n\n[a]: [-x-]{+y+}"},
		{"footnote", "[^a]: b\n\n    «c→d» *e*", "[^a]: b\n\n    [-c-]{+d+} e"},
		{"rewrite", "«- one thing\n- another→1. Wholly\n2. New»", "• [-one thing-]\n• [-another-]\n1. {+Wholly+}\n2. {+New+}"},
		{"first and last word", "- «A→» *b* «c→»\n### «D→» e «f→»", "• [-A-] b [-c-]\n### [-D-] e [-f-]"},
		{"empty text", "«→new»", "{+new+}"},
	} {
		t.Run(c.name, func(t *testing.T) {
			if got := body(proposed(c.marked, track.Pending), 40); got != c.want {
				t.Errorf("got\n%s\nwant\n%s", got, c.want)
			}
		})
	}
}

const answered = "- [« →x»] «→~~»Why?«→~~ **RESOLVED:** So.»"

func TestAnAnswerInEveryStateAndMode(t *testing.T) {
	const before, after = "[ ] Why?", "[x] Why? RESOLVED: So."
	for state, wants := range map[track.State][3]string{
		track.Pending:  {"[-[ ]-]{+[x]+} Why? {+RESOLVED: So.+}", before, before},
		track.Accepted: {after, after, before},
		track.Rejected: {"[ ] Why? (✗RESOLVED: So.✗)", before, before},
	} {
		for mode, want := range wants {
			if got := body(proposed(answered, state), 60, func(p *page.Page) { p.SetMode(page.Mode(mode)) }); got != want {
				t.Errorf("state %d, mode %d: got %q, want %q", state, mode, got, want)
			}
		}
	}
	got := body(proposed(answered, track.Pending), 60, func(p *page.Page) { p.SetSource(true) })
	if want := "- [-[ ]-]{+[x]+} {+~~+}Why?{+~~ **RESOLVED:** So.+}"; got != want {
		t.Errorf("source: got %q, want %q", got, want)
	}
}

func wantInk(t *testing.T, p *page.Page, ink theme.Ink, s string) {
	t.Helper()
	if rows := strings.Join(p.Rows(), "\n"); !strings.Contains(rows, dark.Pen(ink)+s) {
		t.Errorf("%q is not in ink %b:\n%q", s, ink, rows)
	}
}

func TestADeletionDoesNotLookLikeStruckText(t *testing.T) {
	p := open(dark, proposed("~~struck~~ and «deleted→»", track.Pending), 40, 1)
	wantInk(t, p, theme.Struck, "struck")
	wantInk(t, p, theme.Deleted, "deleted")
}

func TestCodeIsHighlightedFromAnyLine(t *testing.T) {
	p := page.New(dark)
	p.SetLanguage("python")
	p.SetSheet(proposed("'''\n"+strings.Repeat("not code\n", 50)+"'''\nreturn «1→2»\n", track.Pending), nil)
	p.SetSize(40, 3)
	p.Bottom()
	wantInk(t, p, theme.Quoted, "not code")
	wantInk(t, p, theme.Keyword, "return")
	wantInk(t, p, theme.Inserted|theme.Number, "2")
}

func TestAHugeLineIsAllThere(t *testing.T) {
	for _, word := range []string{"Some **words**. ", "é", "[a](", "*a_ "} {
		src := strings.Repeat(word, 40_000/len(word))
		checkNothingHidden(t, dark, track.Sheet{Text: src}, src, 80, func(*page.Page) {})
	}
}

func TestDeepNestingLeavesRoomForText(t *testing.T) {
	for _, depth := range []int{60, 200} { // the second is past the parser's limit
		src := strings.Repeat("> ", depth) + "1. still here"
		checkNothingHidden(t, plain, track.Sheet{Text: src}, src, 40, func(*page.Page) {})
	}
}

func TestRenderFillsItsWidth(t *testing.T) {
	got := ansi.Strip(strings.Join(page.Render(dark, "**Yes**, with `gzip` too", 10), "|"))
	if want := "Yes, with |gzip too  "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if rows := page.Render(dark, "", 10); len(rows) != 0 {
		t.Errorf("no text gave %q", rows)
	}
}

func TestSearchFindsWhatIsDisplayed(t *testing.T) {
	const src = "R&amp;D has _one_ [big](x) `idea`\\_s, 2**8 and [more][g]\n\n> two\n> lines\n\na|b\n-|-\n**c** d|e\n\n[g]: y\n"
	for query, want := range map[string]int{
		"R&D": 1, "has one big (x) idea_s": 1, "2**8": 1, "more (y)": 1, "(": 2, "y": 2, "two lines": 1, "c d": 1, "28": 0, "amp": 0,
	} {
		for _, th := range []*theme.Theme{plain, dark} {
			if got := open(th, track.Sheet{Text: src}, 80, 10).Search.For(query); got != want {
				t.Errorf("%q has %d matches, want %d", query, got, want)
			}
		}
	}
}

func TestSearchFindsAnyRunOfDisplayedWords(t *testing.T) {
	pieces := []string{"one", "two", "**one**", "*two*,", "`one`", "~~one two~~", "[one](two)", "(**two**)", "one\\.", "a&amp;b", "**漢**字", "<b>one</b>", "-"}
	r := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		src := "Start"
		for range 6 {
			src += " " + pieces[r.IntN(len(pieces))]
		}
		shown := strings.TrimSpace(ansi.Strip(page.Render(dark, src, 200)[0]))
		words := strings.Fields(shown)
		from := r.IntN(len(words) - 1)
		query := strings.Join(words[from:from+2+r.IntN(len(words)-from-1)], " ")
		if got, want := open(dark, track.Sheet{Text: src}, 200, 5).Search.For(query), strings.Count(shown, query); got != want {
			t.Fatalf("%q has %d matches in %q, want %d", query, got, src, want)
		}
	}
}

func TestSourceCodeIsNotReadAsMarkdown(t *testing.T) {
	p := page.New(dark)
	p.SetFileName("cmd/tool.rb")
	p.SetSheet(track.Sheet{Text: "# **why**\n" + strings.Repeat("# "+strings.Repeat("x", 1000)+"\n\n", 140) + "def last\n"}, nil)
	p.SetSize(40, 3)
	wantInk(t, p, theme.Comment, "# **why**")
	p.Bottom()
	wantInk(t, p, theme.Keyword, "def")
}
