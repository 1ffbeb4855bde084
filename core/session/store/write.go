package store

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"redline/core/doc/text"
)

// ErrChanged means that a file no longer holds what was read from it. If the
// file is gone, the error matches fs.ErrNotExist as well.
var ErrChanged = errors.New("it changed on disk meanwhile")

var errReadOnly = errors.New("it is read-only")

// Write replaces the text of a file that still holds old, or creates the file
// if old is nil. The file is wholly old or wholly new at every moment, and
// keeps its encoding, mode, owner, attributes and any symbolic link to it.
func Write(path string, old *text.File, updated string) error {
	var encoding text.Encoding
	if old != nil {
		encoding = old.Encoding
	}
	data := encoding.Encode(updated)
	if _, err := text.Read("the new text", bytes.NewReader(data)); err != nil {
		return fmt.Errorf("%s is unchanged, since it could not be opened again: %w", path, err)
	}
	return replace(path, data, func() error { return holds(path, old) })
}

// WriteFile puts a result or an export in place whole, over whatever was
// there. A pipe or device, such as /dev/stdout, is simply written to.
func WriteFile(path string, data []byte) error {
	info, err := os.Stat(path)
	if err != nil || info.IsDir() || info.Mode().IsRegular() && !IsDescriptor(path) {
		return replace(path, data, nil)
	}
	stream, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err == nil {
		_, err = stream.Write(data)
		err = errors.Join(err, stream.Close())
	}
	return cannotWrite(path, err)
}

// CanCreate finds out beforehand whether WriteFile could make a new file, and makes none.
func CanCreate(path string) error {
	rehearsed := errors.New("only a rehearsal")
	if err := replace(path, []byte{0}, func() error { return rehearsed }); !errors.Is(err, rehearsed) {
		return err
	}
	return nil
}

// IsDescriptor reports whether a path names an open stream, which may well lead to a plain file.
func IsDescriptor(path string) bool {
	dir := filepath.Dir(path)
	return dir == "/dev" || dir == "/dev/fd"
}

func replace(path string, data []byte, last func() error) error {
	r := replacement{path: RealPath(path), data: data, mode: 0o666, last: last}
	info, err := os.Stat(path)
	if err == nil {
		r.like, r.mode, err = info, private, writable(r.path, info)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		err = r.land()
	}
	return cannotWrite(path, err)
}

// writable asks what a rename would not: whether this file may be changed.
func writable(path string, info fs.FileInfo) error {
	if !info.Mode().IsRegular() {
		return errors.New("it is not a plain file")
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err == nil {
		err = file.Close()
	}
	if info.Mode().Perm()&0o222 == 0 || errors.Is(err, fs.ErrPermission) {
		return errReadOnly
	}
	return err
}

// holds compares content, since an edit can keep a file's size and time.
func holds(path string, old *text.File) error {
	now, err := os.ReadFile(path)
	gone := errors.Is(err, fs.ErrNotExist)
	switch {
	case gone && old == nil:
		return nil
	case gone:
		return fmt.Errorf("%w: %w", ErrChanged, fs.ErrNotExist)
	case err == nil && (old == nil || !bytes.Equal(now, old.Encoding.Encode(old.Text))):
		return ErrChanged
	}
	return err
}

func cannotWrite(path string, err error) error {
	var next string
	switch {
	case err == nil:
		return nil
	case errors.Is(err, ErrChanged):
		next = "look at it and try again"
	case errors.Is(err, errReadOnly):
		next = "make it writable and try again"
	case errors.Is(err, fs.ErrPermission), errors.Is(err, fs.ErrNotExist):
		next = "check that its folder exists and is writable"
	default:
		next = remedy(err, "check the path")
	}
	return fmt.Errorf("cannot write %s: %w; %s", path, cause(err), next)
}
