package transfer

import (
	"cmp"
	"context"
	"reflect"
	"time"

	"github.com/google/uuid"

	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/tweet"
)

// bodyJSON is what an editor changes.
type bodyJSON struct {
	Content  string   `json:"content"`
	Title    *string  `json:"title"`
	Hashtags []string `json:"hashtags"`
	Category *string  `json:"category"`
	Location *string  `json:"location"`
}

func (b bodyJSON) draft() tweet.Draft {
	return tweet.Draft{Content: b.Content, Title: b.Title, Hashtags: b.Hashtags, Category: b.Category, Location: b.Location}
}

type tweetLine struct {
	typed
	bodyJSON
	ID            tweetID          `json:"id"`
	AuthorID      numberID         `json:"authorId"`
	ParentTweetID tweetID          `json:"parentTweetId"`
	CreateTime    timestamp        `json:"createTime"`
	UpdateTime    timestamp        `json:"updateTime"`
	Permissions   *permissionsJSON `json:"permissions"`
	ImageIDs      []tweetID        `json:"imageIds"`
	Version       numberID         `json:"version"`
	LastEditorID  numberID         `json:"lastEditorId"`

	// coverID is given by a footprint's line.
	coverID *uuid.UUID
}

type permissionsJSON struct {
	InheritView  *bool      `json:"inheritViewPermissions"`
	InheritEdit  *bool      `json:"inheritEditPermissions"`
	ViewUserIDs  []listedID `json:"viewPermissionsUserIds"`
	ViewGroupIDs []listedID `json:"viewPermissionsGroupIds"`
	EditUserIDs  []listedID `json:"editPermissionsUserIds"`
	EditGroupIDs []listedID `json:"editPermissionsGroupIds"`
}

type tweetEntry struct {
	access.Record
	parentID    uuid.UUID
	permissions tweet.Permissions
	images      media.Set
	// isBowl says that the reply is advice.
	isBowl, isAccepted bool
}

func (l *tweetLine) entry() (any, error) { return l.entryAs(nil, false) }

// entryAs checks the line as a footprint, or with nil as any other tweet.
func (l *tweetLine) entryAs(footprint *access.Footprint, isDraft bool) (tweetEntry, error) {
	draft := l.draft()
	draft.Footprint = footprint
	body, badText := draft.Clean()
	permissions, badPermissions := l.Permissions.checked()
	created := l.CreateTime.or(time.Now().Unix())
	entry := tweetEntry{
		Record: access.Record{
			Body: body, ID: uuid.UUID(l.ID), AuthorID: int64(l.AuthorID),
			CreateTime: created, UpdateTime: l.UpdateTime.or(created), Footprint: footprint, IsDraft: isDraft,
			Version: int(l.Version), EditorID: int64(l.LastEditorID),
		},
		parentID: uuid.UUID(l.ParentTweetID), permissions: permissions,
		images: media.Set{Inline: uuidsOf(l.ImageIDs), Cover: l.coverID},
	}
	return entry, cmp.Or(required("id", l.ID != tweetID{}), required("authorId", l.AuthorID != 0),
		badText, tweet.RequireSubstance(&entry.Record, entry.images), badPermissions)
}

func (p *permissionsJSON) checked() (permissions tweet.Permissions, err error) {
	if p == nil {
		return permissions, nil
	}
	err = cmp.Or(
		required("permissions.inheritViewPermissions", p.InheritView != nil),
		required("permissions.inheritEditPermissions", p.InheritEdit != nil))
	if err == nil {
		err = cmp.Or(
			permissions.Set(access.View, *p.InheritView, numbers(p.ViewUserIDs), numbers(p.ViewGroupIDs)),
			permissions.Set(access.Edit, *p.InheritEdit, numbers(p.EditUserIDs), numbers(p.EditGroupIDs)))
	}
	return permissions, err
}

