//go:build unix

package export

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"redline/core/sys/testkit"
)

// fakeBrowser puts a script alone on PATH, with $page and $pdf set for it.
func fakeBrowser(t *testing.T, name, script string) {
	t.Setenv("PATH", t.TempDir())
	path := filepath.Join(os.Getenv("PATH"), name)
	testkit.Script(t, path, "for a; do case $a in --print-to-pdf=*) pdf=${a#*=};; file://*) page=${a#file://};; esac; done\n"+script)
}

func TestPDFIsThePagePrinted(t *testing.T) {
	fakeBrowser(t, "google-chrome", `{ printf %%PDF-; /bin/cat "$page"; } >"$pdf"`)
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	r := marked("«a→b»")
	same(t, rendered(t, r, PDF), "%PDF-"+rendered(t, r, HTML))
	if left, _ := os.ReadDir(temp); len(left) > 0 {
		t.Fatalf("left behind: %v", left)
	}
}

func TestNoPDFSaysWhy(t *testing.T) {
	for _, c := range []struct{ script, setting, temp, says string }{
		{script: "echo noise; echo no display >&2; exit 3", setting: "browser", says: "no display"},
		{script: `echo other >"$pdf"`, setting: "browser", says: "printed no PDF"},
		{setting: "missing", says: `"chromium" setting names missing`},
		{setting: "browser", temp: "/no/such/folder", says: "check TMPDIR"},
	} {
		t.Run(c.says, func(t *testing.T) {
			fakeBrowser(t, "browser", c.script)
			t.Setenv("TMPDIR", c.temp)
			if _, err := marked("a").Render(t.Context(), PDF, c.setting); err == nil || !strings.Contains(err.Error(), c.says) {
				t.Fatalf("got %v", err)
			}
		})
	}
}

func TestWithoutABrowser(t *testing.T) {
	t.Setenv("PATH", "")
	path, err := findBrowser("")
	if err == nil {
		t.Skip("one is installed at", path)
	}
	inOrder(t, err.Error(), "Chrome or Chromium", "export as HTML")
}

func TestASnapPrintsInTheHomeFolder(t *testing.T) {
	fakeBrowser(t, "chromium-browser", `# stands for /snap/bin/chromium
printf '%%PDF-%s' "$page" >"$pdf"`)
	home := t.TempDir()
	t.Setenv("HOME", home)
	inOrder(t, rendered(t, marked("a"), PDF), filepath.Join(home, "redline-pdf-"))
	if left, _ := os.ReadDir(home); len(left) > 0 {
		t.Fatalf("left behind: %v", left)
	}
}
