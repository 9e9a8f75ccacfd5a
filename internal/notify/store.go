package notify

import (
	"context"
	"maps"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/notification"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

func keyOf(row *ent.Notification) lineKey {
	return lineKey{row.UserID, row.TweetID, event.Kind(row.Kind), row.Subject}
}

// fill sets the columns that every line has, and records the change to the inbox.
func (s notice) fill(tx *changelog.Tx, create *ent.NotificationCreate) *ent.NotificationCreate {
	tx.Touch(event.InboxTopic(s.userID))
	return create.SetUserID(s.userID).SetTweetID(s.tweetSeq).SetKind(string(s.kind)).SetSubject(s.subject).
		SetActorID(s.actorID).SetCreateTime(s.time)
}

// store gives a line to each notice that is news, in their order, and gives those notices.
func store(ctx context.Context, tx *changelog.Tx, notices []notice) (fresh []notice, err error) {
	var single, folded []notice
	for _, candidate := range notices {
		if folds(candidate.kind) {
			folded = append(folded, candidate)
		} else {
			single = append(single, candidate)
		}
	}
	told, err := storedLines(ctx, tx, single)
	if err != nil {
		return nil, err
	}
	growing, err := fold(ctx, tx, folded)
	if err != nil {
		return nil, err
	}
	for _, candidate := range notices {
		_, known := told[candidate.lineKey]
		if !known && (!folds(candidate.kind) || growing[candidate.lineKey].last == candidate) {
			told[candidate.lineKey], fresh = nil, append(fresh, candidate)
		}
	}
	return fresh, database.InChunks(fresh, func(chunk []notice) error {
		return tx.Notification.MapCreateBulk(chunk, func(create *ent.NotificationCreate, i int) {
			chunk[i].fill(tx, create)
			if line, isFolded := growing[chunk[i].lineKey]; isFolded {
				create.SetActorID(0).SetLatestActors(line.latestActors).SetActorCount(line.actorCount)
			}
		}).Exec(ctx)
	})
}

// storedLines finds the lines that have these notices' keys.
func storedLines(ctx context.Context, tx *changelog.Tx, notices []notice) (map[lineKey]*ent.Notification, error) {
	usersOf := map[lineKey][]int64{}
	for _, candidate := range notices {
		shared := candidate.lineKey
		shared.userID = 0
		usersOf[shared] = append(usersOf[shared], candidate.userID)
	}
	stored := map[lineKey]*ent.Notification{}
	for keys := range slices.Chunk(slices.Collect(maps.Keys(usersOf)), database.MaxTerms) {
		terms := make([]predicate.Notification, len(keys))
		for i, key := range keys {
			terms[i] = notification.And(notification.UserIDIn(usersOf[key]...),
				notification.TweetID(key.tweetSeq), notification.Kind(string(key.kind)), notification.Subject(key.subject))
		}
		rows, err := tx.Notification.Query().Where(notification.Or(terms...)).All(ctx)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			stored[keyOf(row)] = row
		}
	}
	return stored, nil
}
