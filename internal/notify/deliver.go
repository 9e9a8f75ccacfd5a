package notify

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/pharos-server/pharos/ent/pendingevent"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

const (
	// stepSize is about how many people one write deals with.
	stepSize = 250
	// searchCost is what looking for an event's recipients counts for, in people.
	searchCost = 10
)

// notice is a notification that may be due to one person.
type notice struct {
	lineKey
	actorID, time int64
}

// lineKey is what a person is told of only once.
type lineKey struct {
	userID, tweetSeq int64
	kind             event.Kind
	subject          int64
}

func noticeOf(e event.Event, userID int64) notice {
	return notice{lineKey{userID, e.TweetSeq, e.Kind, e.Subject}, e.ActorID, e.Time}
}

// Deliver works until no event is waiting. Any number of nodes may call it at once.
func (n *Notifications) Deliver(ctx context.Context) error {
	more, err := n.DB.Client.PendingEvent.Query().Exist(ctx)
	for more && err == nil {
		more, err = changelog.WriteFor(ctx, n.Log, n.step)
	}
	return err
}

// step deals with the oldest events. What is left of a fan-out goes to the back of the queue, and so delays nobody.
func (n *Notifications) step(ctx context.Context, tx *changelog.Tx) (more bool, err error) {
	rows, err := tx.PendingEvent.Query().Order(pendingevent.ByID()).Limit(stepSize).All(ctx)
	if len(rows) == 0 || err != nil {
		return false, err
	}
	var notices []notice
	var published []event.Published
	var unfinished []event.Event
	done := 0
	for cost := 0; done < len(rows) && cost < stepSize; done++ {
		var e event.Event
		if err := json.Unmarshal([]byte(rows[done].Body), &e); err != nil {
			return false, err
		}
		if e.Type != "" {
			published = append(published, event.Published{
				Type: e.Type, Time: e.Time, ActorID: e.ActorID, UserID: e.UserID, TweetID: e.TweetID,
			})
		}
		switch cost++; {
		case !e.Notifies():
		case e.UserID != 0:
			notices = append(notices, noticeOf(e, e.UserID))
		default:
			found, next, err := n.fanOut(ctx, tx, e)
			if err != nil {
				return false, err
			}
			notices, cost = append(notices, found...), cost+searchCost+len(found)
			if e.Reached = next; next != (event.Place{}) {
				unfinished, cost = append(unfinished, e), stepSize
			}
		}
	}
	if err := n.tellOf(ctx, tx, notices); err != nil {
		return false, err
	}
	if n.Publish != nil && len(published) > 0 {
		if err := n.Publish(ctx, tx, published); err != nil {
			return false, err
		}
	}
	if _, err := tx.PendingEvent.Delete().Where(pendingevent.IDLTE(rows[done-1].ID)).Exec(ctx); err != nil {
		return false, err
	}
	return done < len(rows) || done == stepSize || len(unfinished) > 0, n.Events.Raise(tx, unfinished...)
}

var mailedKinds = []event.Kind{event.Followed, event.Bowl, event.NewFootprint}

// tellOf stores and mails those notices that are due and new.
func (n *Notifications) tellOf(ctx context.Context, tx *changelog.Tx, notices []notice) error {
	notices, err := n.due(ctx, tx, notices)
	if err != nil {
		return err
	}
	stored, err := store(ctx, tx, notices)
	if err != nil {
		return err
	}
	var letters []event.Letter
	for _, s := range stored {
		if slices.Contains(mailedKinds, s.kind) {
			letters = append(letters, event.Letter{Kind: string(s.kind), UserID: s.userID, ActorID: s.actorID, TweetSeq: s.tweetSeq})
		}
	}
	if n.Mail == nil || len(letters) == 0 {
		return nil
	}
	return n.Mail(ctx, tx, letters)
}

// due drops what people did themselves, what they have muted, and what is about a tweet hidden from them.
func (n *Notifications) due(ctx context.Context, tx *changelog.Tx, notices []notice) (due []notice, err error) {
	userIDs, seqs := make([]int64, len(notices)), make([]int64, len(notices))
	for i, candidate := range notices {
		userIDs[i], seqs[i] = candidate.userID, candidate.tweetSeq
	}
	shuns, err := n.Door.Shuns.GetAll(ctx, cache.Within(tx), userIDs)
	if err != nil {
		return nil, err
	}
	records, err := n.Door.Records(ctx, cache.Within(tx), seqs)
	if err != nil {
		return nil, err
	}
	sees, err := n.Door.Sees(ctx, tx, userIDs, records)
	if err != nil {
		return nil, err
	}
	for i, candidate := range notices {
		muted := shuns[i].Silences(candidate.actorID) || sees[i] && idset.Has(shuns[i].MutedConversations, records[i].Conversation())
		if (sees[i] || candidate.tweetSeq == 0) && (!muted || mustBeTold(candidate.kind)) && candidate.userID != candidate.actorID {
			due = append(due, candidate)
		}
	}
	return due, nil
}

// mustBeTold is true of a change to a person's own tweet. A block or a mute hides only who made it, or someone could
// block a replier, widen the audience of their reply, and unblock.
func mustBeTold(kind event.Kind) bool {
	kinds := []event.Kind{event.Edited, event.AudienceWidened, event.AudienceKept, event.EditorAdded, event.ReplyDetached}
	return slices.Contains(kinds, kind)
}
