// Package editor hands a scratch copy of a text to the person's own editor.
package editor

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/sys/process"
)

// Copy is a text in a private folder, and the command that edits it.
type Copy struct {
	Command *exec.Cmd

	path, original string
}

// Open makes the copy under the file's own name, so that the editor knows its language.
func Open(name, src string, line int) (*Copy, error) {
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
	dir, err := os.MkdirTemp("", "redline-")
	if err != nil {
		return nil, err
	}
	path := filepath.Join(dir, filepath.Base(name))
	if err := os.WriteFile(path, []byte(src), 0o600); err != nil {
		return nil, err
	}
	return &Copy{Command: exec.Command(words[0], append(words[1:], at(words[0], path, line)...)...), path: path, original: src}, nil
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

// Finish gives the edited text to keep, unless it is unchanged or the editor
// failed. The copy is removed only when no work would go with it.
func (c *Copy) Finish(ran error, keep func(edited string) error) (changed bool, err error) {
	file, err := text.ReadFile(c.path)
	if err != nil {
		return false, err
	}
	if eol := text.LineEnd(c.original); text.LineEnd(file.Text) != eol {
		file.Text = text.WithLineEnd(file.Text, eol) // the editor's doing, not the person's
	}
	changed = file.Text != c.original
	if ran != nil {
		err = fmt.Errorf("the editor ended with %w, so the draft is unchanged", ran)
	} else if changed {
		err = keep(file.Text)
	}
	if err != nil && changed {
		return false, fmt.Errorf("%w; your text is in %s", err, c.path)
	}
	_ = os.RemoveAll(filepath.Dir(c.path)) // a leftover copy harms nothing
	return changed, err
}
