package storybook

import (
	"context"
	"crypto/rand"
	"regexp"
	"strings"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/card"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/text"
	"github.com/pharos-server/pharos/internal/tweet"
)

const (
	// randomSlugLength holds 80 bits, so that a slug cannot be guessed.
	randomSlugLength = 16
	// A person who holds so many former slugs cannot choose another. Drawing one hoards nothing, and is the way to
	// cancel a link that has spread, so its limit only bounds what is stored.
	maxHeldToChoose, maxHeldToDraw = 10, 100
)

var slugPattern = regexp.MustCompile(`^[a-z0-9-]{3,64}$`)

// Card is a person's page to share.
type Card struct {
	// ID is the owner's.
	ID int64
	// Slug, if a change leaves it empty, is made at random.
	Slug     string
	IsOn     bool
	PinnedID *uuid.UUID
}

// Cards is the store of cards.
type Cards struct {
	DB         *database.DB
	Log        *changelog.Log
	Door       *access.Door
	Storybooks *Storybooks
}

// BySlug gives a card that is on, or nil.
func (c *Cards) BySlug(ctx context.Context, slug string) (*Card, error) {
	if slug = text.Key(slug); !slugPattern.MatchString(slug) {
		return nil, nil
	}
	return cardOf(c.DB.Client.Card.Query().Where(card.Slug(slug), card.IsOn(true)).Only(ctx))
}

// Own gives a user's card to that user, and nil to anyone else.
func (c *Cards) Own(ctx context.Context, viewer *access.Viewer, userID int64) (*Card, error) {
	if viewer.ID != userID {
		return nil, nil
	}
	return cardOf(c.DB.Client.Card.Get(ctx, userID))
}

func cardOf(row *ent.Card, err error) (*Card, error) {
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return &Card{ID: row.ID, Slug: row.Slug, IsOn: row.IsOn, PinnedID: row.PinnedID}, nil
}

// Footprints pages what a card shows.
func (c *Cards) Footprints(
	ctx context.Context, viewer *access.Viewer, of *Card, latestFirst bool, request paging.Request,
) (*page, error) {
	return c.Storybooks.Page(ctx, viewer, Shelf{UserID: of.ID, LatestFirst: latestFirst, PublicOnly: true}, request)
}

// Featured gives the pinned footprint if that is public, or else the latest that is.
func (c *Cards) Featured(ctx context.Context, viewer *access.Viewer, of *Card) (*access.Tweet, error) {
	if of.PinnedID != nil {
		seqs, err := c.Door.Seqs.Latest(ctx, *of.PinnedID)
		if err != nil {
			return nil, err
		}
		if pinned, err := c.Door.Public(ctx, viewer, seqs); err != nil {
			return nil, err
		} else if pinned[0] != nil {
			return pinned[0], nil
		}
	}
	return c.Storybooks.first(ctx, viewer, Shelf{UserID: of.ID, LatestFirst: true, PublicOnly: true}, nil)
}

// Pinned gives the pinned footprint to the card's owner, and nil to anyone else.
func (c *Cards) Pinned(ctx context.Context, viewer *access.Viewer, of *Card) (*access.Tweet, error) {
	if viewer.ID != of.ID || of.PinnedID == nil {
		return nil, nil
	}
	pinned, err := c.Door.ByID(ctx, viewer, []uuid.UUID{*of.PinnedID})
	if err != nil {
		return nil, err
	}
	return pinned[0], nil
}

// Update applies a change to the viewer's card, which it makes if there is none.
func (c *Cards) Update(ctx context.Context, viewer *access.Viewer, change func(*Card)) (*Card, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	return changelog.WriteFor(ctx, c.Log, func(ctx context.Context, tx *changelog.Tx) (*Card, error) {
		return c.store(ctx, tx, viewer.ID, change, func(claim account.Claim, maxHeld int) error {
			return claim.Check(ctx, tx, maxHeld)
		})
	})
}

// Store is Update within a write, for an import. It refuses a slug that another card has, but no look-alike and none
// that is held.
func (c *Cards) Store(ctx context.Context, tx *changelog.Tx, userID int64, change func(*Card)) (*Card, error) {
	return c.store(ctx, tx, userID, change, func(account.Claim, int) error { return nil })
}

func (c *Cards) store(
	ctx context.Context, tx *changelog.Tx, userID int64, change func(*Card), check func(claim account.Claim, maxHeld int) error,
) (*Card, error) {
	changed, err := cardOf(tx.Card.Get(ctx, userID))
	if err != nil {
		return nil, err
	}
	if changed == nil {
		changed = &Card{ID: userID, IsOn: true}
	}
	pinned, slug, maxHeld := changed.PinnedID, changed.Slug, maxHeldToChoose
	if change(changed); changed.PinnedID != pinned && changed.PinnedID != nil {
		if err := c.requirePinnable(ctx, tx, userID, *changed.PinnedID); err != nil {
			return nil, err
		}
	}
	if changed.Slug = text.Key(changed.Slug); changed.Slug == "" {
		changed.Slug, maxHeld = strings.ToLower(rand.Text()[:randomSlugLength]), maxHeldToDraw
	} else if !slugPattern.MatchString(changed.Slug) {
		return nil, fault.BadInput("slug", "slug must be from 3 to 64 letters a to z, digits and hyphens")
	}
	if claim := (account.Claim{Kind: account.CardSlug, UserID: userID, Name: changed.Slug}); changed.Slug != slug {
		if err := check(claim, maxHeld); err != nil {
			return nil, err
		}
		if err := claim.Take(ctx, tx); err != nil {
			return nil, err
		}
	}
	if _, err := tx.Card.Delete().Where(card.ID(userID)).Exec(ctx); err != nil {
		return nil, err
	}
	err = tx.Card.Create().SetID(userID).SetSlug(changed.Slug).SetIsOn(changed.IsOn).SetNillablePinnedID(changed.PinnedID).Exec(ctx)
	if ent.IsConstraintError(err) {
		return nil, fault.Conflict("slug", "the slug %q is taken", changed.Slug)
	}
	return changed, err
}

func (c *Cards) requirePinnable(ctx context.Context, tx *changelog.Tx, userID int64, id uuid.UUID) error {
	const field = "pinnedFootprintId"
	record, err := c.Door.Find(ctx, cache.Within(tx), id)
	if err != nil {
		return err
	}
	visible, err := c.Door.Judge(cache.Within(tx), &access.Viewer{ID: userID}).Allows(ctx, access.View, record)
	switch {
	case err != nil:
		return err
	case !visible:
		return access.NoSuchTweet(field)
	case record.AuthorID != userID:
		return fault.Forbidden("only your own footprint can be pinned to your card")
	case record.Footprint == nil:
		return tweet.ErrNotFootprint(field)
	}
	return access.RequirePublished(field, record.IsDraft)
}
