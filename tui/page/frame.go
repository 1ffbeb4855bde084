package page

import "strconv"

// frame divides a page's width between the gutter, the text and the scroll bar.
type frame struct {
	width    int
	digits   int // of the last line's number
	noGutter bool
}

const (
	// A page narrower than this gives all its room to the text.
	narrowestFrame = 16
	// barWidth takes in the space before the bar.
	barWidth = 2
)

func (f *frame) setLines(count int) { f.digits = max(2, len(strconv.Itoa(count))) }

func (f *frame) hasBar() bool { return f.width >= narrowestFrame }

// The gutter is the standing of the text, its author, its line number, and a finding's mark: "Lp 12 ○ ".
func (f *frame) gutterWidth() int {
	if f.noGutter || f.width < narrowestFrame {
		return 0
	}
	return f.digits + 5
}

func (f *frame) textWidth() int {
	if !f.hasBar() {
		return f.width
	}
	return f.width - f.gutterWidth() - barWidth
}
