package main

import (
	"github.com/spf13/cobra"

	"redline/core/output/report"
	"redline/core/session"
	"redline/core/session/store"
)

func newStats(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "stats",
		Short: "Show three rates over all recorded reviews",
		Long: `Stats counts, over every recorded review: the agents' edits that were accepted
unchanged, the rounds in which a person's edit led to a new finding, and the
rejected findings that were later reinstated.`,
		Example: `  redline stats --format json`,
		Args:    needs(0, 0),
		RunE:    func(*cobra.Command, []string) error { return runStats(a) },
	}
	a.formatFlag(cmd, "text", "json")
	return cmd
}

func runStats(a *app) error {
	dir, err := store.Dir(a.stateDir)
	if err != nil {
		return err
	}
	logs, unread := session.Records(dir).All()
	if unread != nil {
		a.say("warning: not counted: %v", unread)
	}
	var stats report.Stats
	for _, log := range logs {
		stats.Add(log.Events)
	}
	return a.report(stats)
}
