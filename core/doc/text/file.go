package text

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Limits past which a file is refused.
const (
	MaxFileSize = 16 << 20
	MaxLines    = 1_000_000
)

// Encoding is how a file was saved: the byte-order mark that it began with
// (none means UTF-8), then a CR if that alone ended its lines.
type Encoding string

const (
	utf8Marked Encoding = "\xef\xbb\xbf"
	utf16LE    Encoding = "\xff\xfe"
	utf16BE    Encoding = "\xfe\xff"
)

// Encode returns the bytes of a file that holds s in this encoding.
func (e Encoding) Encode(s string) []byte {
	if mark, loneCR := strings.CutSuffix(string(e), "\r"); loneCR {
		e, s = Encoding(mark), WithLineEnd(s, "\r")
	}
	order := unicode.LittleEndian
	switch e {
	case utf16BE:
		order = unicode.BigEndian
	case utf16LE:
	default:
		return append([]byte(e), s...)
	}
	// The encoder replaces what it cannot encode, so it has no error to give.
	data, _ := unicode.UTF16(order, unicode.IgnoreBOM).NewEncoder().Bytes([]byte(s))
	return append([]byte(e), data...)
}

// NotTextError is the refusal of a file that is binary or damaged.
type NotTextError struct{ error }

// File is a decoded file and what it takes to write it back as it came.
type File struct {
	Name     string
	Text     string
	Encoding Encoding
}

// IsFile reports whether a path leads to a plain file, and not to a folder, a pipe or nothing.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// IsFolder reports whether a path leads to a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// ReadFile reads and decodes a file. Its errors are ready to show to a person;
// that of a missing file matches fs.ErrNotExist.
func ReadFile(path string) (File, error) {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return File{}, fmt.Errorf("%s: %w; check the path", path, fs.ErrNotExist)
	} else if err != nil {
		return File{}, fmt.Errorf("cannot read %s: %w; check the path and its permissions", path, errors.Unwrap(err))
	}
	defer f.Close()
	size := 0
	if info, err := f.Stat(); err == nil && info.IsDir() {
		return File{}, fmt.Errorf("%s is a folder; name a file in it", path)
	} else if err == nil {
		size = int(min(info.Size(), MaxFileSize))
	}
	return read(path, f, size)
}

// Read decodes a stream, such as standard input, under a name for messages.
func Read(name string, r io.Reader) (File, error) { return read(name, r, 0) }

// read holds a large text only once, if it is told its size.
func read(name string, r io.Reader, size int) (File, error) {
	var data strings.Builder
	data.Grow(size)
	chunk := make([]byte, min(max(size, 4<<10), 32<<10))
	if _, err := io.CopyBuffer(&data, io.LimitReader(r, MaxFileSize+1), chunk); err != nil {
		return File{}, fmt.Errorf("cannot read %s: %w", name, err)
	}
	if data.Len() > MaxFileSize {
		return File{}, fmt.Errorf("%s is over the limit of %d MB a file; split it", name, MaxFileSize>>20)
	}
	file := File{Name: name, Text: data.String()}
	for _, mark := range []Encoding{utf8Marked, utf16LE, utf16BE} {
		if strings.HasPrefix(file.Text, string(mark)) {
			file.Encoding = mark
		}
	}
	if file.Encoding != "" {
		decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), []byte(file.Text))
		file.Text = string(decoded)
		if err != nil || string(file.Encoding.Encode(file.Text)) != data.String() {
			return File{}, NotTextError{fmt.Errorf("%s is damaged UTF-16; save it again as UTF-8", name)}
		}
	}
	if strings.Contains(file.Text, "\x00") {
		return File{}, NotTextError{fmt.Errorf("%s holds NUL bytes, so it is binary or UTF-16 without a byte-order mark; give a text file", name)}
	}
	if !strings.Contains(file.Text, "\n") && strings.Contains(file.Text, "\r") {
		file.Text, file.Encoding = strings.ReplaceAll(file.Text, "\r", "\n"), file.Encoding+"\r"
	}
	if strings.Count(file.Text, "\n") > MaxLines {
		return File{}, fmt.Errorf("%s is over the limit of 1,000,000 lines a file; split it", name)
	}
	return file, nil
}
