package main

import (
	"encoding/json"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"redline/core/session/store"
)

func (a *app) addForceFlag(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&a.force, "force", false, "let the output replace a file that is not an earlier output of its kind")
}

// checkOutput refuses an output path that would destroy something. An input is
// never replaced, and any other file only if it is empty, an earlier output of
// this kind, or --force is given.
func (a *app) checkOutput(path string, inputs []string, isEarlier func(content []byte) bool) error {
	target, _ := os.Stat(path)
	if target == nil || !target.Mode().IsRegular() || store.IsDescriptor(path) {
		return nil
	}
	for _, input := range inputs {
		if source, _ := os.Stat(input); os.SameFile(source, target) {
			return fmt.Errorf("the output would replace %s; name another file", input)
		}
	}
	if a.force || target.Size() == 0 {
		return nil
	}
	content, err := os.ReadFile(path)
	if err != nil || !isEarlier(content) {
		return fmt.Errorf("the output would replace %s, which is not an earlier output of this kind; name another file, or give --force", path)
	}
	return nil
}

// isResult recognizes what --result writes: a decision, or the reason that there is none.
func isResult(content []byte) bool {
	var fields map[string]json.RawMessage
	if json.Unmarshal(content, &fields) != nil {
		return false
	}
	isFailure := len(fields) == 1 && fields["error"] != nil
	isDecision := fields["kind"] != nil && fields["schema_version"] != nil
	return isFailure || isDecision
}
