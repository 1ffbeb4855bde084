package keys_test

import (
	"strings"
	"testing"

	"redline/tui/ui/keys"
)

func TestNoDefaultKeyHasTwoMeanings(t *testing.T) {
	m, _ := keys.New(nil)
	for _, group := range m.Groups {
		for _, binding := range group.Bindings {
			if len(binding.Keys) == 0 && binding.Action != keys.ChooseAgent { // which is only in the list of actions
				t.Errorf("%s has lost its key to another action", binding.Action)
			}
		}
	}
}

func TestACustomKeyIsTakenFromItsOldAction(t *testing.T) {
	m, err := keys.New(map[string][]string{"accept": {"y"}})
	if err != nil || m.Action("y") != keys.Accept || m.Action("a") != "" || m.Key(keys.Copy) != "" {
		t.Errorf("y is %q and a is %q, with %v", m.Action("y"), m.Action("a"), err)
	}
}

func TestBadSettingsAreNamed(t *testing.T) {
	for want, custom := range map[string]map[string][]string{
		`"accpet", which is no action`: {"accpet": {"y"}},
		`both accept and reject`:       {"accept": {"y"}, "reject": {"y"}},
		`"Ctrl-A" is not a key`:        {"accept": {"Ctrl-A"}},
	} {
		if _, err := keys.New(custom); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
