package store

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"redline/core/doc/text"
)

// Version gives the text that was kept under a hash, and checks it.
func (f folder) Version(hash string) (string, error) {
	if len(hash) != hashSize || strings.Trim(hash, "0123456789abcdef") != "" {
		return "", fmt.Errorf("%q is not the hash of a version", hash)
	}
	path := f.VersionPath(hash)
	data, err := os.ReadFile(path)
	src := string(data)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", f.damaged(path, errors.New("it is missing"))
	case err != nil:
		return "", cannotRead(path, err)
	case text.Hash(src) != hash:
		return "", f.damaged(path, errors.New("it was changed"))
	}
	return src, nil
}

// VersionPath is the file that holds a version.
func (f folder) VersionPath(hash string) string { return filepath.Join(f.versions(), hash) }

// keep stores a text unless a sound copy is there already.
func (f folder) keep(hash, src string) error {
	if kept, err := os.ReadFile(f.VersionPath(hash)); err == nil && string(kept) == src {
		return nil
	}
	err := makeDir(f.versions())
	if err == nil {
		err = replacement{path: f.VersionPath(hash), data: []byte(src), mode: private}.land()
	}
	if err != nil {
		return f.cannotSave(err)
	}
	return nil
}
