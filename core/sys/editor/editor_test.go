//go:build unix

package editor_test

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/sys/editor"
	"redline/core/sys/testkit"
)

// install makes a script the person's editor, under a program's name.
func install(t *testing.T, name, script string) {
	path := filepath.Join(t.TempDir(), name)
	testkit.Script(t, path, script)
	t.Setenv("VISUAL", "")
	t.Setenv("EDITOR", path)
}

func open(t *testing.T, src string) (editor.Copy, *exec.Cmd) {
	scratch := editor.CopyOf(t.TempDir(), "docs/-plan.md")
	command, err := scratch.Open(src, 7)
	testkit.Must(t, err)
	return scratch, command
}

func TestEachEditorIsToldTheLineInItsOwnWay(t *testing.T) {
	for name, want := range map[string][]string{
		"nvim": {"+7", "F"}, "code": {"--wait", "--goto", "F:7"}, "zed": {"--wait", "F:7"}, "hx": {"F:7"}, "unheard-of": {"F"},
	} {
		install(t, name, "")
		_, command := open(t, "text")
		got := command.Args[1:]
		before, line, _ := strings.Cut(got[len(got)-1], "-plan.md")
		if got[len(got)-1] = "F" + line; !filepath.IsAbs(before) || !slices.Equal(got, want) {
			t.Errorf("%s gets %q in %s, want %q", name, got, before, want)
		}
	}
}

func TestWhatWasSavedIsTakenOnceOrLeftWhereItCanBeFound(t *testing.T) {
	const original = "a\r\nb\r\n\r\nz\r\n"
	for name, c := range map[string]struct {
		script, now, kept, says string
		refusal                 error
	}{
		"an edit keeps the text's line ends": {script: `printf 'a\nc\n\nz\n' > "$1"`, kept: "a\r\nc\r\n\r\nz\r\n"},
		"only the line ends changed":         {script: `printf 'a\nb\n\nz\n' > "$1"`},
		"the text has moved on elsewhere":    {script: `printf 'a\nc\n\nz\n' > "$1"`, now: "a\r\nb\r\n\r\ny\r\n", kept: "a\r\nc\r\n\r\ny\r\n"},
		"it has moved on just there":         {script: `printf 'a\nc\n\nz\n' > "$1"`, now: "a\r\nd\r\n\r\nz\r\n", says: "where you edited it; your text is in"},
		"the edit is refused":                {script: `echo x > "$1"`, kept: "x\r\n", refusal: errors.New("disk full"), says: "disk full; your text is in"},
		"it saved no text":                   {script: `printf '\0' > "$1"`, says: "NUL bytes"},
	} {
		t.Run(name, func(t *testing.T) {
			install(t, "edit", c.script)
			scratch, command := open(t, original)
			testkit.Must(t, command.Run())
			kept := ""
			changed, err := scratch.Take(cmp.Or(c.now, original), func(edited string) error { kept = edited; return c.refusal })
			if kept != c.kept || changed != (c.kept != "" && c.says == "") || (err == nil) != (c.says == "") || err != nil && !strings.Contains(err.Error(), c.says) {
				t.Fatalf("kept %q, changed %v, error %v", kept, changed, err)
			}
			if _, left, named := strings.Cut(fmt.Sprint(err), "your text is in "); named {
				_, err := os.Stat(left)
				testkit.Must(t, err)
			}
			if again, _ := scratch.Take(original, func(string) error { return nil }); again {
				t.Error("it was taken twice")
			}
		})
	}
}

func TestAnUnchangedCopyIsNotLeftBehind(t *testing.T) {
	install(t, "edit", "")
	scratch, _ := open(t, "a")
	if err := scratch.Left(os.ErrClosed); err.Error() != os.ErrClosed.Error() || text.IsFile(scratch.Path) {
		t.Errorf("got %v", err)
	}
}

func TestWhatKeepsAnEditorFromOpeningIsNamed(t *testing.T) {
	for _, c := range [][2]string{{"no-such-editor", "set $EDITOR"}, {`vi "`, "cannot read $EDITOR"}, {"sh", "not a directory"}} {
		t.Setenv("VISUAL", c[0])
		if _, err := editor.CopyOf(os.DevNull, "plan.md").Open("", 1); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%s gives %v", c[0], err)
		}
	}
}
