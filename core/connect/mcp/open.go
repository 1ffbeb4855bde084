package mcp

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"redline/core/connect/launch"
	"redline/core/doc/text"
	"redline/core/session/input"
	"redline/core/session/store"
)

// maxOpen keeps an agent in a loop from burying the person in windows.
const maxOpen = 8

// review is one showing of some files.
type review struct {
	dir    string   // private; holds the verdict, and the file of a text
	files  []string // real paths, the draft first
	isText bool

	mu      sync.Mutex
	verdict agentVerdict

	closed   chan struct{} // after which the rest is set
	decision launch.Decision
	text     string // of a text, as the person left it
	err      error
}

func (r *review) verdictFile() string { return filepath.Join(r.dir, "agent.json") }

func (r *review) isOpen() bool {
	select {
	case <-r.closed:
		return false
	default:
		return true
	}
}

type openInput struct {
	Files   []string `json:"files,omitempty" jsonschema:"Markdown files to review together, as paths from the project's folder. Give files or text."`
	Text    string   `json:"text,omitempty" jsonschema:"Markdown that has no file, such as a plan or your last reply."`
	Follows string   `json:"follows,omitempty" jsonschema:"With text: the review_id of its earlier version, so that the person sees what changed."`
	contribution
}

type openOutput struct {
	ID       string   `json:"review_id"`
	Terminal string   `json:"shown_in" jsonschema:"Where the person will find it."`
	Findings []string `json:"finding_ids" jsonschema:"The ids of your findings, in order."`
}

func (s *server) open(ctx context.Context, in openInput) (openOutput, error) {
	if (len(in.Files) == 0) == (strings.TrimSpace(in.Text) == "") {
		return openOutput{}, errors.New("give either files or text")
	}
	if _, err := s.Terminal(s.project()); err != nil {
		return openOutput{}, fmt.Errorf("the review was not opened; tell the person that %w", err)
	}
	id := strings.ToLower(rand.Text()[:10])
	r, err := s.newReview(id, in)
	if err != nil {
		return openOutput{}, err
	}
	if err := s.admit(id, r); err != nil {
		return openOutput{}, err
	}
	out := openOutput{ID: id}
	screen, err := s.show(ctx, r, in, &out)
	if err != nil {
		r.end(launch.Decision{}, err)
		return openOutput{}, err
	}
	s.screens.Go(func() { r.end(screen.Wait(s.serving)) })
	return out, nil
}

func (s *server) newReview(id string, in openInput) (*review, error) {
	state, err := store.Dir(s.StateDir)
	if err != nil {
		return nil, err
	}
	r := &review{dir: filepath.Join(state, "mcp", id), isText: len(in.Files) == 0, closed: make(chan struct{})}
	if r.isText && in.Follows != "" {
		earlier, err := s.find(in.Follows)
		if err != nil {
			return nil, err
		}
		if !earlier.isText {
			return nil, fmt.Errorf("the review %s was of files; open those files again, or leave out follows", in.Follows)
		}
		r.dir = earlier.dir
	}
	if r.isText {
		r.files = []string{filepath.Join(r.dir, "text.md")}
	}
	for _, name := range in.Files {
		path, err := s.locate(name)
		if err != nil {
			return nil, err
		}
		r.files = append(r.files, path)
	}
	return r, nil
}

// admit lists a review as open, unless that would show a file twice or too many at once.
func (s *server) admit(id string, r *review) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	open := 0
	for otherID, other := range s.reviews {
		if !other.isOpen() {
			continue
		}
		if slices.ContainsFunc(r.files, func(path string) bool { return slices.Contains(other.files, path) }) {
			return fmt.Errorf("this is open already, as the review %s; add to that one, or wait for its decision", otherID)
		}
		open++
	}
	if open >= maxOpen {
		return fmt.Errorf("%d reviews are open already; wait for a decision first", open)
	}
	s.reviews[id] = r
	return nil
}

func (s *server) show(ctx context.Context, r *review, in openInput, out *openOutput) (*launch.Screen, error) {
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		return nil, err
	}
	if r.isText {
		if err := store.WriteFile(r.files[0], []byte(in.Text)); err != nil {
			return nil, err
		}
	}
	// The agent can act on an error now. On the screen it would only flash past the person.
	if _, err := input.Load(nil, r.files); err != nil {
		return nil, err
	}
	var err error
	out.Findings, err = s.contribute(r, in.contribution)
	if err != nil {
		return nil, err
	}
	screen, err := s.Open(ctx, launch.Request{Files: r.files, Verdict: r.verdictFile(), Project: s.project()})
	if err != nil {
		return nil, err
	}
	out.Terminal = screen.Terminal
	return screen, nil
}

func (r *review) end(decision launch.Decision, err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.decision, r.err = decision, err
	if r.isText && err == nil {
		var left text.File
		left, r.err = text.ReadFile(r.files[0])
		r.text = left.Text
	}
	// The record has its own copy of the verdict. A text's file stays, and so keeps the folder.
	_ = os.Remove(r.verdictFile())
	_ = os.Remove(r.dir)
	close(r.closed)
}
