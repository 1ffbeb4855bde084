//go:build unix

package store

import (
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"redline/core/doc/text"
	"redline/core/sys/testkit"
)

func stat(t *testing.T, path string) fs.FileInfo {
	t.Helper()
	info, err := os.Lstat(path)
	testkit.Must(t, err)
	return info
}

func TestStateIsPrivate(t *testing.T) {
	p := newPlace(t)
	record, _ := p.open()
	err := record.Keep(text.Hash("secret"), "secret")
	testkit.Must(t, err)
	testkit.Must(t, record.add(event{}))
	testkit.Must(t, record.Close())
	testkit.Must(t, filepath.WalkDir(p.dir, func(path string, _ fs.DirEntry, err error) error {
		equal(t, stat(t, path).Mode().Perm()&0o077, 0)
		return err
	}))
}

func TestWriteKeepsModeOwnerAndLink(t *testing.T) {
	p := newPlace(t)
	old := p.draftWith("old")
	link := filepath.Join(t.TempDir(), "link.md")
	testkit.Must(t, os.Symlink(p.draft, link))
	_ = os.Chown(p.draft, 1234, 5678) // only root can; for others the owner is their own
	testkit.Must(t, os.Chmod(p.draft, 0o767))
	before := stat(t, p.draft).Sys().(*syscall.Stat_t)

	testkit.Must(t, Write(link, old, "new"))
	after := stat(t, p.draft).Sys().(*syscall.Stat_t)
	equal(t, read(t, p.draft), "new")
	equal(t, stat(t, link).Mode().Type(), fs.ModeSymlink)
	equal(t, []any{after.Mode, after.Uid, after.Gid}, []any{before.Mode, before.Uid, before.Gid})
}

func TestNewFileFollowsTheUmask(t *testing.T) {
	defer syscall.Umask(syscall.Umask(0o027))
	p := newPlace(t)
	testkit.Must(t, Write(p.draft, nil, "new"))
	equal(t, stat(t, p.draft).Mode(), 0o640)
}

func TestWriteFileAddsToAnOpenStream(t *testing.T) {
	log, err := os.Create(filepath.Join(t.TempDir(), "log"))
	testkit.Must(t, err)
	defer log.Close()
	_, err = log.WriteString("earlier, ")
	testkit.Must(t, err)
	testkit.Must(t, WriteFile(fmt.Sprint("/dev/fd/", log.Fd()), []byte("result")))
	equal(t, read(t, log.Name()), "earlier, result")
}

// withDiskFullAt cuts each write short at a file size, as a full disk does.
func withDiskFullAt(t *testing.T, size uint64, write func() error) error {
	t.Helper()
	signal.Ignore(syscall.SIGXFSZ)
	var usual syscall.Rlimit
	testkit.Must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	testkit.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: usual.Max}))
	defer func() { testkit.Must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }()
	return write()
}

func TestFullDiskLosesNothingAndLeavesNoLitter(t *testing.T) {
	const room = 1 << 20 // enough for the test runner's own files
	large := strings.Repeat("x", room+1)
	p := newPlace(t)
	old := p.draftWith("old")
	refused(t, withDiskFullAt(t, room, func() error { return Write(p.draft, old, large) }), nil, "cannot write "+p.draft)
	equal(t, read(t, p.draft), "old")
	equal(t, names(t, filepath.Dir(p.draft)), []string{"plan.md"})

	record, _ := p.open()
	testkit.Must(t, record.add(event{N: 1}))
	before := read(t, record.journal())
	refused(t, withDiskFullAt(t, room, func() error { return record.add(event{N: 2}, event{Note: large}) }), nil, "cannot save")
	equal(t, read(t, record.journal()), before)
	testkit.Must(t, record.add(event{N: 3}))
	equal(t, p.events(), []event{{N: 1}, {N: 3}})
	refused(t, cannotWrite("plan.md", syscall.ENOSPC), syscall.ENOSPC, "free some space")
}
