package app

import (
	"context"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/ident"
	"github.com/pharos-server/pharos/internal/platform/tracing"
)

// admit is all that stands between a request and the resolvers: the barrier, who is asking, and the rate limit.
func (s *Server) admit(r *http.Request, operations int) (context.Context, error) {
	ctx := r.Context()
	// Sign-ins are cached too, so the barrier comes first.
	if err := s.passBarrier(ctx); err != nil {
		return nil, err
	}
	viewer, refusal := s.identify(ctx, r)
	if refusal != nil {
		viewer = &access.Viewer{}
	}
	viewer.Address = s.addresses.of(r)

	// A token that has ended counts against its address, so that it cannot use up its account's share.
	if wait := s.limiter.Take(ctx, limitKey(viewer), operations); wait > 0 {
		return nil, fault.RateLimited(wait, "more than %d operations a second; slow down", s.settings.RateLimit)
	}
	return access.WithViewer(account.WithUserAgent(ctx, r.UserAgent()), viewer), refusal
}

func (s *Server) passBarrier(ctx context.Context) error {
	_, span := tracing.Step(ctx, "barrier")
	start := time.Now()
	err := s.app.Log.Sync(ctx)
	s.metrics.barrier.Observe(time.Since(start).Seconds())
	tracing.End(span, err)
	return err
}

// unlessLimitsAreOff gives limit, or 0 for none if PHAROS_RATE_LIMIT is 0.
func (s *Server) unlessLimitsAreOff(limit int) int {
	if s.settings.RateLimit == 0 {
		return 0
	}
	return limit
}

// limitKey names whom limits count against: the account, or the address of someone who is signed out.
func limitKey(viewer *access.Viewer) string {
	if viewer.ID == 0 {
		return viewer.Address
	}
	return strconv.FormatInt(viewer.ID, 10)
}

func (s *Server) identify(ctx context.Context, r *http.Request) (*access.Viewer, error) {
	if authorization := strings.TrimSpace(r.Header.Get("Authorization")); authorization != "" {
		scheme, token, _ := strings.Cut(authorization, " ")
		if !strings.EqualFold(scheme, "Bearer") {
			return nil, fault.Unauthenticated(`the Authorization header must read "Bearer TOKEN"`)
		}
		return s.app.Accounts.Authenticate(ctx, strings.TrimSpace(token))
	}
	if named := r.Header.Get("X-User-Id"); s.demo && named != "" {
		user, err := s.app.Accounts.Existing(ctx, ident.Number(named))
		if err != nil {
			return nil, err
		}
		if user == nil {
			return nil, fault.Unauthenticated("x-user-id names no user")
		}
		if user.Suspended {
			return nil, fault.Unauthenticated("x-user-id names a user who is suspended")
		}
		return &access.Viewer{ID: user.ID}, nil
	}
	return &access.Viewer{}, nil
}
