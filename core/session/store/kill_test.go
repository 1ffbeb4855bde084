package store

import (
	"bufio"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"time"

	"redline/core/doc/text"
	"redline/core/sys/testkit"
)

var kills = flag.Int("kills", 25, "how many times to kill the writer")

func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "writer" {
		fmt.Fprintln(os.Stderr, writeUntilKilled(os.Args[2], os.Args[3]))
		os.Exit(1)
	}
	os.Exit(m.Run())
}

func draftNumber(n int) string { return strings.Repeat(fmt.Sprintln("version", n), 2000) }

// writeUntilKilled writes three files together, again and again. It prints each
// step's number once Append has returned, as a screen would then show the decision.
func writeUntilKilled(dir, path string) error {
	record, err := storeOf[event](dir).Open(path, "")
	if err != nil {
		return err
	}
	for n := len(record.Events) / 2; ; n++ {
		var changes []Change
		for _, each := range filesBeside(path) {
			old, err := text.ReadFile(each)
			if err != nil {
				return err
			}
			changes = append(changes, Change{Path: each, Old: &old, New: draftNumber(n + 1)})
		}
		if err := record.Keep(text.Hash(changes[0].Old.Text), changes[0].Old.Text); err != nil {
			return err
		}
		if err := record.add(event{N: n}, event{N: n, Note: strings.Repeat("long ", 2000)}); err != nil {
			return err
		}
		fmt.Println(n)
		if err := record.WriteAll(changes...); err != nil {
			return err
		}
	}
}

func filesBeside(path string) []string { return []string{path, path + ".2", path + ".3"} }

func TestKilledWriterLosesNothingThatWasShown(t *testing.T) {
	p := newPlace(t)
	for _, path := range filesBeside(p.draft) {
		testkit.Write(t, path, draftNumber(0))
	}
	t.Setenv("TMPDIR", t.TempDir())
	random := rand.New(rand.NewPCG(1, 2))
	for range *kills {
		shown := p.killWriterAfter(time.Duration(random.IntN(12000)) * time.Microsecond)

		events := p.events()
		if len(events)%2 != 0 || len(events)/2 <= shown {
			t.Fatalf("step %d was shown, and the journal holds %d events", shown, len(events))
		}
		_, err := Verify(p.dir, p.draft, "")
		testkit.Must(t, err)
		draft := read(t, p.draft)
		n, _ := strconv.Atoi(strings.Fields(draft)[1])
		if draft != draftNumber(n) {
			t.Fatalf("the draft is a mixture, of %d bytes", len(draft))
		}
		testkit.Must(t, func() error { record, _ := p.open(); return record.Close() }())
		for _, path := range filesBeside(p.draft) {
			if read(t, path) != read(t, p.draft) {
				t.Fatalf("after the next start, %s is not of the same write as the first file", path)
			}
		}
	}
}

// killWriterAfter gives the last step that the writer showed.
func (p place) killWriterAfter(delay time.Duration) (shown int) {
	writer := exec.Command(os.Args[0], "writer", p.dir, p.draft)
	writer.Stderr = os.Stderr
	out, err := writer.StdoutPipe()
	testkit.Must(p, err)
	testkit.Must(p, writer.Start())
	steps := bufio.NewScanner(out)
	if !steps.Scan() {
		p.Fatal("the writer could not resume")
	}
	time.Sleep(delay)
	testkit.Must(p, writer.Process.Kill())
	for more := true; more; more = steps.Scan() {
		shown, _ = strconv.Atoi(steps.Text())
	}
	refused(p, writer.Wait(), nil)
	return shown
}
