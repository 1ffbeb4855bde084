package text

import (
	"fmt"
	"unicode/utf8"
)

// CheckEncoding refuses an update that would leave a file part UTF-8 and part
// something else, which no editor could then read right.
func CheckEncoding(name, before, after string) error {
	if utf8.ValidString(after) {
		return nil
	}
	if utf8.ValidString(before) {
		return fmt.Errorf("%s is UTF-8, and the text to be added is not; save the verdict as UTF-8 and try again", name)
	}
	if countMultibyte(after) > countMultibyte(before) {
		return fmt.Errorf("%s is not UTF-8, and the text to be added is; save the draft as UTF-8 and try again", name)
	}
	return nil
}

func countMultibyte(s string) (count int) {
	for len(s) > 0 {
		_, size := utf8.DecodeRuneInString(s)
		if size > 1 {
			count++
		}
		s = s[size:]
	}
	return count
}
