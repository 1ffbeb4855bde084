package diagram

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// sequence is a sequence diagram.
type sequence struct {
	title string
	ids   []string
	names []string // of the participants, from left to right
	steps []step
	depth int // of its deepest frame
}

type stepKind uint8

const (
	message stepKind = iota
	noteOver
	noteLeft
	noteRight
	activate
	deactivate
	openFrame
	divideFrame
	closeFrame
)

type step struct {
	kind     stepKind
	from, to int // participants
	link
}

const participantPattern = `[\pL\pN_.]+(?:[- ][\pL\pN_.]+)*?`

var (
	participantLine = text.Pattern(`^(?:participant|actor)\s+(` + participantPattern + `)(?:\s+as\s+(.+))?$`)
	messageLine     = text.Pattern(`^(` + participantPattern + `)\s*(<<)?(--?)(>>|>|x|\))\s*([-+]?)\s*(` + participantPattern + `)\s*:(.*)$`)
	noteLine        = text.Pattern(`^(?i:note\s+(over|left of|right of))\s+(` + participantPattern + `)\s*(?:,\s*(` + participantPattern + `)\s*)?:(.*)$`)
)

type sequenceReader struct {
	*sequence
	open     []string // the keywords of the open frames
	numbered bool
	messages int
}

func readSequence(lines []string) (*sequence, error) {
	r := sequenceReader{sequence: &sequence{}}
	for _, line := range lines {
		if !r.frameStatement(line) && !r.statement(line) {
			return nil, unknown(line)
		}
		if len(r.names) > maxNodes || len(r.steps) > maxEdges || r.depth > maxDepth {
			return nil, errTooLarge
		}
	}
	if len(r.open) > 0 || len(r.names) == 0 {
		return nil, errors.New("the diagram has no participants, or a block with no end")
	}
	return r.sequence, nil
}

func (r *sequenceReader) participant(id string) int {
	if !slices.Contains(r.ids, id) {
		r.ids, r.names = append(r.ids, id), append(r.names, readLabel(id))
	}
	return slices.Index(r.ids, id)
}

func (r *sequenceReader) frameStatement(line string) bool {
	keyword, words := firstWord(line)
	title := link{label: keyword}
	if words != "" {
		title.label += ": " + oneLine(readLabel(words))
	}
	inner := ""
	if len(r.open) > 0 {
		inner = r.open[len(r.open)-1]
	}
	switch {
	case isOneOf(keyword, "alt", "opt", "loop", "par", "critical", "break", "rect"):
		r.open = append(r.open, keyword)
		r.depth = max(r.depth, len(r.open))
		r.steps = append(r.steps, step{kind: openFrame, link: title})
	case isOneOf(inner+" "+keyword, "alt else", "par and", "critical option"):
		r.steps = append(r.steps, step{kind: divideFrame, link: title})
	case line == "end" && inner != "":
		r.open = r.open[:len(r.open)-1]
		r.steps = append(r.steps, step{kind: closeFrame})
	default:
		return false
	}
	return true
}

func (r *sequenceReader) statement(line string) bool {
	if m := participantLine().FindStringSubmatch(line); m != nil {
		i := r.participant(m[1])
		if m[2] != "" {
			r.names[i] = readLabel(m[2])
		}
		return true
	}
	if m := noteLine().FindStringSubmatch(line); m != nil {
		return r.note(strings.ToLower(m[1]), m[2], m[3], m[4])
	}
	keyword, argument := firstWord(line)
	switch {
	case line == "autonumber":
		r.numbered = true
	case isOneOf(keyword, "title", "title:") && r.title == "":
		r.title = oneLine(readLabel(argument))
	case keyword == "activate" && slices.Contains(r.ids, argument):
		r.steps = append(r.steps, step{kind: activate, from: r.participant(argument)})
	case keyword == "deactivate" && slices.Contains(r.ids, argument):
		r.steps = append(r.steps, step{kind: deactivate, from: r.participant(argument)})
	default:
		return r.message(line)
	}
	return true
}

func (r *sequenceReader) note(place, first, last, words string) bool {
	s := step{kind: noteOver, from: r.participant(first), link: link{label: readLabel(words)}}
	s.to = s.from
	switch {
	case last != "" && place != "over":
		return false
	case last != "":
		other := r.participant(last)
		s.from, s.to = min(s.from, other), max(s.from, other)
	case place == "left of":
		s.kind = noteLeft
	case place == "right of":
		s.kind = noteRight
	}
	r.steps = append(r.steps, s)
	return true
}

func (r *sequenceReader) message(line string) bool {
	m := messageLine().FindStringSubmatch(line)
	if m == nil {
		return false
	}
	s := step{from: r.participant(m[1]), to: r.participant(m[6]), link: link{label: readLabel(m[7]), start: headOf(m[2])}}
	if m[3] == "--" {
		s.stroke = dotted
	}
	if m[4] != ">" { // here a single > is a line with no head
		s.end = headOf(m[4])
	}
	r.messages++
	if r.numbered {
		s.label = strings.TrimSpace(fmt.Sprintf("%d. %s", r.messages, s.label))
	}
	r.steps = append(r.steps, s)
	switch m[5] {
	case "+":
		r.steps = append(r.steps, step{kind: activate, from: s.to})
	case "-":
		r.steps = append(r.steps, step{kind: deactivate, from: s.from})
	}
	return true
}
