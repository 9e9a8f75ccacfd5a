package main

import (
	"io"
	"log/slog"
	"os"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"
)

const progressLogInterval = 5 * time.Second

// newProgressBar draws on a terminal, and elsewhere writes to the log. A total of -1 is unknown.
func newProgressBar(label string, total int64, unit progressbar.Option) *progressbar.ProgressBar {
	screen, onTerminal := io.Discard, term.IsTerminal(int(os.Stderr.Fd()))
	if onTerminal {
		screen = os.Stderr
	}
	bar := progressbar.NewOptions64(total, unit,
		progressbar.OptionSetDescription(label),
		progressbar.OptionSetWriter(screen),
		progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionClearOnFinish())
	if !onTerminal {
		go logProgress(label, total, bar)
	}
	return bar
}

func logProgress(label string, total int64, bar *progressbar.ProgressBar) {
	for range time.Tick(progressLogInterval) {
		if bar.IsFinished() {
			return
		}
		var amounts []any
		if done := int64(bar.State().CurrentBytes); total > 0 {
			amounts = []any{"done", done, "total", total}
		} else if done > 0 {
			amounts = []any{"done", done}
		}
		slog.Info(label, amounts...)
	}
}

// during shows that a step of unknown length is under way.
func during(label string, step func() error) error {
	bar := newProgressBar(label, -1, progressbar.OptionSetElapsedTime(true))
	defer bar.Finish() //nolint:errcheck // it only draws
	return step()
}
