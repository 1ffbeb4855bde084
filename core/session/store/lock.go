package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"redline/core/doc/text"

	"github.com/gofrs/flock"
)

// ErrBusy means that another redline has the draft open.
var ErrBusy = errors.New("is open in another redline; finish or quit that one first")

// lock is a file that one process holds. The system lets go of it when the
// process dies, so it never goes stale.
type lock struct{ file *flock.Flock }

// lockDraft claims a draft. The lock lies in the temporary folder because
// opening may write nothing to the state folder, and because a lock on the
// draft would go with the file that each write replaces.
func lockDraft(dir, draft string) (lock, error) {
	key := draft
	if isName(draft) {
		key = filepath.Join(dir, draft) // a name means something only within one state folder
	}
	name := fmt.Sprintf("redline-%d-%s.lock", os.Getuid(), text.Hash(key)[:16])
	return take(filepath.Join(os.TempDir(), name), draft)
}

// take fails only with ErrBusy. Where a file cannot be locked at all, it holds
// nothing: that should stop no one's work, and Append notices another writer.
func take(path, draft string) (lock, error) {
	for {
		file := flock.New(path)
		switch held, err := file.TryLock(); {
		case err == nil && !held:
			return lock{}, fmt.Errorf("%s %w", draft, ErrBusy)
		case !held:
			return lock{}, nil
		case stillAt(path, file):
			return lock{file}, nil
		}
		_ = file.Unlock() // its last holder removed it while we opened it
	}
}

func stillAt(path string, file *flock.Flock) bool {
	ours, _ := file.Stat()
	theirs, _ := os.Stat(path)
	return os.SameFile(ours, theirs)
}

func (l *lock) release() {
	if l.file != nil {
		// An empty file left behind is harmless, and closing cannot fail to unlock.
		_ = os.Remove(l.file.Path())
		_ = l.file.Unlock()
		l.file = nil
	}
}
