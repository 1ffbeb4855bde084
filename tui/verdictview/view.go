package verdictview

import (
	"redline/core/review"
	"redline/core/session"
	"redline/tui/panel/agent"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

type Options struct {
	Kit    draw.Kit
	Source *session.Session
	Caller *agent.Caller
}

func (o Options) Open(*review.Item) intent.Intent {
	v := o.Source.Verdicts.List[0]
	return dialog.Viewer{Title: v.Name, Notes: o.Source.Verdicts.Gathered.Warnings, Content: dialog.Markdown(o.Kit, v.Text)}.Open(o.Kit)
}
func (o Options) OpenAtUnsure() intent.Intent { return o.Open(nil) }
