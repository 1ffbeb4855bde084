package markdown_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// drawStyles has a letter for the first style of each byte.
func drawStyles(src string) string {
	var out strings.Builder
	for _, style := range (markdown.InlineReader{}).Styles(src) {
		letter := 0
		for letter < 9 && style&(1<<letter) == 0 {
			letter++
		}
		out.WriteByte("-besclthx."[letter])
	}
	return out.String()
}

func TestInline(t *testing.T) {
	for src, want := range map[string]string{
		"plain":           ".....",
		"**a** *b* ~~c~~": "--b--.-e-.--s--",
		"*a\nb*":          "-eee-",
		"``a*`b*``":       "--ccccc--",
		"[a](b) ![c](d)":  "-ltttt.--ltttt",
		"[a] [b][c] ![":   ".............",
		"<ab:c> <T>":      "-llll-.hhh",
		`\* \\* \a`:       "-x.-x..xx",
		"a\\\nb":          ".-x.",
		"(~5) or (~9)":    "............",
		"__init__ __A__":  ".........--b--",
		"2 * 3 ** `":      "..........",
		"     *indented*": "...............",
	} {
		if got := drawStyles(src); got != want {
			t.Errorf("%q\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestInlineStylesPastItsLimitOnSigns(t *testing.T) {
	if got := drawStyles(strings.Repeat("*a* ", 1000)); got != strings.Repeat("-e-.", 1000) {
		t.Errorf("got %s", got)
	}
}

func FuzzInline(f *testing.F) {
	for _, seed := range []string{"**a** `b` [c](d) <e>", "~~~a~~ ![[b]](c\n)", "\\", "__a__\r*b*", `$a_b$ \(c\) C:\d\.e src/*.go www.x/_y_ [^1] **期：**三`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) {
		styles := markdown.InlineReader{}.Styles(src)
		for i, r := range src {
			if _, n := (markdown.InlineReader{}).Shown(src, i, styles[i]); i+n > len(src) {
				t.Fatalf("byte %d stands for %d bytes", i, n)
			}
			if styles[i]&markdown.Markup != 0 && (r > unicode.MaxASCII || !strings.ContainsRune("*_~`[!<>\\", r)) {
				t.Fatalf("%q at byte %d counts as markup", r, i)
			}
		}
	})
}

// display is the first block of prose as a page shows it, with bold text in capitals.
func display(t *testing.T, src string) string {
	t.Helper()
	doc, err := markdown.Parse(src)
	if err != nil {
		t.Fatal(err)
	}
	b := doc.Blocks[0]
	for len(b.Children) > 0 {
		b = b.Children[0]
	}
	reader, prose := markdown.NewInlineReader(b, doc), doc.Content(b)
	styles := reader.Styles(prose)
	var out strings.Builder
	for at := 0; at < len(prose); {
		other, n := reader.Shown(prose, at, styles[at])
		if n == 0 {
			other, n = prose[at:at+1], 1
		}
		if styles[at]&markdown.Strong != 0 && prose[at] <= unicode.MaxASCII {
			other = strings.ToUpper(other)
		}
		out.WriteString(other)
		at += n
	}
	return out.String()
}

func TestTechnicalTextShowsAsTyped(t *testing.T) {
	for _, src := range []string{
		`$\|v\|$ for $k \in \{1,2\}$ and $p*q*r$`, `$\hat{a}_{i} + \hat{b}_{j}$ and \(a+b\)`, `$$ *a* $$ and \[ x_* y_* \]`, `$ \{a\} $`, `\(a \*b\)`,
		`C:\app\.cache\_tmp`, `\\server\share\_x`, `..\_a\_b`, `D:\_x`, `dir\.git`, `src\*.go`, `\d+\.\d+`, `C:\tmp\*`,
		"src/*.go and docs/*.md", "**/*.go and docs/**", "a/**/b and c/**/d", "*.min.* or *_test_*", "*.{a,b} and x*", "pkg/__tests__/a and x._y_",
		"https://example.com/x/_y_/z", "www.example.com/-_a_-?b=1&amp;c=*d*e", "_a_@example.com",
		"2**8 + 3**2", "a*b*c", "(a+b)*(c+d)*(e+f)", "(a+b)**2 + (c)**2", "长*宽*高", "__init__.py", "[a] [b][c] [^a] [!NOTE]",
	} {
		if got := display(t, src); got != src {
			t.Errorf("%s shows as %s", src, got)
		}
	}
}

func TestMarkupIsStillRead(t *testing.T) {
	for src, want := range map[string]string{
		"**a**/**b**, **/c** and **src/*.go**.":                                "A/B, /C and SRC/*.GO.",
		"**$5** to **$x**, `$a` and **b** `c$`":                                "$5 to $X, $a and B c$",
		`**https://a.b/c** _$x$_ **C:\a\.b**`:                                  `HTTPS://A.B/C $x$ C:\A\.B`,
		`1\. a\_b \$5 \[ *Done.* **_c_**`:                                      "1. a_b $5 [ Done. C",
		"**期限a：**三日、**「b」**です**c:**三**`d`**の":                                  "期限A：三日、「B」ですC:三Dの",
		"> [!WARNING]\n> Shut.":                                                "▲ WARNING\nShut.",
		"> [!tip] Now":                                                         "◆ TIP Now",
		"[a b][G], [g][], ![c][g], [g] and [h]\n\n[g]: <http://x> 'y'\n[g]: z": "a b (http://x), g (http://x), ▣ c (http://x), g (http://x) and [h]",
		"[g]: http://x/*a*\n[h]: y":                                            "[g]: http://x/*a*\n[h]: y",
		"[^n]: **b**":                                                          "[^n]: B",
		"[a]\n\n[a]: not a definition":                                         "[a]",
		"a<br>&amp; &x &lt; `&lt;` [a](&lt;)":                                  "a\n& &x < &lt; a (&lt;)",
	} {
		if got := display(t, src); got != want {
			t.Errorf("%q\n got %q\nwant %q", src, got, want)
		}
	}
}

func TestMathAndFootnotesAreBlocksOfTheRightKind(t *testing.T) {
	const code, paragraph, list, item = markdown.Code, markdown.Paragraph, markdown.List, markdown.Item
	for src, want := range map[string][]markdown.Kind{
		"a\n$$\nf\n=\n- g\n$$\nb":                     {paragraph, code, paragraph},
		"- \\[\r\n  + 1\r\n  \\]\r\n":                 {list, item, code},
		"$$\n\n- a $$":                                {paragraph, list, item, paragraph},
		"$$a$$\n- b $$":                               {paragraph, list, item, paragraph},
		"[^a]: b\n[^c]: d\n\n    e\n\n        f\n\ng": {paragraph, paragraph, paragraph, code, paragraph},
	} {
		doc, err := markdown.Parse(src)
		if err != nil {
			t.Fatal(err)
		}
		var got []markdown.Kind
		for b := range markdown.Walk(doc.Blocks) {
			got = append(got, b.Kind)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", src, got, want)
		}
	}
}

func TestWhichChangesNeedTheirMarkupShown(t *testing.T) {
	for _, c := range []struct {
		before, change, after string
		replaces, want        bool
	}{
		{"a ", "**b**", " c", false, false},
		{"a ", "x **b** y", " c", true, true},
		{"a ", "**", "b** c", false, true},
		{"~~a", "~~ **B:** c", "", false, false},
		{"a ", "b", " *c*", true, false},
		{"a", "", "", true, false},
	} {
		src, reader := c.before+c.change+c.after, markdown.NewInlineReader(nil, nil)
		change := text.Span{Start: len(c.before), End: len(c.before + c.change)}
		if got := reader.HidesChange(src, reader.Styles(src), change, c.replaces); got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestAlertKind(t *testing.T) {
	for src, want := range map[string]string{"> [!Note]\n> a": "note", "> [!other]": "", "> [!NOTE": "", ">": "", "[!NOTE]": ""} {
		doc, err := markdown.Parse(src)
		if err != nil {
			t.Fatal(err)
		}
		if got := doc.AlertKind(doc.Blocks[0]); got != want {
			t.Errorf("%q: got %q, want %q", src, got, want)
		}
	}
}

func TestASpentBudgetLeavesMarkupAsTyped(t *testing.T) {
	var budget markdown.Budget
	styles := markdown.InlineReader{}.StylesWithin(strings.Repeat("*a* ", 300_000), &budget)
	if styles[0] != markdown.Markup || styles[len(styles)-2] != 0 {
		t.Errorf("the first sign has style %b, and the last %b", styles[0], styles[len(styles)-2])
	}
}
