package page_test

import (
	"html"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/track"
	"redline/core/output/export"
	"redline/tui/page"
)

// technical is words in which every character matters, though CommonMark reads markup in them.
var technical = []string{
	`$\|v\|$`, `$a_{i}*b_{j}*c$`, `\(x_*\)`, `\[\{y\}\]`, `C:\app\.cache\_tmp`, `\\host\_a`, `\w+\.\*`,
	"src/*.go", "docs/**", "*.md", "a/_b_/c", "2**8", "p*q", "__init__.py", "snake_case_name", "~5", "https://x.y/_a_/*b*/c?d=1&amp;e",
}

func shownProse(src string) string {
	return strings.Join(strings.Fields(ansi.Strip(strings.Join(page.Render(dark, src, 5000), " "))), " ")
}

func TestOnlyPlainMarkupIsLeftOut(t *testing.T) {
	wrappers := [][2]string{{"", ""}, {"", ""}, {"**see ", " here**"}, {"*see ", " here*"}, {"~~see ", " here~~"}, {"`", "`"}}
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 6))
		src, want := "Use", "Use"
		for range 1 + r.IntN(6) {
			word, wrapper := technical[r.IntN(len(technical))], wrappers[r.IntN(len(wrappers))]
			src += " " + wrapper[0] + word + wrapper[1]
			want += " " + strings.Trim(wrapper[0], "*~`") + word + strings.Trim(wrapper[1], "*~`")
		}
		if got := shownProse(src); got != want {
			t.Fatalf("%s\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestTheExportShowsTheSameCharacters(t *testing.T) {
	tags := regexp.MustCompile(`<[^>]*>`)
	squeeze := func(s string) string { return strings.Join(strings.Fields(s), "") }
	pieces := append([]string{
		" ", " ", " ", "word", "*", "**", "_", "~~", "`", "[", "](x)", "][g]", "![", "<https://a.b/*c*>", `<img src="a*b*c">`, "<br>", "&amp;", `\`, "期：", "$",
	}, technical...)
	for seed := range uint64(1000) {
		r := rand.New(rand.NewPCG(seed, 7))
		src := "Use "
		for range r.IntN(20) {
			src += pieces[r.IntN(len(pieces))]
		}
		src += "\n\n[g]: target"
		data, err := export.Review{Files: []export.File{{Sheet: track.Sheet{Text: src}}}}.Render(t.Context(), export.HTML, "")
		if err != nil {
			t.Fatal(err)
		}
		_, draft, _ := strings.Cut(string(data), "<main>")
		if got, want := squeeze(html.UnescapeString(tags.ReplaceAllString(draft, ""))), squeeze(shownProse(src)); got != want {
			t.Fatalf("%s\nexport %s\nscreen %s", src, got, want)
		}
	}
}
