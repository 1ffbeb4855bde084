// Package keys holds the one table of bindings that dispatch, the footer, the
// help and the manual are all made from.
package keys

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// Action is what a key asks for.
type Action string

// Binding ties keys to an action. Label is for the footer, Help for the help.
type Binding struct {
	Action      Action
	Keys        []string
	Label, Help string
}

// Group is bindings that the help lists together.
type Group struct {
	Title    string
	Bindings []Binding
}

// Hint is a key and what it does here, as the footer shows it.
type Hint struct{ Key, Label string }

// Map is the bindings in force.
type Map struct {
	Groups   []Group
	bindings map[Action]*Binding
	actions  map[string]Action
}

// New lays the config file's keys over the defaults. A key given to one action
// is taken from the action that had it.
func New(custom map[string][]string) (*Map, error) {
	m := &Map{Groups: defaults(), bindings: map[Action]*Binding{}, actions: map[string]Action{}}
	for _, group := range m.Groups {
		for i := range group.Bindings {
			m.bindings[group.Bindings[i].Action] = &group.Bindings[i]
		}
	}
	for _, name := range slices.Sorted(maps.Keys(custom)) {
		if m.bindings[Action(name)] == nil {
			return nil, fmt.Errorf("the config file sets keys for %q, which is no action; docs/keys.md lists them", name)
		}
		for _, key := range custom[name] {
			if !isKey(key) {
				return nil, fmt.Errorf("in the config file, %q is not a key; write it like \"x\", \"ctrl+a\" or \"pgdown\"", key)
			}
			if other, taken := m.actions[key]; taken && other != Action(name) {
				return nil, fmt.Errorf("the config file gives the key %q to both %s and %s; choose one", key, other, name)
			}
			m.actions[key] = Action(name)
		}
	}
	for action, binding := range m.bindings {
		if keys, ok := custom[string(action)]; ok {
			binding.Keys = keys
			continue
		}
		binding.Keys = slices.DeleteFunc(binding.Keys, func(key string) bool { return m.actions[key] != "" })
		for _, key := range binding.Keys {
			m.actions[key] = action
		}
	}
	return m, nil
}

// isKey reports whether a terminal's key can have this name.
func isKey(name string) bool {
	for _, modifier := range []string{"ctrl+", "alt+", "shift+"} {
		name = strings.TrimPrefix(name, modifier)
	}
	const named = "enter tab esc space backspace delete insert up down left right home end pgup pgdown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12"
	return utf8.RuneCountInString(name) == 1 && name != " " || slices.Contains(strings.Fields(named), name)
}

// Action gives what a key is bound to, or "".
func (m *Map) Action(key string) Action { return m.actions[key] }

// Key is the first key of an action, or "" if it has none.
func (m *Map) Key(action Action) string {
	if keys := m.bindings[action].Keys; len(keys) > 0 {
		return keys[0]
	}
	return ""
}

// Hints gives each action's key with its usual label.
func (m *Map) Hints(actions ...Action) []Hint {
	hints := make([]Hint, len(actions))
	for i, action := range actions {
		hints[i] = m.Hint(action, m.bindings[action].Label)
	}
	return hints
}

// Hint gives an action's key with what it means here.
func (m *Map) Hint(action Action, label string) Hint { return Hint{Key: m.Key(action), Label: label} }
