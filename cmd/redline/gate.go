package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"redline/core/review"
)

func newGate(a *app) *cobra.Command {
	var opts reviewOptions
	cmd := &cobra.Command{
		Use:   "gate DRAFT [VERDICT...]",
		Short: "Send a draft back by declared policy, or say that it needs a person",
		Long: `Gate decides without a screen, by the config file alone. It sends the draft back
(exit 10) if the verdict says to revise, its confidence reaches
send_back_confidence, no question for a person is open, and the gate is skippable.
Otherwise it exits 12. It never approves, and never changes the draft.`,
		Example: `  redline gate draft.md verdict.json --result result.json
  redline gate draft.md verdict.md --confidence 0.93 --run-id 41`,
		Args: needs(1, -1),
		RunE: func(_ *cobra.Command, args []string) error { return runGate(a, args, opts) },
	}
	cmd.Flags().Func("confidence", "the reviewer's confidence, a `NUMBER` from 0 to 1, in place of the verdict's", func(value string) error {
		confidence, err := strconv.ParseFloat(value, 64)
		if inRange := confidence >= 0 && confidence <= 1; err != nil || !inRange {
			return errors.New("give a number from 0 to 1")
		}
		opts.preset.Confidence = &confidence
		return nil
	})
	opts.addFlags(cmd)
	a.addForceFlag(cmd)
	a.addWithFlag(cmd)
	a.formatFlag(cmd, "text", "json")
	return cmd
}

func runGate(a *app, args []string, opts reviewOptions) error {
	s, err := a.openFor(args, opts)
	if err != nil {
		return err
	}
	defer s.Close()
	a.warn(s.Verdicts.Gathered.Warnings)
	opts.preset.Outcome = review.SendBack
	err = s.Decide(review.Actor{Role: review.ByPolicy}, opts.preset)
	if errors.As(err, new(review.NeedsPerson)) {
		a.say("%v", err)
		return a.undecided(fmt.Errorf("%w: %w", errUndecided, err))
	} else if err != nil {
		return err
	}
	return a.conclude(s)
}
