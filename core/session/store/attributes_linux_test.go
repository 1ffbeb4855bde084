package store

import (
	"errors"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/pkg/xattr"

	"redline/core/sys/testkit"
)

// oneMoreReader is an access list in the kernel's form, which lets user 1234 read.
const oneMoreReader = "\x02\x00\x00\x00" +
	"\x01\x00\x06\x00\xff\xff\xff\xff" + // the owner
	"\x02\x00\x04\x00\xd2\x04\x00\x00" + // user 1234
	"\x04\x00\x00\x00\xff\xff\xff\xff" + // the group
	"\x10\x00\x04\x00\xff\xff\xff\xff" + // the mask
	"\x20\x00\x00\x00\xff\xff\xff\xff" // others

func setAttribute(t *testing.T, path, name, value string) {
	t.Helper()
	err := xattr.Set(path, name, []byte(value))
	if errors.Is(err, syscall.ENOTSUP) {
		t.Skipf("this file system has no %s", name)
	}
	testkit.Must(t, err)
}

func TestWriteKeepsExtendedAttributes(t *testing.T) {
	for name, value := range map[string]string{"user.xdg.tags": "design", "system.posix_acl_access": oneMoreReader} {
		t.Run(name, func(t *testing.T) {
			p := newPlace(t)
			old := p.draftWith("old")
			setAttribute(t, p.draft, name, value)

			testkit.Must(t, Write(p.draft, old, "new"))
			kept, err := xattr.Get(p.draft, name)
			testkit.Must(t, err)
			equal(t, string(kept), value)
		})
	}
}

func TestWriteAddsNoReaderFromTheFolder(t *testing.T) {
	p := newPlace(t)
	old := p.draftWith("old")
	setAttribute(t, filepath.Dir(p.draft), "system.posix_acl_default", oneMoreReader)

	testkit.Must(t, Write(p.draft, old, "new"))
	_, err := xattr.Get(p.draft, "system.posix_acl_access")
	equal(t, errors.Is(err, xattr.ENOATTR), true)
}
