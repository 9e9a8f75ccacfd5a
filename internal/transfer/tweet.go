package transfer

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	enttweet "github.com/pharos-server/pharos/ent/tweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
	"github.com/pharos-server/pharos/internal/tweet"
)

// bodyJSON is what an editor changes.
type bodyJSON struct {
	Content  string   `json:"content"`
	Title    *string  `json:"title"`
	Hashtags []string `json:"hashtags"`
	Category *string  `json:"category"`
	Location *string  `json:"location"`
	// Mentions are the users whom names stood for. Left out, they are those who have the names now.
	Mentions map[string]listedID `json:"mentions"`
}

// bind gives a clean body the mentions of its line. It reports false if the line leaves them out.
func (b bodyJSON) bind(body *access.Body) bool {
	owners := text.Owners{}
	for name, id := range b.Mentions {
		owners[text.Key(name)] = int64(id)
	}
	if len(owners) > 0 {
		body.Mentions = owners.Of(tweet.MentionsIn(*body)).Encode()
	}
	return b.Mentions != nil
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
	// These say what has been done to it since it was posted.
	PrivateWriterIDs []listedID `json:"privateWriterIds"`
	IsHidden         flag       `json:"isHidden"`
	IsDetached       flag       `json:"isDetached"`
	IsClosed         flag       `json:"isClosed"`
	IsRemoved        flag       `json:"isRemoved"`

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
	ShowViewList flag       `json:"showViewList"`
	KeptFromID   numberID   `json:"keptFromId"`
}

type tweetEntry struct {
	access.Row
	parentID    uuid.UUID
	permissions tweet.Permissions
	images      media.Set
	// isBowl says that the reply is advice.
	isBowl, isAccepted bool
	// isBound and hasHistory say that the line gives its mentions, and its private writers.
	isBound, hasHistory bool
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
		Row: access.Row{Body: body, Record: access.Record{
			ID: uuid.UUID(l.ID), AuthorID: int64(l.AuthorID),
			CreateTime: created, UpdateTime: l.UpdateTime.or(created), Footprint: footprint, IsDraft: isDraft,
			Version: int(l.Version), EditorID: int64(l.LastEditorID),
		}},
		parentID: uuid.UUID(l.ParentTweetID), permissions: permissions,
		images: media.Set{Inline: uuidsOf(l.ImageIDs), Cover: l.coverID},
	}
	entry.isBound = l.bind(&entry.Body)
	badWords := cmp.Or(required("authorId", l.AuthorID != 0), badText, tweet.RequireSubstance(&entry.Row, entry.images))
	if l.IsRemoved.value {
		badWords = entry.asPlaceholder()
	}
	badHistory := l.addHistory(&entry)
	return entry, cmp.Or(required("id", l.ID != tweetID{}), badWords, badPermissions, badHistory)
}

func (e *tweetEntry) asPlaceholder() error {
	if e.AuthorID != 0 || e.EditorID != 0 || e.Version > 1 || e.Footprint != nil || !e.images.IsEmpty() ||
		!tweet.SameText(e.Body, access.Body{}) {
		return errors.New("isRemoved makes a placeholder, which is of type tweet and has no author, text, version or images")
	}
	e.AuthorID = access.Nobody
	return nil
}

func (l *tweetLine) addHistory(e *tweetEntry) error {
	if l.Permissions != nil {
		e.KeptFromID = int64(l.Permissions.KeptFromID)
	}
	switch isReply := e.parentID != uuid.Nil; {
	case !isReply && (l.IsHidden.value || l.IsDetached.value || e.KeptFromID != 0 || len(l.PrivateWriterIDs) > 0):
		return errors.New("isHidden, isDetached, keptFromId and privateWriterIds are for a reply, which has a parentTweetId")
	case isReply && l.IsClosed.value:
		return errors.New("isClosed is for the tweet that began a conversation, not for a reply")
	case e.KeptFromID != 0 && e.permissions.Lists[access.View] == nil:
		return errors.New("permissions.keptFromId goes with inheritViewPermissions: false")
	case l.IsDetached.value:
		e.Visibility, e.ParentTweetID = access.Detached, new(e.parentID)
	case l.IsHidden.value:
		e.Visibility = access.HiddenByStarter
	}
	if e.IsClosed, e.hasHistory = l.IsClosed.value, l.PrivateWriterIDs != nil; len(l.PrivateWriterIDs) > 1 {
		e.PrivateWriterID = access.TwoWriters
	} else if len(l.PrivateWriterIDs) == 1 {
		e.PrivateWriterID = int64(l.PrivateWriterIDs[0])
	}
	return nil
}

