// Package editor hands a scratch copy of a text to the person's own editor.
package editor

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/sys/process"
)

// Copy is a text in a private folder, beside the text that it was copied from.
// Both stay there until Remove, so that what is saved outlasts redline itself.
type Copy struct{ Path string }

// CopyOf is where a file's copy lies within a folder. It has the file's own name, so that the editor knows its language.
func CopyOf(dir, name string) Copy {
	return Copy{Path: filepath.Join(dir, "editor-"+text.Hash(name)[:8], filepath.Base(name))}
}

func (c Copy) original() string { return filepath.Join(filepath.Dir(c.Path), ".original") }

// Open writes the copy, and gives the command that edits it at a line.
func (c Copy) Open(src string, line int) (*exec.Cmd, error) {
	fallback := "vi"
	if runtime.GOOS == "windows" {
		fallback = "notepad"
	}
	words, err := process.Split(cmp.Or(strings.TrimSpace(os.Getenv("VISUAL")), strings.TrimSpace(os.Getenv("EDITOR")), fallback))
	if err != nil {
		return nil, fmt.Errorf("cannot read $EDITOR: %w", err)
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("the editor %s was not found; set $EDITOR", words[0])
	}
	if err := os.MkdirAll(filepath.Dir(c.Path), 0o700); err != nil {
		return nil, err
	}
	if err := cmp.Or(os.WriteFile(c.original(), []byte(src), 0o600), os.WriteFile(c.Path, []byte(src), 0o600)); err != nil {
		return nil, err
	}
	return exec.Command(words[0], append(words[1:], at(words[0], c.Path, line)...)...), nil
}

// at gives the arguments that open a file at a line, and wait until it is closed.
func at(program, path string, line int) []string {
	located := path + ":" + strconv.Itoa(line)
	switch strings.TrimSuffix(filepath.Base(program), ".exe") {
	case "code", "code-insiders", "codium", "cursor", "windsurf":
		return []string{"--wait", "--goto", located}
	case "subl", "zed":
		return []string{"--wait", located}
	case "hx", "helix":
		return []string{located}
	case "vi", "vim", "nvim", "gvim", "mvim", "view", "nano", "pico", "emacs", "emacsclient", "micro", "kak", "joe", "mg", "ne", "vis", "gedit", "editor":
		return []string{"+" + strconv.Itoa(line), path}
	}
	return []string{path}
}

// Take gives keep a text with the changes that were saved in the copy since it
// was opened or last taken. now is that text as it stands, which may have moved on.
func (c Copy) Take(now string, keep func(edited string) error) (changed bool, err error) {
	kept, err := os.ReadFile(c.original())
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	file, unread := text.ReadFile(c.Path)
	if err := cmp.Or(err, unread); err != nil {
		return false, err
	}
	original, saved := string(kept), file.Text
	if eol := text.LineEnd(original); text.LineEnd(saved) != eol {
		saved = text.WithLineEnd(saved, eol) // the editor's doing, not the person's
	}
	if saved == original || saved == now {
		return false, nil
	}
	edited := saved
	if now != original {
		edits, fits := text.Through(text.DiffLines(original, now)).Edits(text.DiffLines(original, saved))
		if edited, err = text.Apply(now, edits); !fits || err != nil {
			return false, c.Left(errors.New("the draft has since changed where you edited it"))
		}
	}
	if err := keep(edited); err != nil {
		return false, c.Left(err)
	}
	return true, os.WriteFile(c.original(), []byte(saved), 0o600)
}

// Left moves a changed copy out of the way of the next one, and adds to an error where it now is.
func (c Copy) Left(why error) error {
	saved, _ := os.ReadFile(c.Path) // without one there is nothing to leave
	original, _ := os.ReadFile(c.original())
	if string(saved) == string(original) {
		c.Remove()
		return why
	}
	aside := filepath.Dir(c.Path) + "-" + text.Hash(string(saved))[:8]
	if os.Rename(filepath.Dir(c.Path), aside) == nil {
		c.Path = filepath.Join(aside, filepath.Base(c.Path))
	}
	return fmt.Errorf("%w; your text is in %s", why, c.Path)
}

// Remove deletes the copy.
func (c Copy) Remove() {
	_ = os.RemoveAll(filepath.Dir(c.Path)) // a leftover copy harms nothing
}
