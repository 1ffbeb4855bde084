package main

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"redline/core/review"
	"redline/core/session"
	"redline/core/session/store"
	"redline/core/sys/config"
	"redline/tui"
)

// reviewFolder lists a folder's drafts, and after each decision goes on to the
// next that has none. It exits as the draft that is furthest from approval would.
func (a *app) reviewFolder(args []string, opts reviewOptions) error {
	if opts.result != "" || len(opts.untrusted) > 0 {
		return errors.New("--result and --untrusted belong to one review; name a draft, or a verdict after the folder")
	}
	stateDir, err := store.Dir(a.stateDir)
	if err != nil {
		return err
	}
	entries, err := session.Queue(args[0], stateDir)
	if err != nil {
		return err
	}
	settings, err := config.Load(args[0])
	if err != nil {
		return err
	}
	screen, err := tui.Open(settings)
	if err != nil {
		return err
	}
	defer screen.Close()
	at, picked := max(0, nextUndecided(entries, -1)), false
	for trouble := error(nil); ; {
		if !picked {
			if at, picked, err = screen.Pick(args[0], entries, at, trouble); err != nil || !picked {
				return cmp.Or(err, worstExit(entries))
			}
		}
		opts.name, _ = filepath.Rel(args[0], entries[at].Path) // every path starts with the folder
		a.with = entries[at].With
		err := a.review(append([]string{entries[at].Path}, entries[at].Verdicts...), opts)
		if errors.Is(err, tui.ErrCrashed) {
			return err
		}
		entries[at] = session.Progress(entries[at].Draft, stateDir)
		if picked, trouble, opts.notice = false, nil, ""; err != nil && !errors.As(err, new(exitCode)) {
			trouble = err
		} else if next := nextUndecided(entries, at); !errors.Is(err, exitUndecided) && next >= 0 {
			opts.notice = opts.name + " was " + entries[at].Outcome.Words() + ". This is the next."
			at, picked = next, true
		}
	}
}

func nextUndecided(entries []session.Entry, after int) int {
	for step := 1; step <= len(entries); step++ {
		if n := (after + step) % len(entries); entries[n].Outcome == "" {
			return n
		}
	}
	return -1
}

func worstExit(entries []session.Entry) error {
	for _, outcome := range []review.Outcome{"", review.Reject, review.SendBack} {
		if slices.ContainsFunc(entries, func(e session.Entry) bool { return e.Outcome == outcome }) {
			return exitFor(outcome)
		}
	}
	return nil
}
