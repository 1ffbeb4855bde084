package store

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// Hash names a text: its SHA-256 in hexadecimal.
func Hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}

// Version gives the text that was kept under a hash, and checks it.
func (f folder) Version(hash string) (string, error) {
	if len(hash) != hashSize || strings.Trim(hash, "0123456789abcdef") != "" {
		return "", fmt.Errorf("%q is not the hash of a version", hash)
	}
	path := f.version(hash)
	data, err := os.ReadFile(path)
	text := string(data)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", f.damaged(path, errors.New("it is missing"))
	case err != nil:
		return "", cannotRead(path, err)
	case Hash(text) != hash:
		return "", f.damaged(path, errors.New("it was changed"))
	}
	return text, nil
}

func (f folder) version(hash string) string { return filepath.Join(f.versions(), hash) }

// keep stores a text unless a sound copy is there already.
func (f folder) keep(text string) (hash string, err error) {
	hash = Hash(text)
	if kept, err := os.ReadFile(f.version(hash)); err == nil && string(kept) == text {
		return hash, nil
	}
	if err = makeDir(f.versions()); err == nil {
		err = replacement{path: f.version(hash), data: []byte(text), mode: private}.land()
	}
	if err != nil {
		return "", f.cannotSave(err)
	}
	return hash, nil
}
