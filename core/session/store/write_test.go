package store

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/sys/testkit"
)

func (p place) draftWith(content string) *text.File {
	p.Helper()
	testkit.Write(p, p.draft, content)
	file, err := text.ReadFile(p.draft)
	testkit.Must(p, err)
	return &file
}

func TestWriteKeepsTheEncoding(t *testing.T) {
	for before, after := range map[string]string{
		"a\r\n\xff":     "b",
		"\xef\xbb\xbfa": "\xef\xbb\xbfb",
		"\xff\xfea\x00": "\xff\xfeb\x00",
		"\xfe\xff\x00a": "\xfe\xff\x00b",
		"":              "b",
	} {
		p := newPlace(t)
		testkit.Must(t, Write(p.draft, p.draftWith(before), "b"))
		equal(t, read(t, p.draft), after)
		equal(t, names(t, filepath.Dir(p.draft)), []string{"plan.md"})
	}
}

func TestWriteRefusesATextThatCouldNotBeOpenedAgain(t *testing.T) {
	for why, updated := range map[string]string{"NUL": "a\x00", "16 MB": strings.Repeat("a", text.MaxFileSize+1)} {
		p := newPlace(t)
		if err := Write(p.draft, p.draftWith("ours"), updated); err == nil || !strings.Contains(err.Error(), why) {
			t.Errorf("got %v, want a refusal that names %s", err, why)
		}
		equal(t, read(t, p.draft), "ours")
	}
}

func TestWriteLeavesAFileThatChangedMeanwhile(t *testing.T) {
	p := newPlace(t)
	old := p.draftWith("ours")
	testkit.Write(t, p.draft, "them")
	refused(t, Write(p.draft, old, "new"), ErrChanged, p.draft)
	refused(t, Write(p.draft, nil, "new"), ErrChanged)
	equal(t, read(t, p.draft), "them")

	testkit.Must(t, os.Remove(p.draft))
	err := Write(p.draft, old, "new")
	refused(t, err, ErrChanged)
	refused(t, err, fs.ErrNotExist)
	equal(t, names(t, filepath.Dir(p.draft)), nil)
}

func TestWriteSaysWhyItCannot(t *testing.T) {
	p := newPlace(t)
	old := p.draftWith("old")
	testkit.Must(t, os.Chmod(p.draft, 0o444))
	refused(t, Write(p.draft, old, "new"), nil, "read-only", "make it writable")
	equal(t, read(t, p.draft), "old")
	refused(t, WriteFile(filepath.Dir(p.draft), nil), nil, "not a plain file")
	refused(t, WriteFile(filepath.Join(p.dir, "out"), nil), fs.ErrNotExist, "folder exists")
}

func TestWriteFileReplacesWhateverWasThere(t *testing.T) {
	path := filepath.Join(t.TempDir(), "result.json")
	for _, content := range []string{"first", "2", ""} {
		testkit.Must(t, WriteFile(path, []byte(content)))
		equal(t, read(t, path), content)
	}
}

func TestCanCreateLeavesNothingBehind(t *testing.T) {
	dir := t.TempDir()
	testkit.Must(t, CanCreate(filepath.Join(dir, "result.json")))
	refused(t, CanCreate(filepath.Join(dir, "missing", "result.json")), fs.ErrNotExist, "result.json")
	equal(t, len(names(t, dir)), 0)
}
