package manual

import (
	"strings"
	"testing"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"redline/tui/ui/theme"
)

func TestEveryTopicFitsItsWidth(t *testing.T) {
	const width = 76
	if len(Topics()) == 0 {
		t.Fatal("the manual is empty")
	}
	for _, topic := range Topics() {
		rows, err := Rows(theme.New("dracula", colorprofile.TrueColor), topic.Name, width)
		if err != nil {
			t.Fatal(err)
		}
		page := ansi.Strip(strings.Join(rows, "\n"))
		if !strings.Contains(page, strings.Fields(topic.Title)[0]) {
			t.Errorf("%s lacks its title %q", topic.Name, topic.Title)
		}
		for _, row := range rows {
			if ansi.StringWidth(row) > width {
				t.Errorf("%s has a row that is too wide: %q", topic.Name, row)
			}
		}
	}
}

func TestALinkToAPageIsACommand(t *testing.T) {
	got, err := render(theme.New("auto", colorprofile.Ascii), "See [the page](page.md#themes).", 80)
	if err != nil || !strings.Contains(got, "redline help page") {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestUnknownTopic(t *testing.T) {
	if _, err := Rows(theme.New("auto", colorprofile.Ascii), "../go", 80); err == nil {
		t.Error("there is no error")
	}
}
