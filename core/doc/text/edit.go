// Package text is the ground floor: byte spans, the edits that are the only
// way any text changes, carrying a span through edits, diffs, and the reading
// and showing of untrusted bytes.
package text

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// Span is the bytes from Start up to, not including, End.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// At is the empty span at an offset, where an insertion goes.
func At(offset int) Span { return Span{Start: offset, End: offset} }

// Len is the number of bytes in the span.
func (s Span) Len() int { return s.End - s.Start }

// IsZero reports whether the span names no place.
func (s Span) IsZero() bool { return s == Span{} }

// Of is the part of src that the span covers.
func (s Span) Of(src string) string { return src[s.Start:s.End] }

// Contains reports whether other lies wholly within s.
func (s Span) Contains(other Span) bool { return s.Start <= other.Start && other.End <= s.End }

// Overlaps reports whether the spans share a byte, or one is an empty span
// strictly inside the other. Spans that only meet do not overlap.
func (s Span) Overlaps(other Span) bool { return s.Start < other.End && other.Start < s.End }

// Edit replaces a span with new text. A list of edits always refers to the
// text as it was before any of them, in order, without overlap.
type Edit struct {
	Span
	New string
}

// Insert is the edit that adds text at an offset.
func Insert(offset int, added string) Edit { return Edit{Span: At(offset), New: added} }

func (e Edit) growth() int { return len(e.New) - e.Len() }

// ErrOverlap means that two edits want the same bytes.
var ErrOverlap = errors.New("two changes overlap")

// Check says why some edits cannot be made to src, or nil.
func Check(src string, edits []Edit) error {
	at := 0
	for _, e := range edits {
		if e.Start < 0 || e.End < e.Start || e.End > len(src) {
			return fmt.Errorf("a change to bytes %d-%d lies outside a text of %d", e.Start, e.End, len(src))
		}
		if e.Start < at {
			return ErrOverlap
		}
		at = e.End
	}
	return nil
}

// Apply returns src with the edits made.
func Apply(src string, edits []Edit) (string, error) {
	if len(edits) == 0 {
		return src, nil
	}
	if err := Check(src, edits); err != nil {
		return "", err
	}
	size := len(src)
	for _, e := range edits {
		size += e.growth()
	}
	var out strings.Builder
	out.Grow(size)
	at := 0
	for _, e := range edits {
		out.WriteString(src[at:e.Start])
		out.WriteString(e.New)
		at = e.End
	}
	out.WriteString(src[at:])
	return out.String(), nil
}

// Merge joins fixes planned against one text into one list. An edit that
// several fixes share, such as a new heading, lands once; insertions at one
// offset land in the order given.
func Merge(fixes ...[]Edit) ([]Edit, error) {
	merged := slices.Concat(fixes...)
	seen := make(map[Edit]bool, len(merged))
	merged = slices.DeleteFunc(merged, func(e Edit) bool {
		repeated := seen[e]
		seen[e] = true
		return repeated
	})
	slices.SortStableFunc(merged, func(a, b Edit) int { return a.Compare(b.Span) })
	for i := 1; i < len(merged); i++ {
		if merged[i].Start < merged[i-1].End {
			return nil, ErrOverlap
		}
	}
	return merged, nil
}

// Compare orders spans by start, then by end.
func (s Span) Compare(other Span) int {
	if s.Start != other.Start {
		return cmp.Compare(s.Start, other.Start)
	}
	return cmp.Compare(s.End, other.End)
}

// Invert returns the edits that turn the edited text back into src. Their
// spans are where each edit's new text came to lie.
func Invert(src string, edits []Edit) []Edit {
	inverse := make([]Edit, len(edits))
	shift := 0
	for i, e := range edits {
		start := e.Start + shift
		inverse[i] = Edit{Span: Span{Start: start, End: start + len(e.New)}, New: e.Of(src)}
		shift += e.growth()
	}
	return inverse
}

// storedEdit falls back to bytes because JSON strings cannot hold invalid UTF-8.
type storedEdit struct {
	Span
	New   string `json:"new,omitempty"`
	Bytes []byte `json:"new_bytes,omitempty"`
}

// MarshalJSON stores the edit without losing a byte.
func (e Edit) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(e.New) {
		return json.Marshal(storedEdit{Span: e.Span, New: e.New})
	}
	return json.Marshal(storedEdit{Span: e.Span, Bytes: []byte(e.New)})
}

// UnmarshalJSON reads what MarshalJSON wrote.
func (e *Edit) UnmarshalJSON(data []byte) error {
	var stored storedEdit
	if err := json.Unmarshal(data, &stored); err != nil {
		return err
	}
	*e = Edit{Span: stored.Span, New: stored.New + string(stored.Bytes)}
	return nil
}
