package store

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/sys/testkit"
)

func TestEveryCutOfTheLastAppendLosesAllOfItAndNothingElse(t *testing.T) {
	p := newPlace(t)
	record, _ := p.open()
	testkit.Must(t, record.add(event{N: 1}))
	before := len(read(t, record.journal()))
	testkit.Must(t, record.add(event{N: 2}, event{N: 3}))
	whole := read(t, record.journal())
	for cut := before; cut < len(whole); cut++ {
		j, err := decode[event]([]byte(whole[:cut]), chain{})
		testkit.Must(t, err)
		equal(t, j.Events, []event{{N: 1}})
		equal(t, string(j.tail), whole[before:cut])
	}
}

func TestTornLineIsSetAsideAtTheNextAppend(t *testing.T) {
	for _, tail := range []string{`{"hash":"12`, strings.Repeat("\x00", 300) + "}]}\n"} {
		p := newPlace(t)
		at := p.record(event{N: 1})
		torn := read(t, at.journal()) + tail
		testkit.Write(t, at.journal(), torn)

		checked, err := Verify(p.dir, p.draft, "")
		testkit.Must(t, err)
		equal(t, checked, Checked{Events: 1, Torn: true})
		p.record()
		equal(t, read(t, at.journal()), torn)

		p.record(event{N: 2})
		log, err := storeOf[event](p.dir).Read(p.draft, "")
		testkit.Must(t, err)
		equal(t, log.Events, []event{{N: 1}, {N: 2}})
		equal(t, log.Torn, false)
		equal(t, read(t, at.torn(tail)), tail)
	}
}

func TestDamageIsNamedAndDestroysNothing(t *testing.T) {
	other := strings.SplitAfter(read(t, newPlace(t).record(event{N: 7}, event{N: 8}, event{N: 9}).journal()), "\n")
	for name, c := range map[string]struct {
		harm func(lines []string) []string
		says string
	}{
		"changed":      {func(l []string) []string { l[2] = strings.Replace(l[2], `"n":2`, `"n":9`, 1); return l }, "line 3 was changed"},
		"last changed": {func(l []string) []string { l[3] = strings.Replace(l[3], `"n":3`, `"n":9`, 1); return l }, "line 4 was changed"},
		"removed":      {func(l []string) []string { return slices.Delete(l, 1, 2) }, "line 2 was changed"},
		"swapped":      {func(l []string) []string { l[2], l[3] = l[3], l[2]; return l }, "line 3 was changed"},
		"blank line":   {func(l []string) []string { return slices.Insert(l, 2, "\n") }, "line 3 was changed"},
		"other draft":  {func(l []string) []string { l[0] = other[0]; return l }, "line 2 was changed"},
		"no header":    {func(l []string) []string { return l[1:] }, "line 1 is not the start"},
		"cut off":      {func(l []string) []string { return l[:3] }, "cut off at line 4 of 4"},
		"cut in line":  {func(l []string) []string { l[3] = l[3][:20]; return l }, "cut off at line 4 of 4"},
		"emptied":      {func([]string) []string { return nil }, "cut off at line 1 of 4"},
		"replaced":     {func([]string) []string { return other }, "line 4 is not the one"},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlace(t)
			at := p.record(event{N: 1}, event{N: 2}, event{N: 3})
			harmed := strings.Join(c.harm(strings.SplitAfter(read(t, at.journal()), "\n")), "")
			testkit.Write(t, at.journal(), harmed)
			for range 2 { // a refused Open must not keep the lock
				_, err := storeOf[event](p.dir).Open(p.draft, "")
				refused(t, err, ErrDamaged, at.journal(), c.says, "move "+string(at))
			}
			_, err := Verify(p.dir, p.draft, "")
			refused(t, err, ErrDamaged, c.says)
			equal(t, read(t, at.journal()), harmed)
		})
	}
}

func TestAnyChangedByteIsFound(t *testing.T) {
	record, _ := newPlace(t).open()
	testkit.Must(t, record.add(event{N: 1, Note: "a"}))
	testkit.Must(t, record.add(event{N: 2}))
	whole := []byte(read(t, record.journal()))
	for i := range whole {
		harmed := bytes.Clone(whole)
		harmed[i] ^= 1
		if _, err := decode[event](harmed, record.end); err == nil {
			t.Fatalf("a change to byte %d went unseen in %s", i, harmed)
		}
	}
}

