package process

import (
	"context"
	"errors"
	"io"
	"testing"
	"time"
)

func TestCaptureHoldsOtherWorkToTheSameLimits(t *testing.T) {
	for want, limits := range map[error]Command{ErrFlood: {MaxOutput: 3}, ErrTimeout: {Timeout: time.Millisecond}} {
		got, err := Capture(t.Context(), "work", limits, func(ctx context.Context, out io.Writer) error {
			_, _ = io.WriteString(out, "abc")
			if limits.MaxOutput > 0 {
				_, _ = io.WriteString(out, "d")
			}
			<-ctx.Done()
			return ctx.Err()
		})
		if got != "abc" || !errors.Is(err, want) {
			t.Errorf("got %q, %v, want %v", got, err, want)
		}
	}
}
