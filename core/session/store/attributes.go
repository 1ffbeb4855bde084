package store

import (
	"os"
	"slices"

	"github.com/pkg/xattr"
)

// keepAttributes gives a file the extended attributes of another, and no more:
// an access list that it took from its folder could let others read it. As with
// the owner, it does what the system allows; many file systems have none.
func keepAttributes(file *os.File, like string) {
	wanted, err := xattr.List(like)
	if err != nil {
		return
	}
	inherited, _ := xattr.FList(file)
	for _, name := range inherited {
		if !slices.Contains(wanted, name) {
			_ = xattr.FRemove(file, name)
		}
	}
	for _, name := range wanted {
		if value, err := xattr.Get(like, name); err == nil {
			_ = xattr.FSet(file, name, value)
		}
	}
}
