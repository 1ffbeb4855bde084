package page_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/page"
	"redline/tui/ui/theme"
)

var (
	openers = []string{
		"", "", "", "", "# ", "## ", "##### ", "- ", "  - ", "1. ", "7) [ ] ", "- [x] ", "> ", "> > - ", "    ", "\t", "| ",
		"```", "```python\n", "~~~ a b", "---", "===", "<!-- ", "<div>", "[ref]: ", "[^1]: ", "---\nkey: v\n",
		"| a | b |\n|---|:-:|\n| ", "a|b|c|d|e|f|g|h\n-|-|-|-|-|-|-|-\n",
	}
	words = []string{
		"word", "Ünï", "42", "longer_name/with.parts", " ", " ", " ", " ", "  ", "\t", " | ", "|", "*", "**", "_", "__", "~~", "~", "`", "``",
		"[", "](", ")", "![", "[text](http://x.y/z \"title\")", "<https://a.b>", "Map<Token>", "-->", "\\", "\\$", "\\|", "#", "&", "$", "$$", "\\(", "\\)", "{a,b}", "^", "%", "@", "?", "'", "。", "[!NOTE]", "[^1]", "\"\"\"",
		"漢字かな", "e\u0301", "\u0301", "👩‍💻", "⚠️", "🇩🇪", "\x1b[31m", "\x1b]0;t\a", "\r", "\x00", "\u202e", "\u009b", "\xff", "&#27;", "<br>",
		strings.Repeat("unbroken", 30),
	}
	styling = regexp.MustCompile(`\x1b\[[0-9;]*m`)
	// Entities, line breaks and a reference's label are the only markup that is spelled with letters.
	spelled = regexp.MustCompile(`&#?\w+;|(?i)<br ?/?>|\]\[[^\]]*\]`)
)

func randomText(r *rand.Rand, lines int) string {
	var out strings.Builder
	for range lines {
		out.WriteString(openers[r.IntN(len(openers))])
		for range r.IntN(3) * r.IntN(12) {
			out.WriteString(words[r.IntN(len(words))])
		}
		out.WriteString([]string{"\n", "\n", "\n\n", "\r\n", ""}[r.IntN(5)])
	}
	return out.String()
}

// withChanges proposes changes, at any characters, to a text.
func withChanges(r *rand.Rand, src string, states int) track.Sheet {
	sheet := track.Sheet{Text: src}
	skip := func(at, most int) int {
		for at = min(at+r.IntN(most), len(src)); at < len(src) && !utf8.RuneStart(src[at]); {
			at++
		}
		return at
	}
	for at := skip(0, 200); len(sheet.Changes) < 6; at = skip(at, 200) {
		span := text.Span{Start: at, End: skip(at, 1+40*r.IntN(2))}
		after := []string{"", words[r.IntN(len(words))], randomText(r, 2)}[r.IntN(3)]
		id, state := fmt.Sprint(r.IntN(3)), track.State(r.IntN(states))
		sheet.Changes = append(sheet.Changes, track.Change{Span: span, Before: span.Of(src), After: after, Finding: id, State: state})
		sheet.Pins = append(sheet.Pins, track.Pin{Span: span, Finding: id, State: state})
		at = span.End
	}
	return sheet
}

// checkRows holds a frame to its size, and to having no control but our own styles.
func checkRows(t *testing.T, rows []string, width, height int) {
	t.Helper()
	if len(rows) != height {
		t.Fatalf("%d rows, want %d", len(rows), height)
	}
	for _, row := range rows {
		if got := ansi.StringWidth(row); got != width {
			t.Fatalf("a row is %d wide, want %d: %q", got, width, row)
		}
		if shown := styling.ReplaceAllString(row, ""); text.Visible(shown) != shown || strings.ContainsAny(shown, "\n\t") {
			t.Fatalf("a control character came out: %q", row)
		}
	}
}

// mustShow leaves out the characters that Markdown gives a meaning, and those that show as escapes or as nothing.
func mustShow(r rune) bool {
	return !strings.ContainsRune("*_~`[]!<>\\#|-+=:", r) && !unicode.IsSpace(r) && !text.Hidden(r) && r != '\u200d' && r != '\ufe0f'
}

