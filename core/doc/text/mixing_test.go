package text

import (
	"strings"
	"testing"
)

func TestAWriteMayNotMixEncodings(t *testing.T) {
	for _, tt := range []struct{ before, after, cause string }{
		{"café", "café thé", ""},
		{"caf\xe9", "caf\xe9 tea", ""},
		{"caf\xe9", "caf\xe9 th\xe9", ""},
		{"cafe", "cafe th\xe9", "a.md is UTF-8"},
		{"caf\xe9", "caf\xe9 thé", "a.md is not UTF-8"},
	} {
		err := CheckEncoding("a.md", tt.before, tt.after)
		if (err == nil) != (tt.cause == "") || err != nil && !strings.HasPrefix(err.Error(), tt.cause) {
			t.Errorf("%q to %q: %v", tt.before, tt.after, err)
		}
	}
}
