package text

import (
	"crypto/sha256"
	"encoding/hex"
)

// Hash names a text: its SHA-256 in hexadecimal.
func Hash(src string) string {
	sum := sha256.New()
	var buffer [32 << 10]byte // a large text is not copied whole
	for len(src) > 0 {
		n := copy(buffer[:], src)
		sum.Write(buffer[:n])
		src = src[n:]
	}
	return hex.EncodeToString(sum.Sum(nil))
}