func TestMissingJournalAndBrokenHeadAreDamage(t *testing.T) {
	p := newPlace(t)
	at := p.record(event{N: 1})
	testkit.Must(t, os.Remove(at.journal()))
	_, err := storeOf[event](p.dir).Read(p.draft, "")
	refused(t, err, ErrDamaged, "it is missing")
	testkit.Write(t, at.head(), "?")
	_, err = storeOf[event](p.dir).Read(p.draft, "")
	refused(t, err, ErrDamaged, at.head())
}

func TestEventsOfAnotherShapeNameTheirLine(t *testing.T) {
	p := newPlace(t)
	p.record(event{N: 1})
	_, err := storeOf[string](p.dir).Read(p.draft, "")
	refused(t, err, ErrDamaged, "line 2 cannot be read")
}

func TestNewerFormatIsRefused(t *testing.T) {
	p := newPlace(t)
	testkit.Write(t, p.record(event{N: 1}).journal(), `{"format":3,"draft":{"new":true}}`+"\nanything\n")
	_, err := storeOf[event](p.dir).Open(p.draft, "")
	refused(t, err, errNewer, "format 3", "upgrade redline")
}

func TestVerifyFindsChangedAndMissingVersions(t *testing.T) {
	p := newPlace(t)
	record, _ := p.open()
	for _, src := range []string{"one", "two", "one", ""} {
		err := record.Keep(text.Hash(src), src)
		testkit.Must(t, err)
		testkit.Must(t, record.add(event{}))
	}
	checked, err := Verify(p.dir, p.draft, "")
	testkit.Must(t, err)
	equal(t, checked, Checked{Events: 4, Versions: 3})

	testkit.Write(t, record.VersionPath(text.Hash("one")), "One")
	testkit.Must(t, os.Remove(record.VersionPath(text.Hash("two"))))
	_, err = Verify(p.dir, p.draft, "")
	refused(t, err, ErrDamaged, text.Hash("one")+" is damaged: it was changed", text.Hash("two")+" is damaged: it is missing")
	_, err = record.Version("../journal.jsonl")
	refused(t, err, nil, "not the hash of a version")
}

// The files in testdata/format1 must stay readable as they are, for good.
func TestFormat1OpensWhole(t *testing.T) {
	dir := filepath.Join("testdata", "format1")
	log, err := storeOf[event](dir).Read(Name("sample"), "")
	testkit.Must(t, err)
	equal(t, log.Events, []event{{N: 1, Note: "opened"}, {N: 2, Note: "café <b>"}, {N: 3, Tags: []string{"x"}}})
	kept, err := log.Version(text.Hash("# Plan\r\n"))
	testkit.Must(t, err)
	equal(t, kept, "# Plan\r\n")
	checked, err := Verify(dir, Name("sample"), "")
	testkit.Must(t, err)
	equal(t, checked, Checked{Events: 3, Versions: 1})
}

// FuzzJournal also seals the input as a line, or no input would get past the hash.
func FuzzJournal(f *testing.F) {
	start, end := encodeHeader(header{ID: "sample"})
	line, _, err := encodeEntry(end, entry[event]{Events: []event{{N: 1}}})
	testkit.Must(f, err)
	for _, seed := range []string{"", string(start), string(start) + string(line), string(start) + string(line[:40]), `{"format":2}`, `"events":[{"n":1},null],"versions":["a"]}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		sealed := slices.Concat(start, []byte(hashOpen+end.next(data).Hash+hashClose), data, []byte("\n"))
		for _, data := range [][]byte{data, sealed} {
			j, err := decode[event](data, chain{})
			if err != nil {
				continue
			}
			equal(t, j.sound+len(j.tail), len(data))
			line, end, err := encodeEntry(j.end, entry[event]{Events: []event{{N: 5}}})
			testkit.Must(t, err)
			longer, err := decode[event](slices.Concat(data[:j.sound], line), end)
			testkit.Must(t, err)
			equal(t, longer.Events, append(j.Events, event{N: 5}))
		}
	})
}

func TestALongJournalKeepsItsOrderAndNamesItsFirstBadLine(t *testing.T) {
	data, end := encodeHeader(header{ID: "sample"})
	var want []event
	for n := range 2500 {
		want = append(want, event{N: n})
		line, next, err := encodeEntry(end, entry[event]{Events: want[n:]})
		testkit.Must(t, err)
		data, end = append(data, line...), next
	}
	j, err := decode[event](data, end)
	testkit.Must(t, err)
	equal(t, j.Events, want)

	line, _, err := encodeEntry(end, entry[string]{Events: []string{"no event"}})
	testkit.Must(t, err)
	_, err = decode[event](slices.Concat(data, line, line), end)
	testkit.Holds(t, fmt.Sprint(err), "line 2502 cannot be read")
}
