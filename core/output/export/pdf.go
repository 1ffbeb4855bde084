package export

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"redline/core/doc/text"
	"redline/core/sys/process"
)

const printTimeout = 2 * time.Minute

var errNoBrowser = errors.New(`a PDF needs Chrome or Chromium, and there is none on PATH; install one, name it in the "chromium" setting, or export as HTML and print that`)

func findBrowser(setting string) (string, error) {
	if setting != "" {
		path, err := exec.LookPath(setting)
		if err != nil {
			return "", fmt.Errorf(`the "chromium" setting names %s, which cannot be run; correct or remove it`, setting)
		}
		return path, nil
	}
	for _, name := range []string{
		"chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "chrome-headless-shell",
		// macOS and Windows install it off PATH.
		"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
		"/Applications/Chromium.app/Contents/MacOS/Chromium",
		`C:\Program Files\Google\Chrome\Application\chrome.exe`,
	} {
		if path, err := exec.LookPath(name); err == nil {
			return path, nil
		}
	}
	return "", errNoBrowser
}

// printPage gives the browser a throwaway profile, so that it neither touches
// the person's own nor hands the job to a window that is open.
func printPage(ctx context.Context, page []byte, setting string) ([]byte, error) {
	browser, err := findBrowser(setting)
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp(scratchFolder(browser), "redline-pdf-")
	source, printed := filepath.Join(dir, "redline.html"), filepath.Join(dir, "redline.pdf")
	if err == nil {
		defer os.RemoveAll(dir)
		err = os.WriteFile(source, page, 0o600)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot make a page to print: %w; check TMPDIR", err)
	}
	ran, err := process.Run(ctx, process.Command{Args: printCommand(browser, dir, source, printed), Timeout: printTimeout})
	pdf, _ := os.ReadFile(printed)
	if err == nil && !bytes.HasPrefix(pdf, []byte("%PDF-")) {
		err = fmt.Errorf("%s printed no PDF", filepath.Base(browser))
	}
	if err != nil {
		return nil, fmt.Errorf("%w%s; export as HTML and print that", err, lastWords(ran.Stderr))
	}
	return pdf, nil
}

// scratchFolder is where a browser can read and write, with "" for the system's
// temporary folder. A snap has one of its own, and sees only the home folder.
func scratchFolder(browser string) string {
	if !isSnap(browser) {
		return ""
	}
	home, _ := os.UserHomeDir()
	return home
}

// isSnap knows a snap's own command, which is a link to snap, and Ubuntu's script that runs one.
func isSnap(browser string) bool {
	const longestScript = 16 << 10
	path, _ := filepath.EvalSymlinks(browser)
	if filepath.Base(path) == "snap" {
		return true
	}
	info, err := os.Stat(path)
	if err != nil || info.Size() > longestScript {
		return false
	}
	script, _ := os.ReadFile(path)
	return bytes.Contains(script, []byte("/snap/bin/"))
}

func printCommand(browser, dir, source, printed string) []string {
	arguments := []string{
		browser, "--headless", "--no-first-run", "--disable-gpu", "--disable-extensions", "--user-data-dir=" + filepath.Join(dir, "profile"),
		// The page asks for nothing; this keeps the browser itself off the network.
		"--disable-background-networking", "--disable-component-update", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--no-pdf-header-footer", "--generate-pdf-document-outline", "--print-to-pdf=" + printed,
	}
	if os.Geteuid() == 0 {
		arguments = append(arguments, "--no-sandbox") // it does not start as root otherwise, as in a container
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(source), "/")}
	return append(arguments, address.String())
}

func lastWords(stderr string) string {
	if stderr = strings.TrimSpace(stderr); stderr == "" {
		return ""
	}
	return " (" + text.VisibleLine(stderr[strings.LastIndexByte(stderr, '\n')+1:]) + ")"
}
