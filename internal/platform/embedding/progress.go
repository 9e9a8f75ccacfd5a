package embedding

import (
	"fmt"
	"log/slog"
	"time"
)

const logInterval = 5 * time.Second

// progress tells waiting callers and the log how far a download is.
type progress struct {
	report      func(stage string)
	done, total int64
	logged      time.Time
}

func (p *progress) advance(bytes int64) {
	p.done += bytes
	percent := min(100, 100*p.done/p.total)
	p.report(fmt.Sprintf("the embedding model is being downloaded: %d%%", percent))
	if time.Since(p.logged) >= logInterval || p.done == p.total {
		p.logged = time.Now()
		slog.Info("downloading the embedding model", "percent", percent, "megabytes", p.total/1e6)
	}
}
