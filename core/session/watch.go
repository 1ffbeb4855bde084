package session

import (
	"context"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"redline/core/session/store"
)

// quietTime is how long a file must be left alone before it is read. Editors and
// agents save in several steps.
const quietTime = 100 * time.Millisecond

// Paths lists the files and verdicts that can change under the review.
func (s *Session) Paths() (paths []string) {
	for _, file := range s.Files.list {
		if !s.Piped {
			paths = append(paths, file.onDisk.Name)
		}
	}
	for _, v := range s.Verdicts.List {
		if v.Path != "" {
			paths = append(paths, v.Path)
		}
	}
	return paths
}

// Watch calls touched whenever something may have happened to one of some files,
// until ctx ends. Where files cannot be watched it does nothing: a write or a
// decision still notices a change.
func Watch(ctx context.Context, touched func(), paths ...string) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return
	}
	defer watcher.Close()
	var watched []string
	for _, path := range paths {
		path = store.RealPath(path)
		if watcher.Add(filepath.Dir(path)) == nil { // the folder, since saving often replaces the file
			watched = append(watched, path)
		}
	}
	if watched == nil {
		return
	}
	quiet := time.After(quietTime) // one may have changed before the watch began
	for {
		select {
		case event := <-watcher.Events:
			if slices.Contains(watched, event.Name) {
				quiet = time.After(quietTime)
			}
		case <-watcher.Errors: //nolint:errcheck // events may have been lost, so look whatever it says
			quiet = time.After(quietTime)
		case <-quiet:
			touched()
		case <-ctx.Done():
			return
		}
	}
}
