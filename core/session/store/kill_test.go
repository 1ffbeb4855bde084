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

// writeUntilKilled prints each step's number once Append has returned, as a
// screen would then show the decision.
func writeUntilKilled(dir, path string) error {
	record, events, err := Open[event](dir, path)
	for n := len(events) / 2; err == nil; n++ {
		var old text.File
		if old, err = text.ReadFile(path); err != nil {
			break
		}
		if _, err = record.Keep(old.Text); err != nil {
			break
		}
		if err = record.Append(event{N: n}, event{N: n, Note: strings.Repeat("long ", 2000)}); err == nil {
			fmt.Println(n)
			err = Write(path, &old, draftNumber(n))
		}
	}
	return err
}

func TestKilledWriterLosesNothingThatWasShown(t *testing.T) {
	p := newPlace(t)
	p.draftWith(draftNumber(0))
	t.Setenv("TMPDIR", t.TempDir())
	random := rand.New(rand.NewPCG(1, 2))
	for range *kills {
		shown := p.killWriterAfter(time.Duration(random.IntN(4000)) * time.Microsecond)

		events := p.events()
		if len(events)%2 != 0 || len(events)/2 <= shown {
			t.Fatalf("step %d was shown, and the journal holds %d events", shown, len(events))
		}
		_, err := Verify(p.dir, p.draft)
		testkit.Must(t, err)
		draft := read(t, p.draft)
		n, _ := strconv.Atoi(strings.Fields(draft)[1])
		if draft != draftNumber(n) {
			t.Fatalf("the draft is a mixture, of %d bytes", len(draft))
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
