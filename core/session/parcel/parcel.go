// Package parcel is the form of a review that can be committed beside its draft.
//
// It is JSON Lines: a header, each version and verdict as edits of the text before
// it, the events, and last a checksum of the lines above. Line ends do not count,
// so git may change them. Attachments, context files and agents' raw output stay behind.
package parcel

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"redline/core/doc/text"
	"redline/core/review"
)

// Suffix follows a draft's name in the name of the parcel that lies beside it.
const Suffix = ".review.jsonl"

const (
	format = 2
	// mostText bounds what a small file can unfold to.
	mostText = 256 << 20
)

var errTooMuchText = errors.New("its versions together are over the limit of 256 MB a shared review")

// Parcel is a whole review.
type Parcel struct {
	Draft  string // the name, in the review, of the file that it lies beside
	Root   string // the way from that file's folder to where the names start; "" if it is the same
	Events []*review.Event
	Texts  map[string]string // by hash
	Digest string            // set by Unpack
}

type line struct {
	Format int           `json:"redline_review,omitempty"`
	Draft  string        `json:"draft,omitempty"`
	Root   string        `json:"root,omitempty"`
	Text   string        `json:"text,omitempty"`
	Base   string        `json:"base,omitempty"`
	Edits  []text.Edit   `json:"edits,omitempty"`
	Event  *review.Event `json:"event,omitempty"`
	Sum    string        `json:"sha256,omitempty"`
}

// Is reports whether some content begins as a parcel does.
func Is(content []byte) bool { return strings.HasPrefix(string(content), `{"redline_review":`) }

// Pack writes the parcel. Each of the names that are keys of renamed is replaced wherever it stands alone.
func (p Parcel) Pack(renamed map[string]string) (string, error) {
	size := 0
	for _, src := range p.Texts {
		size += len(src)
	}
	if size > mostText {
		return "", errTooMuchText
	}
	lines, packed, latest := []line{{Format: format, Draft: p.Draft, Root: p.Root}}, map[string]bool{}, map[string]string{}
	for _, e := range p.Events {
		for _, hash := range e.SharedTexts() {
			l := line{Text: hash}
			if hash == e.Version || hash == e.Saved {
				l.Base, latest[e.File] = latest[e.File], hash
			}
			if !packed[hash] {
				l.Edits, packed[hash] = text.DiffLines(p.Texts[l.Base], p.Texts[hash]), true
				lines = append(lines, l)
			}
		}
		lines = append(lines, line{Event: e})
	}
	var pairs []string
	for old, updated := range renamed {
		pairs = append(pairs, encode(old), encode(updated))
	}
	var out strings.Builder
	rename := strings.NewReplacer(pairs...)
	for _, l := range lines {
		encoded := encode(l)
		if l.Event != nil {
			encoded = rename.Replace(encoded)
		}
		out.WriteString(encoded + "\n")
	}
	out.WriteString(encode(line{Sum: text.Hash(out.String())}) + "\n")
	if out.Len() > text.MaxFileSize {
		return "", errors.New("the review would be over the limit of 16 MB a file")
	}
	return out.String(), nil
}

func encode(value any) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // the journal has encoded all of it before
	return strings.TrimSuffix(out.String(), "\n")
}

// Unpack reads a parcel, and checks that it is whole. It does not check what its events say.
func Unpack(src string) (Parcel, error) {
	p, size := Parcel{Texts: map[string]string{}}, 0
	var above strings.Builder
	for n, raw := range strings.Split(src, "\n") {
		var l line
		raw = strings.TrimSpace(raw)
		switch {
		case raw == "":
			continue
		case strings.HasPrefix(raw, "<<<<<<<"):
			return p, errors.New("it holds a merge conflict; take the other person's side whole, since your own is in your record")
		case json.Unmarshal([]byte(raw), &l) != nil, p.Digest != "":
			return p, fmt.Errorf("line %d is no part of a review", n+1)
		case above.Len() == 0 && l.Format > format:
			return p, errors.New("a newer redline wrote it")
		case above.Len() == 0 && l.Format != format:
			return p, errors.New("it is not a review that redline exported")
		case l.Sum != "" && l.Sum != text.Hash(above.String()):
			return p, errors.New("it has been changed since it was exported")
		case l.Event != nil:
			l.Event.Shared, p.Events = true, append(p.Events, l.Event)
		case l.Text != "":
			made, err := text.Apply(p.Texts[l.Base], l.Edits)
			size += len(made)
			if size > mostText {
				return p, errTooMuchText
			}
			if err != nil || len(made) > text.MaxFileSize || text.Hash(made) != l.Text {
				return p, fmt.Errorf("the text on line %d is damaged or too large", n+1)
			}
			p.Texts[l.Text] = made
		}
		p.Draft, p.Root, p.Digest = cmp.Or(p.Draft, l.Draft), cmp.Or(p.Root, l.Root), l.Sum
		above.WriteString(raw + "\n")
	}
	if p.Digest == "" {
		return p, errors.New("its end is missing")
	}
	return p, nil
}
