package store

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/sys/testkit"
)

const tenLines = "a\nb\nc\nd\ne\nf\ng\nh\ni\nj\n"

func (p place) reviewed(src string) place {
	testkit.Write(p, p.draft, src)
	record, _ := p.open()
	err := record.Keep(text.Hash(src), src)
	testkit.Must(p, err)
	testkit.Must(p, record.add(event{N: 1}))
	testkit.Must(p, record.Close())
	return p
}

func TestAReviewFollowsItsFile(t *testing.T) {
	for name, c := range map[string]struct {
		to, src string
		follows bool
	}{
		"renamed":              {"design.md", tenLines, true},
		"moved and renamed":    {"other/design.md", tenLines, true},
		"moved and edited":     {"other/plan.md", tenLines + "k\n", true},
		"renamed and edited":   {"design.md", tenLines + "k\n", true},
		"another of that name": {"other/plan.md", strings.ToUpper(tenLines), false},
		"a like one, far away": {"other/design.md", tenLines + "k\n", false},
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlace(t).reviewed(tenLines)
			testkit.Must(t, os.Remove(p.draft))
			log, err := storeOf[event](p.dir).Read(filepath.Join(filepath.Dir(p.draft), c.to), c.src)
			testkit.Must(t, err)
			equal(t, len(log.Events) == 1 && log.MovedFrom == p.draft, c.follows)
		})
	}
}

func TestACopyIsToldOfTheReviewAndDoesNotTakeIt(t *testing.T) {
	p := newPlace(t).reviewed(tenLines)
	log, err := storeOf[event](p.dir).Read(p.draft+".copy", tenLines)
	testkit.Must(t, err)
	equal(t, log.Copies, []string{p.draft})
	equal(t, len(log.Events), 0)
}

func TestAnyFileOfAReviewFindsItUntilItLeaves(t *testing.T) {
	p := newPlace(t)
	record, _ := p.open()
	other := p
	other.draft = filepath.Join(filepath.Dir(p.draft), "sub", "tasks.md")
	both := Place{Root: filepath.Dir(p.draft), Files: map[string]string{"plan.md": "1", "sub/tasks.md": "2"}}
	testkit.Must(t, record.Append(both, event{N: 1}))
	equal(t, other.events(), []event{{N: 1}})
	testkit.Must(t, record.add(event{N: 2}))
	equal(t, len(other.events()), 0)
}

func TestFormat1IsMigratedAtTheFirstAppendAndLeftAsItWas(t *testing.T) {
	p := newPlace(t)
	p.draft = Name("sample")
	testkit.Must(t, os.CopyFS(p.dir, os.DirFS(filepath.Join("testdata", "format1"))))
	old := locate(p.dir, p.draft)
	before, events := read(t, old.journal()), p.events()

	now := p.record(event{N: 4})
	equal(t, p.events(), append(events, event{N: 4}))
	equal(t, read(t, old.journal()), before)
	kept, err := now.Version(text.Hash("# Plan\r\n"))
	testkit.Must(t, err)
	equal(t, kept, "# Plan\r\n")
	checked, err := Verify(p.dir, p.draft, "")
	testkit.Must(t, err)
	equal(t, checked, Checked{Events: 4, Versions: 1})
	logs, err := storeOf[event](p.dir).All()
	testkit.Must(t, err)
	equal(t, len(logs), 1)
}

func TestFilesAreWrittenTogetherOrNotAtAll(t *testing.T) {
	p := newPlace(t).reviewed("one")
	record, _ := p.open()
	second := p.draft + ".2"
	testkit.Write(t, second, "changed meanwhile")
	changes := []Change{{Path: p.draft, Old: &text.File{Text: "one"}, New: "1"}, {Path: second, Old: &text.File{Text: "two"}, New: "2"}}
	refused(t, record.WriteAll(changes...), ErrChanged)
	equal(t, read(t, p.draft), "one")

	testkit.Write(t, second, "two")
	testkit.Must(t, record.announce(changes))
	testkit.Must(t, Write(p.draft, changes[0].Old, "1"))
	equal(t, record.Interrupted(), true)
	testkit.Must(t, record.putBack(changes[:1]))
	equal(t, read(t, p.draft), "one")

	testkit.Must(t, record.announce(changes))
	testkit.Must(t, Write(p.draft, changes[0].Old, "1"))
	testkit.Must(t, record.Close())
	record, _ = p.open()
	equal(t, record.Recovered, true)
	equal(t, read(t, second), "2")
}

func TestUnsentTextComesBack(t *testing.T) {
	p := newPlace(t)
	testkit.Must(t, UnsentFor(p.dir, p.draft).Keep("box", "half a thou"))
	equal(t, UnsentFor(p.dir, p.draft).Recall("box"), "half a thou")
	equal(t, UnsentFor(p.dir, p.draft+".2").Recall("box"), "")
	testkit.Must(t, UnsentFor(p.dir, p.draft).Keep("box", ""))
	equal(t, UnsentFor(p.dir, p.draft).Recall("box"), "")
}