func (im *Importer) loadTweets(ctx context.Context, tx *changelog.Tx, entries []tweetEntry) (int, error) {
	known, err := storedTweets(ctx, tx, entries)
	if err != nil {
		return 0, err
	}
	var fresh []tweet.New
	var added []tweetEntry
	for _, entry := range entries {
		if other := known[entry.ID]; other != nil {
			if other.AuthorID != entry.AuthorID || other.Version <= 1 && !reflect.DeepEqual(other.Body, entry.Body) {
				return 0, fault.Conflict("id", "tweet %s is already stored with another author or text", entry.ID)
			}
			// Passing over this would leave open a tweet that the file restricts.
			if entry.permissions[access.View] != nil && other.Settings[access.View].List == 0 {
				return 0, fault.Conflict("permissions", "tweet %s is stored without a view list, and %s; "+
					"its author can restrict it with setTweetPermissions", entry.ID, neverChanged)
			}
			if entry.IsDraft && !other.IsDraft {
				return 0, fault.Conflict("isDraft", "footprint %s is stored as published, and %s", entry.ID, neverChanged)
			}
			if (entry.Footprint == nil) != (other.Footprint == nil) {
				return 0, fault.Conflict("type", "tweet %s is stored with another type, and %s", entry.ID, neverChanged)
			}
			continue
		}
		parent := known[entry.parentID]
		if parent == nil && entry.parentID != uuid.Nil {
			return 0, noSuchTweet("parentTweetId", entry.parentID)
		}
		if err := access.RequirePublished("parentTweetId", parent != nil && parent.IsDraft); err != nil {
			return 0, err
		}
		added = append(added, entry)
		known[entry.ID] = &entry.Record
		fresh = append(fresh, tweet.New{Record: &entry.Record, Parent: parent, Permissions: entry.permissions})
	}
	if err := im.requirePeople(ctx, tx, fresh); err != nil {
		return 0, err
	}
	if err := im.Tweets.Insert(ctx, tx, fresh); err != nil {
		return 0, err
	}
	for i, entry := range added {
		if !entry.images.IsEmpty() {
			err = im.Images.Attach(ctx, tx, fresh[i].Record, entry.images)
		}
		if entry.isBowl && err == nil {
			err = im.Bowls.Insert(ctx, tx, "parentTweetId", fresh[i], entry.isAccepted)
		}
		if err != nil {
			return 0, err
		}
	}
	return len(fresh), nil
}

func noSuchTweet(field string, id uuid.UUID) error {
	return fault.NotFound(field, "%s: no tweet %s is stored or on an earlier line", field, id)
}

// storedTweets reads those that the entries are, or reply to.
func storedTweets(ctx context.Context, tx *changelog.Tx, entries []tweetEntry) (map[uuid.UUID]*access.Record, error) {
	var ids []uuid.UUID
	for _, entry := range entries {
		if ids = append(ids, entry.ID); entry.parentID != uuid.Nil {
			ids = append(ids, entry.parentID)
		}
	}
	rows, err := tx.Tweet.Query().Where(enttweet.UUIDIn(ids...)).All(ctx)
	stored := make(map[uuid.UUID]*access.Record, len(entries))
	for _, row := range rows {
		stored[row.UUID] = access.RecordOf(row)
	}
	return stored, err
}

// requirePeople checks that the authors, and all whom the lists name, exist.
func (im *Importer) requirePeople(ctx context.Context, tx *changelog.Tx, tweets []tweet.New) error {
	authors := each(tweets, func(t tweet.New) int64 { return t.AuthorID })
	if err := im.Accounts.Require(ctx, tx, "authorId", idset.Of(authors)); err != nil {
		return err
	}
	editors := each(tweets, func(t tweet.New) int64 { return t.EditorID })
	if err := requireUserRows(ctx, tx, "lastEditorId", editors); err != nil {
		return err
	}
	for _, right := range access.Rights {
		var users, groups []int64
		for _, t := range tweets {
			if list := t.Permissions[right]; list != nil {
				users, groups = append(users, list.UserIDs...), append(groups, list.GroupIDs...)
			}
		}
		if err := im.Accounts.Require(ctx, tx, tweet.UserField(right), idset.Of(users)); err != nil {
			return err
		}
		if err := im.Groups.Require(ctx, tx, tweet.GroupField(right), idset.Of(groups)); err != nil {
			return err
		}
	}
	return nil
}
