package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/tui/ui/theme"
)

// Cell is one character as a reader counts them.
type Cell struct {
	Text  string
	Ink   theme.Ink
	At    int32 // the offset of what it shows, or -1 for decoration
	Width int32
	piece int32
}

const tabStop = 4

// lineBreak is a cell that ends its row.
const lineBreak = markdown.LineBreak

// decor is cells for a text of ours, whose characters are all one cell wide.
func decor(s string, ink theme.Ink) []Cell {
	cells := make([]Cell, 0, len(s))
	for i, r := range s {
		cells = append(cells, Cell{Text: s[i : i+utf8.RuneLen(r)], Ink: ink, At: -1, Width: 1})
	}
	return cells
}

// repeat appends n cells of decoration.
func repeat(cells []Cell, s string, n int, ink theme.Ink) []Cell {
	cells = slices.Grow(cells, max(n, 0))
	for range n {
		cells = append(cells, Cell{Text: s, Ink: ink, At: -1, Width: 1})
	}
	return cells
}

func widthOf(cells []Cell) int {
	width := 0
	for i := range cells {
		width += int(cells[i].Width)
	}
	return width
}

var spaceEscapes = strings.NewReplacer("\t", `\t`, "\n", `\n`)

// appendChar appends the first character of s, made safe, with the ink and
// place of like. It returns how many bytes that took.
func appendChar(cells []Cell, s string, like Cell) ([]Cell, int) {
	like.Width = 1
	if c := s[0]; c >= ' ' && c < 0x7f && (len(s) == 1 || s[1] < utf8.RuneSelf) {
		like.Text = s[:1]
		return append(cells, like), 1
	}
	if r, n := utf8.DecodeRuneInString(s); text.Hidden(r) && (r != utf8.RuneError || n == 1) || r == '\t' || r == '\n' {
		like.Ink |= theme.Warn
		escape := spaceEscapes.Replace(text.Visible(s[:n]))
		for i := range len(escape) {
			like.Text = escape[i : i+1]
			cells = append(cells, like)
		}
		return cells, n
	}
	cluster, _ := ansi.FirstGraphemeCluster(s[:min(len(s), maxCluster)], ansi.GraphemeWidth)
	_, first := utf8.DecodeRuneInString(s)
	if hidden := strings.IndexFunc(cluster[first:], endsCluster); hidden >= 0 {
		cluster = cluster[:first+hidden]
	}
	taken := len(cluster)
	if r, _ := utf8.DecodeRuneInString(cluster); unicode.Is(unicode.So, r) {
		// Terminals that cannot join emoji draw each of them, so all are asked to.
		if head, _, joined := strings.Cut(cluster, "\u200d"); joined {
			cluster, taken = head, len(head)+len("\u200d")
		}
	}
	before := "x"
	if len(cells) > 0 && len(cells[len(cells)-1].Text) > 1 {
		before = cells[len(cells)-1].Text
	}
	like.Text = steady(before, cluster)
	like.Width = int32(ansi.StringWidth(like.Text))
	return append(cells, like), taken
}

// maxCluster is room for the longest emoji, but not for a tower of accents.
const maxCluster = 64

func endsCluster(r rune) bool { return r < utf8.RuneSelf || text.Hidden(r) }

// steady restates a character so that terminals agree on its width, as far as
// they can. One that would fuse with its neighbours, like an accent parted from
// its letter, gets a base of its own; and a narrow symbol stays narrow.
func steady(before, cluster string) string {
	const base, asEmoji = "◌", "\ufe0f"
	if r, _ := utf8.DecodeRuneInString(cluster); fuse(before, cluster) || ansi.StringWidth(string(r)) == 0 {
		cluster = base + cluster
	}
	if fuse(cluster, base) {
		cluster += base
	}
	if narrow := strings.ReplaceAll(cluster, asEmoji, ""); narrow != cluster && ansi.StringWidth(narrow) == 1 {
		return narrow
	}
	return cluster
}

func fuse(a, b string) bool {
	first, _ := ansi.FirstGraphemeCluster(a+b, ansi.GraphemeWidth)
	return len(first) > len(a)
}
