package store

import (
	"os"
	"path/filepath"
	"testing"

	"redline/core/sys/testkit"
)

func TestDirPrefersFlagThenEnvironmentThenHome(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	for _, c := range []struct{ flag, xdg, want string }{
		{"here", root, "here"},
		{"", root, "redline"},
		{"", "", ".local/state/redline"},
		{"", "relative", ".local/state/redline"},
	} {
		t.Setenv("HOME", root)
		t.Setenv("XDG_STATE_HOME", c.xdg)
		dir, err := Dir(c.flag)
		testkit.Must(t, err)
		equal(t, dir, filepath.Join(root, c.want))
	}
	equal(t, names(t, root), nil)
	t.Setenv("HOME", "")
	_, err := Dir("")
	refused(t, err, nil, "--state-dir")
}

func TestEveryWayToNameADraftLeadsToOneRecord(t *testing.T) {
	root := RealPath(t.TempDir())
	testkit.Must(t, os.MkdirAll(filepath.Join(root, "docs", "deep"), 0o755))
	t.Chdir(root)
	testkit.Must(t, os.Symlink("docs/plan.md", "link.md"))
	testkit.Must(t, os.Symlink(filepath.Join(root, "link.md"), "absolute.md"))
	testkit.Must(t, os.Symlink("docs/deep", "shortcut"))
	testkit.Must(t, os.Symlink("loop", "loop"))
	want := filepath.Join(root, "docs", "plan.md")
	for _, exists := range []bool{false, true} {
		if exists {
			testkit.Write(t, want, "")
		}
		for _, path := range []string{want, "docs/plan.md", "./docs//plan.md", "link.md", "absolute.md", "shortcut/../plan.md"} {
			equal(t, RealPath(path), want)
		}
	}
	equal(t, RealPath("shortcut/not/yet.md"), filepath.Join(root, "docs", "deep", "not", "yet.md"))
	equal(t, RealPath("loop"), filepath.Join(root, "loop"))
}

func TestANameIsTheSameFromEveryFolderAndLockedPerStateFolder(t *testing.T) {
	p, other := newPlace(t), newPlace(t)
	p.draft, other.draft = Name("piped"), Name("piped")
	p.record(event{N: 1})
	t.Chdir(t.TempDir())
	_, events := p.open()
	equal(t, events, []event{{N: 1}})
	other.open()
}
