package notify

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"math"
	"slices"

	"entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/notification"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const (
	// everyone is the user whose inbox holds the announcements.
	everyone = 0
	// top is the place above every line.
	top = math.MaxInt64
	// firstSize leaves a page of the usual length some lines to spare. Whoever reads on, as a count of the unread does,
	// takes ever longer segments.
	firstSize, growth, maxSize = 32, 4, 512
)

// segmentKey names the stretch of an inbox that begins below a place.
type segmentKey struct {
	UserID, Below int64
	Size          int
}

func (k segmentKey) following(s segment) segmentKey {
	return segmentKey{k.UserID, s.Next, min(k.Size*growth, maxSize)}
}

func (k segmentKey) topic() changelog.Topic { return event.InboxTopic(k.UserID) }

// segment is a stretch of an inbox, the latest first, without the people whom its owner shuns.
type segment struct {
	_     struct{} `cbor:",toarray"`
	Lines []line
	// First is the place of its first row, even if that is left out. Next is where the next begins, or zero at the end.
	First, Next int64
}

// line is a notification that has not been through the door.
type line struct {
	_ struct{} `cbor:",toarray"`
	// Place counts everyone's notifications, so clients never see it.
	Place                   int64
	ID                      string
	Kind                    event.Kind
	TweetSeq, GroupID, Time int64
	ActorIDs                []int64
	ActorCount              int
	Title, Text             string
	ReportedID              int64
}

func (s segment) size() (size int) {
	for i := range s.Lines {
		size += 192 + len(s.Lines[i].Title) + len(s.Lines[i].Text)
	}
	return size
}

func (n *Notifications) loadSegments(ctx context.Context, db *ent.Client, keys []segmentKey) (map[segmentKey]segment, error) {
	userIDs := make([]int64, len(keys))
	for i, key := range keys {
		userIDs[i] = key.UserID
	}
	shunsOf, err := n.Door.Shuns.Load(ctx, db, userIDs)
	if err != nil {
		return nil, err
	}
	segments := make(map[segmentKey]segment, len(keys))
	for _, key := range keys {
		rows, err := db.Notification.Query().Where(notification.UserID(key.UserID), notification.IDLT(key.Below)).
			Order(notification.ByID(sql.OrderDesc())).Limit(key.Size).Modify(database.ByIndex("notification_user_id")).All(ctx)
		if err != nil {
			return nil, err
		}
		shuns := shunsOf[key.UserID]
		if err := leaveOut(ctx, db, rows, slices.Concat(shuns.Blocks, shuns.BlockedBy, shuns.Mutes)); err != nil {
			return nil, err
		}
		loaded := segment{Lines: make([]line, 0, len(rows))}
		for _, row := range rows {
			loaded.First = max(loaded.First, row.ID)
			if shuns.Silences(row.ActorID) && mustBeTold(event.Kind(row.Kind)) {
				row.ActorID = 0
			}
			if !shuns.Silences(row.ActorID) && (!folds(event.Kind(row.Kind)) || len(row.LatestActors) > 0) {
				loaded.Lines = append(loaded.Lines, n.lineOf(row))
			}
		}
		if len(rows) == key.Size {
			loaded.Next = rows[len(rows)-1].ID
		}
		segments[key] = loaded
	}
	return segments, nil
}

func (n *Notifications) lineOf(row *ent.Notification) line {
	const idBytes = 15
	mac := hmac.New(sha256.New, n.Secret)
	mac.Write(fmt.Append(nil, "notification ", keyOf(row)))
	made := line{
		Place: row.ID, ID: base64.RawURLEncoding.EncodeToString(mac.Sum(nil)[:idBytes]), Kind: event.Kind(row.Kind),
		TweetSeq: row.TweetID, Time: row.CreateTime, ActorIDs: row.LatestActors, ActorCount: row.ActorCount,
		Title: row.Title, Text: row.Text,
	}
	if row.ActorID != 0 {
		made.ActorIDs, made.ActorCount = []int64{row.ActorID}, 1
	}
	if made.Kind == event.AddedToGroup || made.Kind == event.GroupOwnerAssigned {
		made.GroupID = row.Subject
	}
	if isOutcome(made.Kind) {
		made.ReportedID = row.Subject
	}
	return made
}

// reader goes down one inbox.
type reader struct {
	// key is that of the next segment.
	key   segmentKey
	lines []line
}

// peek gives the next line, or nil at the end.
func (n *Notifications) peek(ctx context.Context, r *reader) (*line, error) {
	for len(r.lines) == 0 {
		if r.key.Below == 0 {
			return nil, nil
		}
		next, err := n.segments.LatestOne(ctx, r.key)
		if err != nil {
			return nil, err
		}
		r.lines, r.key = next.Lines, r.key.following(next)
	}
	return &r.lines[0], nil
}

// readers go down a person's own lines and the announcements together.
type readers [2]reader

func readersOf(userID, below int64) readers {
	return readers{{key: segmentKey{userID, below, firstSize}}, {key: segmentKey{everyone, below, firstSize}}}
}

// take gives the next line of either reader, or nil at the end.
func (n *Notifications) take(ctx context.Context, both *readers) (latest *line, err error) {
	var from *reader
	for i := range both {
		next, err := n.peek(ctx, &both[i])
		if err != nil {
			return nil, err
		}
		if next != nil && (latest == nil || next.Place > latest.Place) {
			latest, from = next, &both[i]
		}
	}
	if from != nil {
		from.lines = from.lines[1:]
	}
	return latest, nil
}
