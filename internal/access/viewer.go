package access

import (
	"context"
	"sync/atomic"

	"github.com/pharos-server/pharos/internal/fault"
)

// Viewer is whoever made a request.
type Viewer struct {
	// ID is zero for someone who is signed out.
	ID int64
	// SessionID is the sign-in that the request's token belongs to, if it had one.
	SessionID int64
	// Address is where on the network the request came from.
	Address string

	pastOwnBlocks bool
	groups        atomic.Pointer[groupsAt]
}

type viewerKey struct{}

// WithViewer attaches the viewer to a request that has passed the change log's barrier.
func WithViewer(ctx context.Context, viewer *Viewer) context.Context {
	return context.WithValue(ctx, viewerKey{}, viewer)
}

// ViewerOf gives the request's viewer. It panics without one: such a request has not passed the barrier, so no cache
// may answer it.
func ViewerOf(ctx context.Context) *Viewer {
	return ctx.Value(viewerKey{}).(*Viewer)
}

// PastOwnBlocks is the viewer as if they blocked nobody. It is for reporting what they have blocked.
func (v *Viewer) PastOwnBlocks() *Viewer {
	return &Viewer{ID: v.ID, SessionID: v.SessionID, Address: v.Address, pastOwnBlocks: true}
}

// SignedIn refuses someone who is signed out.
func (v *Viewer) SignedIn() error {
	if v.ID == 0 {
		return fault.Unauthenticated("sign in first, and send the token as \"Authorization: Bearer TOKEN\"")
	}
	return nil
}

// Is refuses an argument that claims to be the caller and names someone else.
func (v *Viewer) Is(field string, userID int64) error {
	if err := v.SignedIn(); err != nil {
		return err
	}
	if userID != v.ID {
		return fault.Forbidden("%s names someone other than the caller; leave it out", field)
	}
	return nil
}
