//go:build unix

package main

import (
	"fmt"
	"html"
	"image/color"
	"os"
	"path/filepath"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"
)

// The README's picture is drawn from the real screen, so it cannot fall behind.
func TestPicture(t *testing.T) {
	t.Parallel()
	desk := newDesk(t).WithDemo()
	desk.Width, desk.Height, desk.Env = 116, 26, []string{"COLORTERM=truecolor", "COLORFGBG=15;0"}
	desk.Dir = desk.Path("critical")
	must(t, os.Chmod(desk.Path("stand-in"), 0o755))
	term := desk.Start("plan.md", "review.md", "--fix", "--agent-command", "./stand-in").Sees("a fix for 4 of 4").Press("a").Sees("1 of 4 decided", "? help")
	path := filepath.Join("..", "..", "docs", "screen.svg")
	if *rewriteDocs {
		must(t, os.WriteFile(path, []byte(term.picture()), 0o644))
	}
	published, err := os.ReadFile(path)
	must(t, err)
	term.Until("docs/screen.svg; run make docs", func(string) bool { return term.picture() == string(published) })
}

// picture draws each run of cells at its own place, so that any monospaced font fits.
func (term *terminal) picture() string {
	const cellWidth, cellHeight, margin, ink = 9, 20, 14, "#d4d8e2"
	term.mu.Lock()
	defer term.mu.Unlock()
	screen := term.screen
	var fills, words strings.Builder
	for y := range screen.Height() {
		for x := 0; x < screen.Width(); {
			from, first := x, screen.CellAt(x, y)
			run := ""
			for ; x < screen.Width() && screen.CellAt(x, y).Style.Equal(&first.Style) && (x == from || len(screen.CellAt(x, y).Content) == 1 && len(run) == x-from); x++ {
				run += screen.CellAt(x, y).Content
			}
			left, top, width := margin+from*cellWidth, margin+y*cellHeight, (x-from)*cellWidth
			pen := hexColour(first.Style.Fg, ink)
			box := func(colour string, dx, dy, w, h int) {
				fmt.Fprintf(&fills, "<path fill=%q d=\"M%d %dh%dv%dh-%dz\"/>\n", colour, left+dx, top+dy, w, h, w)
			}
			if first.Style.Bg != nil {
				box(hexColour(first.Style.Bg, ""), 0, 0, width, cellHeight)
			}
			if first.Style.Underline != 0 {
				box(pen, 0, cellHeight-3, width, 1)
			}
			if first.Style.Attrs&uv.AttrStrikethrough != 0 {
				box(pen, 0, cellHeight/2, width, 1)
			}
			shapes := map[string][4]int{"│": {4, 0, 1, 20}, "┼": {4, 0, 1, 20}, "▌": {0, 0, 4, 20}, "█": {0, 0, 9, 20}, "─": {0, 10, 9, 1}, "━": {0, 9, 9, 2}}
			trimmed := strings.TrimSpace(run)
			if shape, drawn := shapes[run]; drawn {
				box(pen, shape[0], shape[1], shape[2], shape[3])
			} else if trimmed != "" {
				weight := map[bool]string{true: ` font-weight="bold"`}[first.Style.Attrs&uv.AttrBold != 0]
				fmt.Fprintf(&words, "<text x=\"%d\" y=\"%d\" textLength=\"%d\" fill=%q%s>%s</text>\n",
					left+cellWidth*strings.Index(run, trimmed), top+15, cellWidth*len([]rune(trimmed)), pen, weight, html.EscapeString(trimmed))
			}
		}
	}
	width, height := screen.Width()*cellWidth+2*margin, screen.Height()*cellHeight+2*margin
	return fmt.Sprintf(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="15" xml:space="preserve">
<rect width="%[1]d" height="%[2]d" rx="8" fill="#16181f"/>
<g shape-rendering="crispEdges">
%s</g>
%s</svg>
`, width, height, &fills, &words)
}

func hexColour(c color.Color, unset string) string {
	if c == nil {
		return unset
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}
