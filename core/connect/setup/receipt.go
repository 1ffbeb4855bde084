package setup

import (
	"encoding/json"
	"os"
	"path/filepath"

	"redline/core/doc/text"
	"redline/core/session/store"
)

// receipt is how to put a file back exactly, for as long as nobody else changes
// it. Without one, removing takes out redline's entries and leaves the lists and
// the file around them, since those may have been the person's.
type receipt struct {
	Hash    string      `json:"hash"` // of the text that setup left
	Undo    []text.Edit `json:"undo"`
	Created bool        `json:"created"`
}

func receiptFile(dir, path string) string { return filepath.Join(dir, text.Hash(path)[:16]+".json") }

// keepReceipt may fail without harm.
func keepReceipt(dir string, c *change, removing bool) {
	if removing {
		_ = os.Remove(receiptFile(dir, c.path))
		return
	}
	// Edits by word, unlike a copy of the old text, hold none of the keys that settings may have.
	encoded, _ := json.Marshal(receipt{Hash: text.Hash(c.new), Undo: text.Diff(c.new, c.oldText()), Created: c.old == nil})
	if os.MkdirAll(dir, 0o700) == nil {
		_ = store.WriteFile(receiptFile(dir, c.path), encoded)
	}
}

// undo takes back setup's last change to a file, if it is as setup left it.
func undo(dir string, c *change) {
	var r receipt
	encoded, _ := os.ReadFile(receiptFile(dir, c.path))
	if json.Unmarshal(encoded, &r) != nil || r.Hash != text.Hash(c.new) {
		return
	}
	if before, err := text.Apply(c.new, r.Undo); err == nil {
		c.new, c.delete = before, r.Created
	}
}
