package store

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// replacement puts a whole file in place, or changes nothing. The atomic-write
// libraries cannot set the owner first, look again before the rename, or leave
// a new file's mode to the umask.
type replacement struct {
	path string
	data []byte
	mode fs.FileMode  // before the umask
	like fs.FileInfo  // if set, the file whose exact mode, owner and attributes are kept
	last func() error // if set, can call it off just before the rename
}

func (r replacement) land() error {
	dir := filepath.Dir(r.path)
	temp, err := os.OpenFile(filepath.Join(dir, ".redline-"+rand.Text()[:10]+".tmp"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, r.mode)
	if err != nil {
		return err
	}
	err = r.fill(temp)
	if closed := temp.Close(); err == nil {
		err = closed
	}
	if err == nil && r.last != nil {
		err = r.last()
	}
	if err == nil {
		err = os.Rename(temp.Name(), r.path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the first failure is the one to report
		return err
	}
	syncDir(dir)
	return nil
}

func (r replacement) fill(temp *os.File) error {
	if _, err := temp.Write(r.data); err != nil {
		return err
	}
	if r.like != nil {
		keepOwner(temp, r.like)
		keepAttributes(temp, r.path)
		_ = temp.Chmod(r.like.Mode()) // some file systems have no modes
	}
	return temp.Sync()
}

// syncDir makes a new name outlast a power cut. Windows and some network file
// systems cannot, and the file is in place by now, so a failure is not reported.
func syncDir(path string) {
	if dir, err := os.Open(path); err == nil {
		_ = dir.Sync()
		_ = dir.Close()
	}
}

// cause drops the system call and the temporary name from an error.
func cause(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno
	}
	return err
}

// remedy says what to do about a failed write.
func remedy(err error, otherwise string) string {
	if errors.Is(err, syscall.ENOSPC) || errors.Is(err, syscall.EDQUOT) {
		return "free some space and try again"
	}
	return otherwise
}
