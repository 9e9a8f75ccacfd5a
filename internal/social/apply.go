package social

import (
	"context"

	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const engagementColumns = "user_id, tweet_id, state, seen_position, click_order, favorite_order, liked, reaction"

type pair struct{ userID, seq int64 }

// engagement is all that one user has done with one tweet.
type engagement struct {
	state                                   Action
	seenPosition, clickOrder, favoriteOrder int64
	liked                                   bool
	reaction                                Reaction
}

// after gives the engagement that follows from a deed.
func (e engagement) after(tx *changelog.Tx, deed Deed) engagement {
	switch action := deed.Action; action {
	case React:
		if e.reaction == 0 || !deed.KeepsEarlier {
			e.reaction = deed.Reaction
		}
	case Like, Unlike:
		e.liked = action == Like
	case Favorite:
		if e.favoriteOrder == 0 {
			e.favoriteOrder = tx.NextOrder()
		}
	case Unfavorite:
		e.favoriteOrder = 0
	case Deliver, Expose, Click:
		if e.state = max(e.state, action); e.state >= Expose && e.seenPosition == 0 {
			e.seenPosition = tx.Position
		}
		if action == Click && (e.clickOrder == 0 || !deed.KeepsEarlier) {
			e.clickOrder = tx.NextOrder()
		}
	}
	return e
}

// counts is what the engagement adds to its tweet's totals.
func (e engagement) counts() Counts {
	return Counts{
		Likes: oneIf(e.liked), Favorites: oneIf(e.favoriteOrder != 0),
		Views: oneIf(e.state >= Click), Exposures: oneIf(e.state >= Expose),
		Reactions: Reactions{
			Love: oneIf(e.reaction == Love), Like: oneIf(e.reaction == Thumb),
			Fire: oneIf(e.reaction == Fire), Laugh: oneIf(e.reaction == Laugh),
		},
	}
}

func oneIf(condition bool) int64 {
	if condition {
		return 1
	}
	return 0
}

// news is the event, if any, of a deed that has changed an engagement.
func (d Deed) news(before, after engagement) []event.Event {
	if d.tweet == nil {
		return nil
	}
	news := event.Event{ActorID: d.UserID, UserID: d.tweet.AuthorID, TweetSeq: d.Seq, TweetID: d.tweet.ID}
	switch {
	case after.liked && !before.liked:
		news.Type, news.Kind = "tweet.liked", event.Like
	case after.reaction != 0 && before.reaction == 0:
		news.Type, news.Kind = "tweet.reacted", event.Reaction
	default:
		return nil
	}
	return []event.Event{news}
}

// Apply stores deeds, in a few statements however many there are, and says how many changed anything.
func (e *Engagements) Apply(ctx context.Context, tx *changelog.Tx, deeds []Deed) (changed int, err error) {
	stored, err := storedEngagements(ctx, tx, deeds)
	if err != nil {
		return 0, err
	}
	updated := map[pair]engagement{}
	changes := map[int64]Counts{}
	var events []event.Event
	for _, deed := range deeds {
		key := pair{deed.UserID, deed.Seq}
		before := stored[key]
		after := before.after(tx, deed)
		if after == before {
			continue
		}
		changed++
		events = append(events, deed.news(before, after)...)
		stored[key], updated[key] = after, after
		changes[deed.Seq] = changes[deed.Seq].plus(after.counts(), 1).plus(before.counts(), -1)
		if deed.Action != Deliver {
			tx.Touch(shelfOf(deed.UserID, deed.Seq).topic())
		}
	}
	rows := make([]string, 0, len(updated))
	undone := map[int64][]int64{}
	for key, now := range updated {
		if now == (engagement{}) {
			undone[key.userID] = append(undone[key.userID], key.seq)
			continue
		}
		rows = append(rows, database.Tuple(key.userID, key.seq,
			int64(now.state), now.seenPosition, now.clickOrder, now.favoriteOrder, oneIf(now.liked), int64(now.reaction)))
	}
	for _, condition := range database.PairConditions("user_id", "tweet_id", undone) {
		if _, err := tx.ExecContext(ctx, "DELETE FROM engagements WHERE "+condition); err != nil {
			return 0, err
		}
	}
	tx.Replace("engagements ("+engagementColumns+")", rows)
	if err := e.Events.Raise(tx, events...); err != nil {
		return 0, err
	}
	e.bufferChanges(ctx, tx, changes)
	return changed, nil
}

func storedEngagements(ctx context.Context, tx *changelog.Tx, deeds []Deed) (map[pair]engagement, error) {
	keyed := database.Keyed{Table: "engagements", Select: engagementColumns, Key: "user_id, tweet_id"}
	for _, deed := range deeds {
		keyed.Tuples = append(keyed.Tuples, database.Tuple(deed.UserID, deed.Seq))
	}
	stored := make(map[pair]engagement, len(deeds))
	var key pair
	var row engagement
	columns := []any{
		&key.userID, &key.seq, &row.state, &row.seenPosition, &row.clickOrder, &row.favoriteOrder, &row.liked, &row.reaction,
	}
	return stored, tx.EachKeyed(ctx, keyed, columns, func() { stored[key] = row })
}
