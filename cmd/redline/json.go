package main

import (
	"encoding/json"
	"strings"

	"redline/core/session/store"
)

// failure is an error where JSON is expected.
type failure struct {
	Error string `json:"error"`
}

// failAsJSON does its best; the message and the exit status stand in any case.
func (a *app) failAsJSON(err error) {
	if a.resultFile != "" {
		_ = writeJSON(a.resultFile, failure{Error: err.Error()})
	}
	if a.format == "json" {
		_ = a.printJSON(failure{Error: err.Error()})
	}
}

func (a *app) printJSON(result any) error {
	encoded, err := encodeJSON(result)
	if err != nil {
		return err
	}
	return a.print(encoded, "")
}

func writeJSON(path string, value any) error {
	data, err := encodeJSON(value)
	if err != nil {
		return err
	}
	return store.WriteFile(path, []byte(data))
}

func encodeJSON(value any) (string, error) {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.String(), err
}

// listed keeps a list in JSON from being null.
func listed[T any](items []T) []T {
	if items == nil {
		return []T{}
	}
	return items
}
