package store

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/sys/testkit"
)

type event struct {
	N    int      `json:"n"`
	Note string   `json:"note,omitempty"`
	Tags []string `json:"tags,omitempty"`
}

// place is a state folder that does not exist yet, and a draft's path.
type place struct {
	testing.TB
	dir, draft string
}

func newPlace(t testing.TB) place {
	root := RealPath(t.TempDir())
	return place{TB: t, dir: filepath.Join(root, "state", "redline"), draft: filepath.Join(root, "plan.md")}
}

func storeOf[E any](dir string) Store[E] {
	return Store[E]{Dir: dir, Upgrade: func(_ string, raw []json.RawMessage) ([]E, error) {
		events := make([]E, len(raw))
		for n := range raw {
			if err := json.Unmarshal(raw[n], &events[n]); err != nil {
				return nil, err
			}
		}
		return events, nil
	}}
}

// add appends events to the review of the one file that the record was opened on.
func (r *Record[E]) add(events ...E) error {
	if isName(r.draft) {
		return r.Append(Place{Root: r.draft, Files: map[string]string{"piped": ""}}, events...)
	}
	src, _ := os.ReadFile(r.draft)
	return r.Append(Place{Root: filepath.Dir(r.draft), Files: map[string]string{filepath.Base(r.draft): text.Hash(string(src))}}, events...)
}

func (p place) open() (*Record[event], []event) {
	p.Helper()
	record, err := storeOf[event](p.dir).Open(p.draft, "")
	testkit.Must(p, err)
	p.Cleanup(func() { _ = record.Close() })
	return record, record.Events
}

// record appends each event by itself, and closes.
func (p place) record(events ...event) folder {
	p.Helper()
	record, _ := p.open()
	for _, e := range events {
		testkit.Must(p, record.add(e))
	}
	testkit.Must(p, record.Close())
	return record.folder
}

func (p place) events() []event {
	p.Helper()
	log, err := storeOf[event](p.dir).Read(p.draft, "")
	testkit.Must(p, err)
	return log.Events
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Fatalf("got  %+v\nwant %+v", got, want)
	}
}

// refused checks that err matches kind, unless that is nil, and says each of the phrases.
func refused(t testing.TB, err, kind error, phrases ...string) {
	t.Helper()
	if err == nil || kind != nil && !errors.Is(err, kind) {
		t.Fatalf("got error %v, want %v %q", err, kind, phrases)
	}
	for _, phrase := range phrases {
		if !strings.Contains(err.Error(), phrase) {
			t.Fatalf("error %q does not say %q", err, phrase)
		}
	}
}

func read(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	testkit.Must(t, err)
	return string(data)
}

func names(t testing.TB, dir string) []string {
	t.Helper()
	entries, err := os.ReadDir(dir)
	testkit.Must(t, err)
	var found []string
	for _, e := range entries {
		found = append(found, e.Name())
	}
	return found
}

func TestReopeningGivesWhatWasAppendedAndKept(t *testing.T) {
	p := newPlace(t)
	record, _ := p.open()
	want := []event{{N: 1, Note: "<a>\n\"b\"", Tags: []string{"x"}}, {N: 2}, {N: 3}, {N: 4}, {N: 5}, {N: 6}}
	hash := text.Hash("first\r\n\xff")
	err := record.Keep(hash, "first\r\n\xff")
	testkit.Must(t, err)
	testkit.Must(t, record.add(want[0]))
	testkit.Must(t, record.add())
	testkit.Must(t, record.add(want[1:5]...))
	testkit.Must(t, record.Close())
	p.record(want[5])

	record, events := p.open()
	equal(t, events, want)
	kept, err := record.Version(hash)
	testkit.Must(t, err)
	equal(t, kept, "first\r\n\xff")
	equal(t, hash, text.Hash(kept))
}

func TestOpeningLeavesNothingBehind(t *testing.T) {
	p := newPlace(t)
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	record, events := p.open()
	equal(t, len(events), 0)
	equal(t, names(t, filepath.Dir(p.draft)), nil)
	testkit.Must(t, record.Close())
	equal(t, names(t, filepath.Dir(p.draft)), nil)
	equal(t, names(t, temp), nil)
}

func TestSecondRedlineIsToldEvenAfterTheDraftIsReplaced(t *testing.T) {
	p := newPlace(t)
	first, _ := p.open()
	testkit.Must(t, Write(p.draft, nil, "new"))
	_, err := storeOf[event](t.TempDir()).Open(p.draft, "")
	refused(t, err, ErrBusy, "plan.md is open in another redline")
	testkit.Must(t, first.Close())
	p.open()
}

