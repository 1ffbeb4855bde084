// Package setup adds redline to a coding agent's settings and takes it out again:
// the plan hook, the MCP server and a skill. The files are the person's own, so a
// change is planned whole, shown, and made as splices that keep every other byte.
package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/session/store"
)

// Plan is a change to an agent's settings that has not been made yet.
type Plan struct {
	Steps []string // what is left to the person

	changes  []*change
	receipts string // the folder of them
	removing bool
}

type change struct {
	path   string
	old    *text.File // nil if there is no file
	new    string
	delete bool
}

func (c *change) oldText() string {
	if c.old == nil {
		return ""
	}
	return c.old.Text
}

// Add plans the connection. What is there already stays as it is.
func (c Connection) Add() (Plan, error) { return c.plan(false) }

// Remove plans to undo it.
func (c Connection) Remove() (Plan, error) { return c.plan(true) }

func (c Connection) plan(removing bool) (Plan, error) {
	l := c.layout()
	if !filepath.IsAbs(l.home) {
		return Plan{}, fmt.Errorf("the settings of %s would lie in %s, which is not a full path; set HOME", c.Agent, l.home)
	}
	state, err := store.Dir(c.StateDir)
	if err != nil {
		return Plan{}, err
	}
	p := Plan{receipts: filepath.Join(state, "setup"), removing: removing}
	for _, each := range l.parts() {
		if err := p.take(each); err != nil {
			return Plan{}, err
		}
	}
	p.changes = slices.DeleteFunc(p.changes, func(c *change) bool { return c.new == c.oldText() })
	if !removing && !p.IsEmpty() {
		p.Steps = append(p.Steps, "left to you: "+l.step)
	}
	return p, nil
}

func (p *Plan) take(each part) error {
	c, err := p.changeOf(each.path())
	if err != nil {
		return err
	}
	edit := each.add
	if p.removing {
		edit = each.remove
	}
	updated, err := edit(c.new)
	if errors.Is(err, errTheirs) {
		p.Steps = append(p.Steps, fmt.Sprintf("the %s named redline in %s was left as it is, since %v", each.name(), c.path, err))
		return nil
	} else if err != nil {
		return fmt.Errorf("%s: %w", c.path, err)
	}
	_, isWholeFile := each.(skillFile)
	c.new, c.delete = updated, c.delete || isWholeFile && updated == ""
	return nil
}

// changeOf reads a file once, since two parts may share it.
func (p *Plan) changeOf(path string) (*change, error) {
	for _, c := range p.changes {
		if c.path == path {
			return c, nil
		}
	}
	c := &change{path: path}
	file, err := text.ReadFile(path)
	if err == nil {
		c.old, c.new = &file, file.Text
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if p.removing {
		undo(p.receipts, c)
	}
	p.changes = append(p.changes, c)
	return c, nil
}

// IsEmpty reports whether there is nothing to change.
func (p Plan) IsEmpty() bool { return len(p.changes) == 0 }

// Diff is the exact change, as a unified diff.
func (p Plan) Diff() string {
	var diff strings.Builder
	for _, c := range p.changes {
		from, to := c.path, c.path
		if c.old == nil {
			from = os.DevNull
		} else if c.delete {
			to = os.DevNull
		}
		// The headers of a patch name a relative path, and these files lie anywhere.
		_, hunks, _ := strings.Cut(text.Unified("settings", c.oldText(), c.new), "\n@@")
		fmt.Fprintf(&diff, "--- %s\n+++ %s\n@@%s", from, to, hunks)
	}
	return diff.String()
}

// Apply makes the change. It refuses a file that has changed since the plan was made.
func (p Plan) Apply() error {
	for n, c := range p.changes {
		if err := c.apply(); err != nil {
			return fmt.Errorf("%w; %d of %d files are done, and the same command does the rest", err, n, len(p.changes))
		}
		keepReceipt(p.receipts, c, p.removing)
	}
	return nil
}

func (c *change) apply() error {
	if err := os.MkdirAll(filepath.Dir(c.path), 0o700); err != nil {
		return err
	}
	// Writing first checks that the file is still as it was, also when it is to go.
	if err := store.Write(c.path, c.old, c.new); err != nil || !c.delete {
		return err
	}
	if err := os.Remove(store.RealPath(c.path)); err != nil { // a link to it is the person's
		return err
	}
	if dir := filepath.Dir(c.path); filepath.Base(dir) == "redline" {
		_ = os.Remove(dir) // the skill's folder, unless it holds anything else
	}
	return nil
}
