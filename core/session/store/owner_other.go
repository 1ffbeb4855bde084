//go:build !unix

package store

import (
	"io/fs"
	"os"
)

// keepOwner has nothing to do where a new file takes its access from its folder.
func keepOwner(*os.File, fs.FileInfo) {}