// checkNothingHidden compares the characters of a text with those on its page, but for those that may be markup.
func checkNothingHidden(t *testing.T, th *theme.Theme, sheet track.Sheet, want string, width int, setUp func(*page.Page)) {
	t.Helper()
	height := 16
	p := open(th, sheet, width, height)
	p.SetGutter(false) // its digits could stand in for missing ones
	setUp(p)
	for p.LineAtRow(height-1) != 0 {
		height *= 2
		p.SetSize(width, height)
	}
	rows := p.Rows()
	checkRows(t, rows, width, height)
	count := map[rune]int{}
	for _, r := range ansi.Strip(strings.Join(rows, "")) {
		count[r]++
	}
	for _, r := range spelled.ReplaceAllString(want, "") {
		if count[r]--; count[r] < 0 && mustShow(r) {
			t.Fatalf("%q is missing at width %d from %q\n%+v\n%s", r, width, want, sheet.Changes, frame(p))
		}
	}
}

func TestEveryCharacterIsOnThePage(t *testing.T) {
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 1))
		src, th := randomText(r, 1+r.IntN(14)), []*theme.Theme{plain, dark}[seed%2]
		checkNothingHidden(t, th, track.Sheet{Text: src}, src, 40+r.IntN(161), func(p *page.Page) { p.SetSource(seed%7 == 0) })
	}
}

func TestBothSidesOfEveryChangeAreOnThePage(t *testing.T) {
	for seed := range uint64(400) {
		r := rand.New(rand.NewPCG(seed, 2))
		sheet := withChanges(r, randomText(r, 1+r.IntN(14)), 1)
		woven := track.Weave(sheet.Text, text.Span{End: len(sheet.Text)}, sheet.Changes, track.Marked)
		checkNothingHidden(t, []*theme.Theme{plain, dark}[seed%2], sheet, woven.Text, 40+r.IntN(161), func(*page.Page) {})
	}
}

// wander does what a person might, in any order and at any size.
func wander(t *testing.T, r *rand.Rand, src string) {
	t.Helper()
	width, height := r.IntN(60), r.IntN(12)
	p := open([]*theme.Theme{plain, dark}[r.IntN(2)], withChanges(r, src, 3), width, height)
	steps := []func(){
		func() { width, height = r.IntN(60), r.IntN(12); p.SetSize(width, height) },
		func() { p.Scroll(r.IntN(21) - 10) },
		func() { p.GoToLine(r.IntN(30) - 2) },
		func() { p.SetMode(page.Mode(r.IntN(3))) },
		func() { p.SetSource(r.IntN(2) == 0) },
		func() { p.Show(fmt.Sprint(r.IntN(4)), text.Span{Start: r.IntN(50), End: 50 + r.IntN(500)}) },
		func() { p.Search.For(words[r.IntN(len(words))]) },
		func() { p.Search.Next(r.IntN(3) - 1) },
		func() { p.Cursor.Move(r.IntN(9) - 4); p.Cursor.Selection() },
		func() { p.FindingAtRow(r.IntN(12)); p.LineAtRow(r.IntN(12)) },
		func() { p.SetSheet(withChanges(r, src[:r.IntN(len(src)+1)], 3), nil); p.SetLanguage("python") },
		p.Top, p.Bottom, p.Cursor.Start, p.Cursor.Anchor,
	}
	for step := range slices.Values(r.Perm(3 * len(steps))) {
		steps[step%len(steps)]()
		checkRows(t, p.Rows(), width, height)
	}
}

func TestAnyStepsAtAnySizeGiveAWholeFrame(t *testing.T) {
	for seed := range uint64(150) {
		r := rand.New(rand.NewPCG(seed, 3))
		wander(t, r, randomText(r, r.IntN(14)))
	}
}

func FuzzPage(f *testing.F) {
	for seed := range uint64(12) {
		f.Add(randomText(rand.New(rand.NewPCG(seed, 4)), 4), seed)
	}
	f.Fuzz(func(t *testing.T, src string, seed uint64) {
		checkNothingHidden(t, dark, track.Sheet{Text: src}, src, 40+int(seed%161), func(*page.Page) {})
		wander(t, rand.New(rand.NewPCG(seed, 5)), src)
	})
}
