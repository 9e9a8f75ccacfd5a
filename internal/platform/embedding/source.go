package embedding

import (
	"context"
	"errors"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"
)

// retryAfter is how long a failure to load is remembered, so that callers do not hammer a hub or service that is down.
const retryAfter = 30 * time.Second

// loader tells report how far it is, in words that are safe to show.
type loader func(ctx context.Context, report func(stage string)) (*model, error)

// Source loads a model when it is first needed. It is safe for concurrent use.
type Source struct {
	load loader

	mutex  sync.Mutex
	latest *attempt
	closed bool
}

// attempt is one try at loading. Its outcome may be read once done is closed.
type attempt struct {
	stage atomic.Pointer[string]
	stop  context.CancelFunc
	done  chan struct{}

	model *model
	err   error
	ended time.Time
}

const stageLoading = "the embedding model is being loaded"

// NewSource checks the settings. It does no I/O and starts nothing.
func NewSource(settings Settings) (*Source, error) {
	switch {
	case settings.URL != "" && settings.Folder != "":
		return nil, errors.New("set PHAROS_EMBEDDING_URL or PHAROS_MODEL_DIR, not both")
	case settings.URL == "" && (settings.Model != "" || settings.Key != ""):
		return nil, errors.New("PHAROS_EMBEDDING_MODEL and PHAROS_EMBEDDING_KEY are for a service: set PHAROS_EMBEDDING_URL too")
	case settings.URL != "":
		service, err := newService(settings)
		if err != nil {
			return nil, err
		}
		return &Source{load: service.load}, nil
	case settings.Folder != "":
		return &Source{load: fromFolder(settings.Folder)}, nil
	case settings.Downloads != "":
		return &Source{load: fromHub(settings.Downloads)}, nil
	}
	return nil, errors.New("there is no folder to download the embedding model to")
}

// Model starts loading in the background if need be, and waits until that has ended or ctx has. In the latter case the
// loading goes on, and the error says how far it is. A failure is tried again by a call 30 seconds or more later.
func (s *Source) Model(ctx context.Context) (Model, error) {
	a, err := s.current()
	if err != nil {
		return nil, err
	}
	select {
	case <-a.done:
	case <-ctx.Done():
		if !a.hasEnded() {
			return nil, &failure{*a.stage.Load(), ctx.Err()}
		}
	}
	if a.err != nil {
		return nil, a.err
	}
	return a.model, nil
}

func (s *Source) current() (*attempt, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.closed {
		return nil, errClosed
	}
	if a := s.latest; a == nil || a.hasEnded() && a.err != nil && time.Since(a.ended) >= retryAfter {
		s.latest = s.start()
	}
	return s.latest, nil
}

func (s *Source) start() *attempt {
	ctx, stop := context.WithCancel(context.Background())
	a := &attempt{stop: stop, done: make(chan struct{})}
	a.report(stageLoading)
	go func() {
		defer close(a.done)
		defer stop()
		loaded, err := s.loadSafely(ctx, a.report)
		switch {
		case err == nil:
			a.model = loaded
			slog.Info("the embedding model is ready", "name", loaded.Name())
		case ctx.Err() != nil:
			a.err = errClosed
		default:
			a.err = err
		}
		a.ended = time.Now()
	}()
	return a
}

// loadSafely keeps a model that the back end cannot digest from taking the server down.
func (s *Source) loadSafely(ctx context.Context, report func(string)) (_ *model, err error) {
	defer func() {
		if panicked := recover(); panicked != nil {
			err = fail(causeLoad, "%v", panicked)
		}
	}()
	return s.load(ctx, report)
}

func (a *attempt) report(stage string) { a.stage.Store(&stage) }

func (a *attempt) hasEnded() bool {
	select {
	case <-a.done:
		return true
	default:
		return false
	}
}

// Close stops a download and frees the model. Calls that are under way end or fail, and later ones fail.
func (s *Source) Close() error {
	s.mutex.Lock()
	a := s.latest
	s.closed, s.latest = true, nil
	s.mutex.Unlock()
	if a == nil {
		return nil
	}
	a.stop()
	<-a.done
	if a.model == nil {
		return nil
	}
	return a.model.close()
}