func TestRedlinesWithDifferentTemporaryFoldersCannotInterleave(t *testing.T) {
	p := newPlace(t)
	t.Setenv("TMPDIR", t.TempDir())
	first, _ := p.open()
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	second, _ := p.open()

	testkit.Must(t, first.add(event{N: 1}))
	refused(t, second.add(event{N: 2}), nil, "changed or removed it meanwhile")
	testkit.Must(t, first.Close())
	refused(t, second.add(event{N: 2}), nil, "changed or removed it meanwhile", "open the draft again")
	equal(t, p.events(), []event{{N: 1}})
}

func TestAppendSaysWhenItCannotSave(t *testing.T) {
	t.Run("record removed while open", func(t *testing.T) {
		p := newPlace(t)
		record, _ := p.open()
		testkit.Must(t, record.add(event{N: 1}))
		testkit.Must(t, os.Remove(record.journal()))
		refused(t, record.add(event{N: 2}), nil, "changed or removed")
		testkit.Must(t, record.Close())
		equal(t, len(p.events()), 0)
	})
	t.Run("closed", func(t *testing.T) {
		record, _ := newPlace(t).open()
		testkit.Must(t, record.Close())
		refused(t, record.add(event{N: 1}), os.ErrClosed)
	})
	t.Run("a file in the way of the state folder", func(t *testing.T) {
		p := newPlace(t)
		record, _ := p.open()
		testkit.Write(t, filepath.Dir(p.dir), "")
		refused(t, record.add(event{N: 1}), nil, "cannot save", "--state-dir")
		err := record.Keep(text.Hash("text"), "text")
		refused(t, err, nil, "cannot save")
		_, err = record.Version(text.Hash("text"))
		refused(t, err, nil, "cannot read")
		_, err = storeOf[event](p.dir).Read(p.draft, "")
		refused(t, err, nil, "cannot read", "--state-dir")
		_, err = storeOf[event](p.dir).All()
		refused(t, err, nil, "cannot read")
	})
	t.Run("an event with no JSON form", func(t *testing.T) {
		p := newPlace(t)
		record, err := storeOf[any](p.dir).Open(p.draft, "")
		testkit.Must(t, err)
		defer record.Close()
		refused(t, record.add(event{N: 1}, func() {}), nil, "unsupported type")
		testkit.Must(t, record.add(event{N: 2}))
		equal(t, p.events(), []event{{N: 2}})
	})
}

func TestAllListsSoundRecordsAndNamesTheRest(t *testing.T) {
	p := newPlace(t)
	logs, err := storeOf[event](p.dir).All()
	testkit.Must(t, err)
	equal(t, len(logs), 0)

	piped, broken := p, p
	piped.draft, broken.draft = Name("piped"), p.draft+".old"
	p.record(event{N: 1})
	piped.record(event{N: 2})
	at := broken.record(event{N: 3})
	testkit.Write(t, at.journal(), "nonsense\n")
	testkit.Write(t, filepath.Join(reviews(p.dir), ".DS_Store"), "")

	logs, err = storeOf[event](p.dir).All()
	refused(t, err, ErrDamaged, at.journal())
	got := map[string][]event{}
	for _, log := range logs {
		got[log.Place.Path("plan.md")] = log.Events
	}
	equal(t, got, map[string][]event{p.draft: {{N: 1}}, "<piped>": {{N: 2}}})
}

func BenchmarkRead5000(b *testing.B) {
	p := newPlace(b)
	data, end := encodeHeader(header{ID: "sample"})
	for n := range 5000 {
		line, next, err := encodeEntry(end, entry[event]{Events: []event{{N: n, Note: strings.Repeat("word ", 30), Tags: []string{"accept", "person"}}}})
		testkit.Must(b, err)
		data, end = append(data, line...), next
	}
	at := p.record(event{})
	testkit.Must(b, os.Remove(at.head()))
	testkit.Write(b, at.journal(), string(data))
	b.ReportAllocs()
	for b.Loop() {
		if len(p.events()) != 5000 {
			b.Fatal("events are missing")
		}
	}
}

func BenchmarkAppend(b *testing.B) {
	record, _ := newPlace(b).open()
	root, name, hash := filepath.Dir(record.draft), filepath.Base(record.draft), text.Hash("")
	for b.Loop() {
		testkit.Must(b, record.Append(Place{Root: root, Files: map[string]string{name: hash}}, event{N: 1, Note: strings.Repeat("word ", 36)}))
	}
}
