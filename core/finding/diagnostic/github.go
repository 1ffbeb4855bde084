package diagnostic

import (
	"fmt"
	"path/filepath"
	"strings"

	"redline/core/doc/text"
)

// GitHub is one workflow command for each finding, which GitHub Actions shows
// as an annotation. No text can end its command or start another.
func (r Report) GitHub() string {
	escapes := []string{"%", "%25", "\n", "%0A"} // text.Visible leaves no carriage return
	data := strings.NewReplacer(escapes...)
	property := strings.NewReplacer(append(escapes, ":", "%3A", ",", "%2C")...)
	var out strings.Builder
	for _, e := range r.entries {
		fmt.Fprintf(&out, "::%s file=%s", e.level, property.Replace(text.Visible(e.slashPath())))
		if e.Line > 0 {
			fmt.Fprintf(&out, ",line=%d,endLine=%d", e.Line, e.endLine)
		}
		fmt.Fprintf(&out, ",title=%s::%s\n", property.Replace(e.Rule), data.Replace(text.Visible(e.sentence())))
	}
	return out.String()
}

func (e Entry) slashPath() string { return filepath.ToSlash(filepath.Clean(e.Path)) }
