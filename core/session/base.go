package session

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/sys/process"
)

// compareWith shows the changes since an earlier text: a file, which stands for
// the first draft, or a git revision of every file.
func (s *Session) compareWith(base string) error {
	if info, err := os.Stat(base); err == nil && !info.IsDir() { // a branch may be named like a folder
		file, err := text.ReadFile(base)
		if err != nil {
			return err
		}
		return s.Stage(review.Compare(s.Files.list[0].Name, file.Text))
	}
	for n, file := range s.Files.list {
		earlier, err := fromGit(file.onDisk.Name, base)
		if err != nil && n > 0 {
			s.Notices = append(s.Notices, file.Name+" is not in "+base+".")
			continue
		}
		if err := cmp.Or(err, s.Stage(review.Compare(file.Name, earlier))); err != nil {
			return err
		}
	}
	return nil
}

func fromGit(path, revision string) (string, error) {
	name := filepath.Base(path)
	shown, err := process.Run(context.Background(), process.Command{
		Args: []string{"git", "cat-file", "--end-of-options", "blob", revision + ":./" + name},
		Dir:  filepath.Dir(path),
	})
	if err != nil {
		return "", fmt.Errorf("--base %s is no file, and git has no %s there: %s", revision, name, cmp.Or(text.FirstLine(shown.Stderr), err.Error()))
	}
	file, err := text.Read(revision, strings.NewReader(shown.Stdout))
	return file.Text, err
}
