//go:build unix

package editor_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"redline/core/sys/editor"
	"redline/core/sys/testkit"
)

// install makes a script the person's editor, under a program's name.
func install(t *testing.T, name, script string) {
	path := filepath.Join(t.TempDir(), name)
	testkit.Script(t, path, script)
	t.Setenv("TMPDIR", t.TempDir())
	t.Setenv("VISUAL", "")
	t.Setenv("EDITOR", path)
}

func open(t *testing.T, src string) *editor.Copy {
	scratch, err := editor.Open("docs/-plan.md", src, 7)
	if err != nil {
		t.Fatal(err)
	}
	return scratch
}

func TestEachEditorIsToldTheLineInItsOwnWay(t *testing.T) {
	for name, want := range map[string][]string{
		"nvim": {"+7", "F"}, "code": {"--wait", "--goto", "F:7"}, "zed": {"--wait", "F:7"}, "hx": {"F:7"}, "unheard-of": {"F"},
	} {
		install(t, name, "")
		got := open(t, "text").Command.Args[1:]
		before, line, _ := strings.Cut(got[len(got)-1], "-plan.md")
		if got[len(got)-1] = "F" + line; !filepath.IsAbs(before) || !slices.Equal(got, want) {
			t.Errorf("%s gets %q in %s, want %q", name, got, before, want)
		}
	}
}

func TestFinish(t *testing.T) {
	for name, c := range map[string]struct {
		script, kept, says string
		refusal            error
		copyStays          bool
	}{
		"an edit keeps the text's line ends": {script: `printf 'a\nc\n' > "$1"`, kept: "a\r\nc\r\n"},
		"only the line ends changed":         {script: `printf 'a\nb\n' > "$1"`},
		"the editor gave up":                 {script: "exit 1", says: "the draft is unchanged"},
		"it gave up after saving":            {script: `echo x > "$1"; exit 1`, says: "your text is in", copyStays: true},
		"the edit is refused":                {script: `echo x > "$1"`, kept: "x\r\n", refusal: errors.New("disk full"), says: "disk full; your text is in", copyStays: true},
		"it saved no text":                   {script: `printf '\0' > "$1"`, says: "NUL bytes", copyStays: true},
	} {
		t.Run(name, func(t *testing.T) {
			install(t, "edit", c.script)
			scratch, kept := open(t, "a\r\nb\r\n"), ""
			changed, err := scratch.Finish(scratch.Command.Run(), func(edited string) error { kept = edited; return c.refusal })
			if kept != c.kept || changed != (c.kept != "" && c.says == "") || (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
				t.Errorf("kept %q, changed %v, error %v", kept, changed, err)
			}
			if _, err := os.Stat(scratch.Command.Args[1]); (err == nil) != c.copyStays {
				t.Errorf("looking for the copy gives %v", err)
			}
		})
	}
}

func TestWhatKeepsAnEditorFromOpeningIsNamed(t *testing.T) {
	install(t, "edit", "")
	for _, c := range [][3]string{{"TMPDIR", "/no/such/folder", "no such file"}, {"VISUAL", "no-such-editor", "set $EDITOR"}, {"VISUAL", `vi "`, "cannot read $EDITOR"}} {
		t.Setenv(c[0], c[1])
		if _, err := editor.Open("plan.md", "", 1); err == nil || !strings.Contains(err.Error(), c[2]) {
			t.Errorf("%s=%s gives %v", c[0], c[1], err)
		}
	}
}
