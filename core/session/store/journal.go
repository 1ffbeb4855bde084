package store

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"redline/core/sys/crash"
)

// format is the number of the layout that docs/record.md describes.
const format = 2

// header is a journal's first line.
type header struct {
	Format int    `json:"format"`
	ID     string `json:"id,omitempty"`
	From   string `json:"from,omitempty"`  // the folder of the format-1 record that it was made from
	Draft  string `json:"draft,omitempty"` // only in format 1, which knew a review by its draft's path
}

// entry is any later line. One Append is one line, which is why its events
// land together or not at all.
type entry[E any] struct {
	Events   []E      `json:"events"`
	Versions []string `json:"versions,omitempty"` // kept since the line before
}

// Each entry opens with its hash, at a fixed place, and the hash covers the
// bytes after it. So checking the chain needs no canonical form of JSON.
const (
	hashOpen  = `{"hash":"`
	hashClose = `",`
	hashSize  = 2 * sha256.Size
	bodyStart = len(hashOpen) + hashSize + len(hashClose)
)

// chain is how far a journal has got.
type chain struct {
	Lines int    `json:"lines"`
	Hash  string `json:"hash"` // of the last line
}

func (c chain) next(body []byte) chain {
	var buffer [512]byte
	sum := sha256.Sum256(append(append(buffer[:0], c.Hash...), body...))
	return chain{Lines: c.Lines + 1, Hash: hex.EncodeToString(sum[:])}
}

func encodeHeader(h header) ([]byte, chain) {
	h.Format = format
	line, _ := marshal(h) // numbers and strings always encode
	return append(line, '\n'), chain{}.next(line)
}

func encodeEntry[E any](after chain, e entry[E]) ([]byte, chain, error) {
	object, err := marshal(e)
	if err != nil {
		return nil, after, err
	}
	end := after.next(object[1:])
	return slices.Concat([]byte(hashOpen+end.Hash+hashClose), object[1:], []byte("\n")), end, nil
}

func marshal(value any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSuffix(out.Bytes(), []byte("\n")), err
}

// journal is a decoded journal file.
type journal[E any] struct {
	header
	entry[E] // of all lines together
	end      chain
	sound    int    // how many bytes the whole lines take
	tail     []byte // what an interrupted Append left after them
}

// errNewer is not damage: the record is sound, for a later redline.
var errNewer = errors.New("was written by a newer redline")

// decode reads a journal, which must reach at least as far as head.
func decode[E any](data []byte, head chain) (j journal[E], err error) {
	bodies, broken := j.check(data, head)
	j.entry, err = decodeEntries[E](bodies, 2)
	return j, cmp.Or(err, broken) // the lines that were decoded come before any that is broken
}

// check follows the chain, and gives the body of each entry as far as that holds.
func (j *journal[E]) check(data []byte, head chain) (bodies [][]byte, err error) {
	bodies = make([][]byte, 0, bytes.Count(data, []byte("\n")))
	for line := range bytes.Lines(data) {
		last := j.sound+len(line) == len(data)
		// A power cut can leave a line's end on disk, with zeros before it.
		torn := last && j.end.Lines > 0 && (line[len(line)-1] != '\n' || bytes.IndexByte(line, 0) >= 0)
		if torn {
			j.tail = line
			break
		}
		if err := j.add(line); err != nil {
			return bodies, err
		}
		if j.end.Lines > 1 {
			bodies = append(bodies, line[bodyStart:])
		}
		if j.end.Lines == head.Lines && j.end != head {
			return bodies, fmt.Errorf("line %d is not the one that was written there", head.Lines)
		}
		j.sound += len(line)
	}
	if j.end.Lines < max(head.Lines, 1) {
		return bodies, fmt.Errorf("it is cut off at line %d of %d", j.end.Lines+1, max(head.Lines, 1))
	}
	return bodies, nil
}

func (j *journal[E]) add(whole []byte) error {
	line, ended := bytes.CutSuffix(whole, []byte("\n"))
	if j.end.Lines == 0 {
		err := json.Unmarshal(line, &j.header)
		if j.Format > format {
			return fmt.Errorf("%w (format %d, and this one reads %d)", errNewer, j.Format, format)
		} else if err != nil || j.Format < 1 || !ended {
			return errors.New("line 1 is not the start of a journal")
		}
		j.end = j.end.next(line)
		return nil
	}
	end := j.end.next(line[min(bodyStart, len(line)):])
	if len(line) < bodyStart || string(line[:bodyStart]) != hashOpen+end.Hash+hashClose {
		return fmt.Errorf("line %d was changed, or what came before it was changed or removed", end.Lines)
	}
	j.end = end
	return nil
}

// decodeEntries joins the entries from some line on. A long run is shared between cores.
func decodeEntries[E any](bodies [][]byte, firstLine int) (all entry[E], err error) {
	const longRun = 1000
	if len(bodies) > longRun {
		half := len(bodies) / 2
		var later entry[E]
		decoding := crash.Meanwhile(func() (err error) {
			later, err = decodeEntries[E](bodies[half:], firstLine+half)
			return err
		})
		all, err = decodeEntries[E](bodies[:half], firstLine)
		err = cmp.Or(err, decoding())
		return entry[E]{append(all.Events, later.Events...), append(all.Versions, later.Versions...)}, err
	}
	all.Events = make([]E, 0, len(bodies))
	object := []byte("{")
	var e entry[E]
	for n, body := range bodies {
		object = append(object[:1], body...)
		// Decoding into the spare room of the list saves a copy of every event.
		e = entry[E]{Events: all.Events[len(all.Events):]}
		if err := json.Unmarshal(object, &e); err != nil {
			return all, fmt.Errorf("line %d cannot be read (%w)", firstLine+n, err)
		}
		all.Events, all.Versions = append(all.Events, e.Events...), append(all.Versions, e.Versions...)
	}
	return all, nil
}
