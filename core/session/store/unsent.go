package store

import (
	"os"
	"path/filepath"

	"redline/core/doc/text"
)

// Unsent is a private folder for what a person has typed about one file and not
// yet sent. It is made when something is first kept.
type Unsent string

// UnsentFor gives the folder for a file, or for a Name.
func UnsentFor(dir, draftPath string) Unsent {
	return Unsent(filepath.Join(dir, "unsent", text.Hash(trueName(draftPath))[:24]))
}

func (u Unsent) path(key string) string { return filepath.Join(string(u), text.Hash(key)[:16]) }

// Keep stores some text under a key, in place of any other; "" removes it. It is
// quick enough for every key press: it outlasts a kill, though not a power cut.
func (u Unsent) Keep(key, typed string) error {
	if typed == "" {
		return os.RemoveAll(u.path(key))
	}
	if err := os.MkdirAll(string(u), 0o700); err != nil {
		return err
	}
	temp := u.path(key) + ".new"
	if err := os.WriteFile(temp, []byte(typed), private); err != nil {
		return err
	}
	return os.Rename(temp, u.path(key))
}

// Recall gives the text that was kept under a key, or "".
func (u Unsent) Recall(key string) string {
	typed, _ := os.ReadFile(u.path(key)) // most keys have none
	return string(typed)
}
