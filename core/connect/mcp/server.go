// Package mcp lets any agent ask a person for a review, as a server of the Model
// Context Protocol. A review outlasts an agent's limit for one call, so one tool
// opens it and another waits for a bounded time. The agent's only way into a
// review is a verdict file, which can propose but never decide or write.
package mcp

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"redline/core/connect/launch"
	"redline/core/doc/text"
	"redline/core/session/store"
)

// Options is how to serve.
type Options struct {
	launch.Program
	Project string // the only folder whose files may be opened; "" is the working folder
	Version string
}

type server struct {
	Options
	serving context.Context // a screen outlasts the call that opened it, but not the server
	screens sync.WaitGroup

	mu      sync.Mutex
	reviews map[string]*review
}

const instructions = `redline shows Markdown to the person in their terminal, with your findings beside it and your edits as track changes.
Call open_review, then wait_for_decision until its status is no longer "open". Only "approved" is an approval.
Leave the files alone while a review is open, and read them again after it: the person may have changed them.`

// Serve answers one agent until its input ends, and then closes any screen that is still open.
func Serve(ctx context.Context, opts Options, in io.Reader, out io.Writer) error {
	if opts.Project != "" && !text.IsFolder(opts.Project) {
		return fmt.Errorf("%s is not a folder; give --project the project's folder", opts.Project)
	}
	ctx, stop := context.WithCancel(ctx)
	s := &server{Options: opts, serving: ctx, reviews: map[string]*review{}}
	defer s.screens.Wait()
	defer stop()

	tools := sdk.NewServer(&sdk.Implementation{Name: "redline", Version: opts.Version}, &sdk.ServerOptions{Instructions: instructions})
	harmless := &sdk.ToolAnnotations{DestructiveHint: new(false), OpenWorldHint: new(false)}
	sdk.AddTool(tools, &sdk.Tool{
		Name: "open_review", Annotations: harmless,
		Description: "Show the person some Markdown files of the project, or some text, for review, with any findings and proposed edits of yours. " +
			"It returns at once; then call wait_for_decision.",
	}, handle(s.open))
	sdk.AddTool(tools, &sdk.Tool{
		Name: "add_to_review", Annotations: harmless,
		Description: "Add findings, or replies to findings, to an open review. They appear on the person's screen at once.",
	}, handle(s.add))
	sdk.AddTool(tools, &sdk.Tool{
		Name: "wait_for_decision", Annotations: &sdk.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)},
		Description: `Wait for the person to decide. If the status is "open", they are still reading: call it again.`,
	}, handle(s.wait))
	err := tools.Run(ctx, &sdk.IOTransport{Reader: io.NopCloser(in), Writer: keptOpen{out}})
	if errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// handle has the SDK make a tool's result of a plain function's value or error.
func handle[In, Out any](tool func(context.Context, In) (Out, error)) sdk.ToolHandlerFor[In, Out] {
	return func(ctx context.Context, _ *sdk.CallToolRequest, in In) (*sdk.CallToolResult, Out, error) {
		out, err := tool(ctx, in)
		return nil, out, err
	}
}

type keptOpen struct{ io.Writer }

func (keptOpen) Close() error { return nil }

func (s *server) project() string { return store.RealPath(s.Project) }

// locate gives the real path of a file that the agent names, if that lies in the project.
func (s *server) locate(name string) (string, error) {
	project := s.project()
	// Some agents start their servers in the home folder or at the root, which is no project.
	home, err := os.UserHomeDir()
	if s.Project == "" && err == nil && store.IsInside(project, home) {
		return "", fmt.Errorf("the server was started in %s, which is not a project; pass the text itself, or have the person add --project DIR to redline mcp", project)
	}
	path := name
	if !filepath.IsAbs(name) {
		path = filepath.Join(project, name)
	}
	path = store.RealPath(path)
	if !store.IsInside(project, path) {
		return "", fmt.Errorf("%s is outside the project, %s", name, project)
	}
	if !text.IsFile(path) {
		return "", fmt.Errorf("%s is not a file; give a path from %s", name, project)
	}
	return path, nil
}

func (s *server) find(id string) (*review, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.reviews[id] == nil {
		return nil, fmt.Errorf("there is no review %q; use the review_id that open_review gave, or open it again", id)
	}
	return s.reviews[id], nil
}
