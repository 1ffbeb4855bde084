package studio

import (
	"context"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"
)

// quietTime is how long a file must be left alone before it is read. Editors and
// agents save in several steps.
const quietTime = 100 * time.Millisecond

// Watch calls touched whenever something may have happened to the file at path, until
// ctx ends. Where files cannot be watched it does nothing: a write still
// notices a change.
func Watch(ctx context.Context, path string, touched func()) {
	path, err := filepath.EvalSymlinks(path)
	if err != nil {
		return
	}
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return
	}
	defer watcher.Close()
	if watcher.Add(filepath.Dir(path)) != nil { // the folder, since saving often replaces the file
		return
	}
	quiet := time.After(quietTime) // it may have changed before the watch began
	for {
		select {
		case event := <-watcher.Events:
			if filepath.Base(event.Name) == filepath.Base(path) {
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
