// Package feed chooses what a person reads next: recommendations, their followees' tweets, and their own collections.
package feed

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/social"
	"github.com/pharos-server/pharos/internal/timeline"
)

// Kind is a value of FeedKind.
type Kind string

// The feeds.
const (
	Recommended Kind = "RECOMMENDED"
	Following   Kind = "FOLLOWING"
	History     Kind = "HISTORY"
	Favorites   Kind = "FAVORITES"
)

type page = paging.Page[*access.Tweet]

// Feeds makes pages of every kind.
type Feeds struct {
	Log         *changelog.Log
	Door        *access.Door
	Accounts    *account.Accounts
	Timeline    *timeline.Timeline
	Follows     *social.Follows
	Engagements *social.Engagements
	Rankings    *Rankings
	Cursors     *paging.Cursors
}

// Page gives a page of one of the viewer's feeds.
func (f *Feeds) Page(ctx context.Context, viewer *access.Viewer, kind Kind, request paging.Request) (*page, error) {
	if err := viewer.SignedIn(); err != nil && kind != Recommended {
		return nil, err
	}
	list, err := f.Cursors.List(fmt.Sprint("feed ", kind, " ", viewer.ID), request)
	if err != nil {
		return nil, err
	}
	switch kind {
	case Following:
		heard, err := f.voicesFor(ctx, viewer)
		if len(heard.followees) == 0 || err != nil {
			return &page{}, err
		}
		return f.Timeline.Select(ctx, viewer, timeline.Selection{Roots: true, Authors: heard.followees}, list, 0)
	case History:
		return f.Engagements.Collected(viewer, social.History).Page(ctx, viewer, list)
	case Favorites:
		return f.Engagements.Collected(viewer, social.Favorites).Page(ctx, viewer, list)
	default:
		return f.recommend(ctx, viewer, list)
	}
}

// voices are whom a viewer wants to hear from, and whom not, as sorted sets. Only recommendations leave out the suspended.
type voices struct{ followees, muted, suspended []int64 }

func (f *Feeds) voicesFor(ctx context.Context, viewer *access.Viewer) (voices, error) {
	followees, err := f.Follows.FolloweeIDs(ctx, viewer)
	if err != nil {
		return voices{}, err
	}
	shuns, err := f.Door.ShunsOf(ctx, viewer)
	if len(shuns.Mutes) > 0 {
		followees = idset.Without(followees, shuns.Mutes)
	}
	return voices{followees: followees, muted: shuns.Mutes}, err
}
