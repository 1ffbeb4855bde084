package session

import (
	"fmt"
	"os"
	"strings"

	"redline/core/doc/text"
	"redline/core/review"
)

// Attachment is a file that goes with a directive, as it was when it was attached.
type Attachment struct {
	review.Input
	Source review.Source
}

// Attach reads a file for a directive. It need not be text.
func (f *Files) Attach(path string) (Attachment, error) {
	path = strings.TrimSpace(path)
	info, err := os.Stat(path)
	switch {
	case err != nil || !info.Mode().IsRegular():
		return Attachment{}, fmt.Errorf("there is no file at %q", path)
	case info.Size() > text.MaxFileSize:
		return Attachment{}, fmt.Errorf("%s is over the limit of 16 MB a file", path)
	}
	data, err := os.ReadFile(path)
	source := review.NewSource(string(data))
	return Attachment{Input: review.Input{Name: f.nameOf(path), Hash: source.Hash}, Source: source}, err
}
