package text

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"
)

var savedFiles = []struct{ name, data, text string }{
	{"empty", "", ""},
	{"UTF-8", "é\n", "é\n"},
	{"CRLF", "a\r\nb\r\n", "a\r\nb\r\n"},
	{"CR alone", "a\r\rb\r", "a\n\nb\n"},
	{"a stray CR", "a\rb\n", "a\rb\n"},
	{"Latin-1", "caf\xe9", "caf\xe9"},
	{"marked UTF-8", "\xef\xbb\xbf# é\xff", "# é\xff"},
	{"UTF-16LE", "\xff\xfe\xe9\x00\x3d\xd8\x00\xde", "é😀"},
	{"UTF-16BE", "\xfe\xff\x00\xe9\x00\n", "é\n"},
	{"UTF-16 with CR alone", "\xff\xfea\x00\r\x00", "a\n"},
}

func TestAFileIsWrittenBackAsItCame(t *testing.T) {
	for _, c := range savedFiles {
		path := filepath.Join(t.TempDir(), "draft.md")
		if err := os.WriteFile(path, []byte(c.data), 0o600); err != nil {
			t.Fatal(err)
		}
		file, err := ReadFile(path)
		if err != nil || file.Name != path || file.Text != c.text || string(file.Encoding.Encode(file.Text)) != c.data {
			t.Errorf("%s: got %q, %v", c.name, file, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range savedFiles {
		f.Add(c.data)
	}
	f.Fuzz(func(t *testing.T, data string) {
		if file, err := Read("x", strings.NewReader(data)); err == nil && string(file.Encoding.Encode(file.Text)) != data {
			t.Errorf("came back as %q", file.Encoding.Encode(file.Text))
		}
	})
}

func TestReadNamesWhyItRefuses(t *testing.T) {
	for want, data := range map[string]string{
		"binary":          "PK\x03\x04\x00\x00",
		"byte-order mark": "a\x00b\x00",
		"damaged UTF-16":  "\xff\xfe\x3d\xd8a",
		"16 MB":           strings.Repeat("a", MaxFileSize+1),
		"1,000,000 lines": strings.Repeat("\n", MaxLines+1),
	} {
		if _, err := Read("x.md", strings.NewReader(data)); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), "x.md ") {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := Read("x.md", strings.NewReader(strings.Repeat("a", MaxFileSize))); err != nil {
		t.Errorf("at the limit: %v", err)
	}
	if _, err := Read("x.md", iotest.ErrReader(fs.ErrClosed)); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("a failed read gave %v", err)
	}
}

func TestReadFileNamesWhatIsWrongWithAPath(t *testing.T) {
	for path, want := range map[string]string{"none.md": "check the path", ".": "is a folder", "file.go/x": "cannot read file.go/x"} {
		_, err := ReadFile(path)
		if err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, fs.ErrNotExist) != (path == "none.md") {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
	}
}
