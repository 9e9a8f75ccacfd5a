package transfer

import (
	"cmp"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/media"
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
	// These say that the line gives its mentions, its private writers, its createTime and its permissions.
	isBound, hasHistory, isDated, hasPermissions bool
	isHidden, isClosed                           flag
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
	entry.isBound, entry.isDated, entry.hasPermissions = l.bind(&entry.Body), l.CreateTime.given, l.Permissions != nil
	entry.isHidden, entry.isClosed = l.IsHidden, l.IsClosed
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
