package config

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"

	"redline/core/doc/text"
)

// source is one settings file, and words its errors with file and line.
type source struct {
	path string
	data []byte
}

// decode fills target. A setting that target has no place for belongs in userFile.
func (s source) decode(target any, userFile string) error {
	err := toml.NewDecoder(bytes.NewReader(s.data)).DisallowUnknownFields().Decode(target)
	bad, ok := errors.AsType[*toml.DecodeError](err)
	if err == nil {
		return nil
	} else if !ok {
		return fmt.Errorf("%s: %w", s.path, err)
	}
	line, _ := bad.Position()
	key := s.inFull(strings.Join(bad.Key(), "."), line)
	kind, known := typeAt(strings.Split(key, "."))
	_, unplaced := errors.AsType[*toml.StrictMissingError](err)
	problem := strings.TrimPrefix(bad.Error(), "toml: ")
	switch {
	case unplaced && known:
		problem = fmt.Sprintf("a repository cannot set %s; remove it, or move it to your own file, %s", key, userFile)
	case unplaced:
		problem = fmt.Sprintf("there is no setting %s; %s", key, hint(kind))
	case key != "" && toml.Unmarshal(s.data, new(any)) == nil:
		problem = fmt.Sprintf("%s must be %s", key, describe(kind))
	case bytes.ContainsAny(bytes.Split(s.data, []byte("\n"))[line-1], "“”‘’"):
		problem = `this line has curly quotes; use straight ones (")`
	default:
		problem = "this is not valid TOML: " + problem
	}
	return fmt.Errorf("%s:%d: %s", s.path, line, problem)
}

// typeAt is the type of the setting at a key, or of the last table on the way to it.
func typeAt(key []string) (at reflect.Type, found bool) {
	at = reflect.TypeFor[Config]()
	for _, name := range key {
		if at.Kind() == reflect.Map {
			at = at.Elem()
			continue
		}
		names, types := settingsOf(at)
		i := slices.Index(names, strings.ToLower(name))
		if i < 0 {
			return at, false
		}
		at = types[i]
	}
	return at, true
}

func settingsOf(table reflect.Type) (names []string, types []reflect.Type) {
	if table.Kind() != reflect.Struct {
		return nil, nil
	}
	for _, field := range reflect.VisibleFields(table) {
		if name := field.Tag.Get("toml"); name != "" && name != "-" {
			names, types = append(names, name), append(types, field.Type)
		}
	}
	return names, types
}

func hint(table reflect.Type) string {
	if names, _ := settingsOf(table); names != nil {
		return "here you can set " + strings.Join(names, ", ")
	}
	return "remove it"
}

func describe(setting reflect.Type) string {
	switch setting.Kind() {
	case reflect.String:
		return "text in quotes"
	case reflect.Bool:
		return "true or false"
	case reflect.Int:
		return "a whole number"
	case reflect.Float64, reflect.Pointer:
		return "a number"
	case reflect.Slice:
		return `a list, such as ["a", "b"]`
	case reflect.Map:
		return "a table"
	}
	if setting == reflect.TypeFor[Duration]() {
		return aDuration
	}
	return "a table; " + hint(setting)
}

func (s source) explain(f *fault) error {
	if f == nil {
		return nil
	}
	return fmt.Errorf("%s:%d: %s %s", s.path, s.lineOf(f.key), f.key, f.problem)
}

// lineOf is the line that sets a key, or else that of the nearest table around it.
func (s source) lineOf(key string) int {
	nearest := written{line: 1}
	for _, w := range s.keys() {
		have, want := strings.ToLower(w.key)+".", strings.ToLower(key)+"."
		if strings.HasPrefix(have, want) {
			return w.line
		} else if strings.HasPrefix(want, have) && len(w.key) > len(nearest.key) {
			nearest = w
		}
	}
	return nearest.line
}

// inFull restores the inline tables that the decoder leaves out of a key.
func (s source) inFull(key string, line int) string {
	last := key[strings.LastIndex(key, ".")+1:]
	for _, w := range s.keys() {
		if w.line == line && strings.HasSuffix("."+w.key, "."+last) {
			return w.key
		}
	}
	return key
}

// written is a dotted key, from the top of the file, and where it stands.
type written struct {
	key  string
	line int
}

func (s source) keys() (all []written) {
	lines := text.IndexLines(string(s.data))
	var visit func(node *unstable.Node, table string) string
	visit = func(node *unstable.Node, table string) string {
		line := 0
		for parts := node.Key(); parts.Next(); {
			table, line = table+string(parts.Node().Data)+".", lines.Number(int(parts.Node().Raw.Offset))
		}
		all = append(all, written{strings.TrimSuffix(table, "."), line})
		if node.Kind == unstable.KeyValue && node.Value().Kind == unstable.InlineTable {
			for members := node.Value().Children(); members.Next(); {
				visit(members.Node(), table)
			}
		}
		return table
	}
	var parser unstable.Parser
	parser.Reset(s.data)
	for table := ""; parser.NextExpression(); {
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			visit(node, table)
		} else {
			table = visit(node, "")
		}
	}
	return all
}
