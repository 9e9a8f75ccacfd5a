// Package storybook puts a person's footprints in life order, and keeps what goes with them: bowls of advice, the
// public card and the questionnaire. Package tweet writes the footprints themselves.
package storybook

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/tweet"
)

var lifeKind = changelog.NewKind("footprints of an author")

type page = paging.Page[*access.Tweet]

// moment is a footprint's place in its author's life. Those of one second keep the order of their publishing.
type moment struct {
	_            struct{} `cbor:",toarray"`
	OccurAt, Seq int64
	IsDraft      bool
}

func inLifeOrder(a, b moment) int {
	return cmp.Or(cmp.Compare(a.OccurAt, b.OccurAt), cmp.Compare(a.Seq, b.Seq))
}

// Storybooks reads people's footprints.
type Storybooks struct {
	door    *access.Door
	cursors *paging.Cursors
	lives   *cache.Table[int64, []moment]
}

// New adds its table to the cache.
func New(c *cache.Cache, door *access.Door, cursors *paging.Cursors) *Storybooks {
	return &Storybooks{door: door, cursors: cursors, lives: cache.NewTable(c, cache.Spec[int64, []moment]{
		Name: "life", Percent: 2, Advisory: true, Topic: lifeKind.Of, Load: loadLives,
		Size: func(life []moment) int { return 24 * cap(life) },
	})}
}

// Observe is a tweet.Observer.
func (s *Storybooks) Observe(_ context.Context, tx *changelog.Tx, _ tweet.Event, records []*access.Record) error {
	for _, id := range tweet.FootprintAuthors(records) {
		tx.Touch(lifeKind.Of(id))
	}
	return nil
}

// Shelf is which of a person's footprints to read, and which way.
type Shelf struct {
	UserID      int64
	LatestFirst bool
	// Drafts are read instead of what is published.
	Drafts bool
	// PublicOnly leaves out what is restricted, even if the viewer may see it.
	PublicOnly bool
}

// Page gives the footprints on a shelf that the viewer may see.
func (s *Storybooks) Page(ctx context.Context, viewer *access.Viewer, shelf Shelf, request paging.Request) (*page, error) {
	list, err := s.cursors.List(fmt.Sprint("storybook ", shelf), request)
	if err != nil {
		return nil, err
	}
	return s.source(shelf).Page(ctx, viewer, list)
}

// Drafts gives a user's drafts to that user, and nil to anyone else.
func (s *Storybooks) Drafts(ctx context.Context, viewer *access.Viewer, userID int64, request paging.Request) (*page, error) {
	if viewer.ID != userID {
		return nil, nil
	}
	return s.Page(ctx, viewer, Shelf{UserID: userID, LatestFirst: true, Drafts: true}, request)
}

// Neighbour gives the nearest published footprint that the viewer may see, before or after this one, or nil.
func (s *Storybooks) Neighbour(ctx context.Context, viewer *access.Viewer, of *access.Tweet, before bool) (*access.Tweet, error) {
	if of.Footprint == nil {
		return nil, nil
	}
	return s.first(ctx, viewer, Shelf{UserID: of.AuthorID, LatestFirst: before}, []int64{of.Footprint.OccurAt, of.Seq})
}

func (s *Storybooks) first(ctx context.Context, viewer *access.Viewer, shelf Shelf, after []int64) (*access.Tweet, error) {
	found, err := s.source(shelf).Page(ctx, viewer, paging.List{Limit: 1, After: after})
	if err != nil || len(found.Nodes) == 0 {
		return nil, err
	}
	return found.Nodes[0], nil
}

func (s *Storybooks) source(shelf Shelf) access.Source {
	source := access.Source{Admit: s.door.BySeq}
	if shelf.PublicOnly {
		source.Admit = s.door.Public
	}
	source.Propose = func(ctx context.Context, after []int64, want int) (found []access.Candidate, err error) {
		life, err := s.lives.LatestOne(ctx, shelf.UserID)
		if after != nil {
			n, present := slices.BinarySearchFunc(life, moment{OccurAt: after[0], Seq: after[1]}, inLifeOrder)
			switch {
			case shelf.LatestFirst:
				life = life[:n]
			case present:
				life = life[n+1:]
			default:
				life = life[n:]
			}
		}
		moments := slices.All(life)
		if shelf.LatestFirst {
			moments = slices.Backward(life)
		}
		for _, m := range moments {
			if len(found) == want {
				break
			}
			if m.IsDraft == shelf.Drafts {
				found = append(found, access.Candidate{Seq: m.Seq, Place: []int64{m.OccurAt, m.Seq}})
			}
		}
		return found, err
	}
	return source
}

func loadLives(ctx context.Context, db *ent.Client, authors []int64) (map[int64][]moment, error) {
	lives := map[int64][]moment{}
	var author int64
	var m moment
	query := "SELECT author_id, occur_at, id, is_draft FROM tweets WHERE author_id IN " + database.Tuple(authors...) +
		" AND occur_at IS NOT NULL ORDER BY 1, 2, 3"
	return lives, database.EachRow(ctx, db, query, []any{&author, &m.OccurAt, &m.Seq, &m.IsDraft}, func() {
		lives[author] = append(lives[author], m)
	})
}