func (p *permissionsJSON) checked() (permissions tweet.Permissions, err error) {
	if p == nil {
		return permissions, nil
	}
	err = cmp.Or(
		required("permissions.inheritViewPermissions", p.InheritView != nil),
		required("permissions.inheritEditPermissions", p.InheritEdit != nil))
	if permissions.ShowsList = p.ShowViewList.value; err == nil {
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
	var unbound []*access.Body
	for _, entry := range entries {
		if other := known[entry.ID]; other != nil {
			if other.AuthorID != entry.AuthorID || other.Version <= 1 && !tweet.SameText(other.Body, entry.Body) {
				return 0, fault.Conflict("id", "tweet %s is already stored with another author or text", entry.ID)
			}
			// Passing over this would leave open a tweet that the file restricts.
			if entry.permissions.Lists[access.View] != nil && other.Settings[access.View].List == 0 {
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
		var parent *access.Record
		if row := known[entry.parentID]; row != nil {
			parent = &row.Record
		} else if entry.parentID != uuid.Nil && entry.Visibility != access.Detached {
			return 0, noSuchTweet("parentTweetId", entry.parentID)
		}
		if err := access.RequirePublished("parentTweetId", parent != nil && parent.IsDraft); err != nil {
			return 0, err
		}
		added = append(added, entry)
		known[entry.ID] = &entry.Row
		fresh = append(fresh, tweet.New{Row: &entry.Row, Parent: parent, Permissions: entry.permissions, HasHistory: entry.hasHistory})
		if !entry.isBound {
			unbound = append(unbound, &entry.Body)
		}
	}
	if err := im.requirePeople(ctx, tx, fresh); err != nil {
		return 0, err
	}
	if err := tweet.BindMentions(ctx, tx.Client, unbound...); err != nil {
		return 0, err
	}
	if err := im.Tweets.Insert(ctx, tx, fresh); err != nil {
		return 0, err
	}
	for i, entry := range added {
		if !entry.images.IsEmpty() {
			err = im.Images.Attach(ctx, tx, &fresh[i].Record, entry.images)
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
func storedTweets(ctx context.Context, tx *changelog.Tx, entries []tweetEntry) (map[uuid.UUID]*access.Row, error) {
	var ids []uuid.UUID
	for _, entry := range entries {
		if ids = append(ids, entry.ID); entry.parentID != uuid.Nil {
			ids = append(ids, entry.parentID)
		}
	}
	seqs, err := tx.Tweet.Query().Where(enttweet.UUIDIn(ids...)).IDs(ctx)
	if err != nil {
		return nil, err
	}
	stored := make(map[uuid.UUID]*access.Row, len(entries))
	return stored, database.InChunks(seqs, func(chunk []int64) error {
		rows, err := access.LoadUnchecked(ctx, tx.Client, chunk)
		for _, row := range rows {
			stored[row.ID] = row
		}
		return err
	})
}

func requireMentioned(ctx context.Context, tx *changelog.Tx, all []text.Mentions) error {
	var ids []int64
	for _, mentions := range all {
		if mentions != "" {
			ids = append(ids, mentions.Decode().IDs()...)
		}
	}
	return requireUserRows(ctx, tx, "mentions", ids)
}

// requirePeople checks that the authors, and all whom the lists name, exist.
func (im *Importer) requirePeople(ctx context.Context, tx *changelog.Tx, tweets []tweet.New) error {
	authors := each(tweets, func(t tweet.New) int64 { return t.AuthorID })
	if err := im.Accounts.Require(ctx, tx, "authorId", idset.With(idset.Of(authors), access.Nobody, false)); err != nil {
		return err
	}
	editors := each(tweets, func(t tweet.New) int64 { return t.EditorID })
	if err := requireUserRows(ctx, tx, "lastEditorId", editors); err != nil {
		return err
	}
	if err := requireUserRows(ctx, tx, "keptFromId", each(tweets, func(t tweet.New) int64 { return t.KeptFromID })); err != nil {
		return err
	}
	if err := requireMentioned(ctx, tx, each(tweets, func(t tweet.New) text.Mentions { return t.Mentions })); err != nil {
		return err
	}
	for _, right := range access.Rights {
		var users, groups []int64
		for _, t := range tweets {
			if list := t.Permissions.Lists[right]; list != nil {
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
