package hook

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"redline/core/session/store"
)

// gemini is Gemini CLI's BeforeTool hook.
type gemini struct{}

const geminiTool = "exit_plan_mode"

// read looks where Gemini does, in its order: the first path that ends up in the folder of plans.
func (gemini) read(p *plan) error {
	if cmp.Or(p.Tool, geminiTool) != geminiTool {
		return errNotAPlan
	}
	dir, name := os.Getenv("GEMINI_PLANS_DIR"), p.input("plan_filename")
	if dir == "" {
		return errors.New("GEMINI_PLANS_DIR is not set, so the plan cannot be found")
	}
	paths := []string{name}
	if !filepath.IsAbs(name) {
		paths = []string{filepath.Join(cmp.Or(os.Getenv("GEMINI_PROJECT_DIR"), p.Folder), name), filepath.Join(dir, name)}
	}
	for _, path := range paths {
		if store.IsInside(dir, path) {
			return p.readFile(path)
		}
	}
	return fmt.Errorf("the plan %q is not in GEMINI_PLANS_DIR", name)
}

func (g gemini) approve(p plan, d decision) Answer {
	return approveByFile(g, p, d, Answer{"decision": "allow", "systemMessage": "Approved in redline. Gemini now asks you to confirm the plan."})
}

func (gemini) refuse(reason string) Answer   { return Answer{"decision": "deny", "reason": reason} }
func (gemini) handBack(reason string) Answer { return Answer{"systemMessage": reason} }
