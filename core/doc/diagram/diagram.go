// Package diagram draws Mermaid flowcharts, state diagrams and sequence
// diagrams as rows of text.
//
// A drawing must never mislead. So Parse refuses any syntax that it does not
// know, and the caller shows the source; no two edges share a stretch of line;
// and a diagram that does not fit becomes an outline, with nothing left out.
//
// A graph is drawn in layers, in the steps of Sugiyama's method: rank.go gives
// each node its layer, layers.go and order.go fill and sort the layers,
// place.go chooses columns, route.go chooses rows, and boxes.go draws.
package diagram

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// Past these limits a diagram is easier to search than to look at.
const (
	maxSource = 32 << 10
	maxNodes  = 300
	maxEdges  = 600
	maxDepth  = 8
)

// MinWidth is the room that an outline needs. Draw takes less to mean this much.
const MinWidth = 12

var errTooLarge = errors.New("the diagram is too large to draw")

// Diagram is a diagram that was understood in full.
type Diagram struct {
	figure  figure
	undrawn []string // comments and colours, which are listed as typed
}

type figure interface {
	draw(width int) ([]Row, bool)
	outline(width int) []Row
}

// Drawing is a diagram laid out for one width.
type Drawing struct {
	Rows    []Row
	Outline bool // it did not fit, and is a list of its steps
}

// IsMermaid reports whether a block lies between Mermaid's fences.
func IsMermaid(b *markdown.Block) bool {
	return b.Fenced && !b.Unclosed && strings.EqualFold(strings.TrimSpace(b.Info), "mermaid")
}

// InBlock reads the diagram in a block of src. It is nil unless the block is
// Mermaid that Parse understands.
func InBlock(src string, b *markdown.Block) *Diagram {
	if !IsMermaid(b) || b.Len() > maxSource {
		return nil
	}
	var source strings.Builder
	for _, line := range b.Lines {
		source.WriteString(line.Of(src) + "\n")
	}
	d, _ := Parse(source.String())
	return d
}

// Parse reads the text between a Mermaid block's fences.
func Parse(source string) (*Diagram, error) {
	if len(source) > maxSource {
		return nil, errTooLarge
	}
	d := &Diagram{}
	var lines []string
	for line := range strings.Lines(source) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "%%") {
			d.undrawn = append(d.undrawn, line)
		} else if line != "" {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return nil, errors.New("the diagram is empty")
	}
	var err error
	switch lines[0] {
	case "sequenceDiagram":
		d.figure, err = readSequence(lines[1:])
	case "stateDiagram", "stateDiagram-v2":
		d.figure, err = readStates(lines[1:], &d.undrawn)
	default:
		d.figure, err = readFlowchart(lines, &d.undrawn)
	}
	if err != nil {
		return nil, err
	}
	return d, nil
}

// Draw lays the diagram out in rows of at most width columns.
func (d *Diagram) Draw(width int) Drawing {
	width = max(width, MinWidth)
	rows, fits := d.figure.draw(width)
	if !fits {
		rows = append(wrapWithin(cellsOf("An outline, since a drawing would not fit:", Aside), width), d.figure.outline(width)...)
	}
	for _, line := range d.undrawn {
		rows = append(rows, wrapWithin(cellsOf(text.VisibleLine(line), Aside), width)...)
	}
	return Drawing{Rows: rows, Outline: !fits}
}

func unknown(statement string) error {
	return fmt.Errorf("the diagram has syntax that cannot be drawn: %s", text.Excerpt(statement))
}

// firstWord splits a statement after its keyword.
func firstWord(s string) (word, rest string) {
	if end := strings.IndexAny(s, " \t"); end >= 0 {
		return s[:end], strings.TrimSpace(s[end:])
	}
	return s, ""
}

func isOneOf(s string, choices ...string) bool { return slices.Contains(choices, s) }
