package notify

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

func keyOf(row *ent.Notification) lineKey {
	return lineKey{row.UserID, row.TweetID, event.Kind(row.Kind), row.Subject}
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
	rows := make([]string, len(fresh))
	for i, s := range fresh {
		tx.Touch(event.InboxTopic(s.userID))
		rows[i] = s.tuple(growing[s.lineKey])
	}
	return fresh, database.InsertTuples(ctx, tx.Client, lineTable, rows)
}

const lineTable = "notifications (user_id, tweet_id, kind, subject, create_time, actor_id, actor_count, latest_actors)"

// tuple is a row of lineTable. Every like comes this way, so it is spared the cost of ent's builders.
func (s notice) tuple(line grown) string {
	actorID, latest := s.actorID, "NULL"
	if folds(s.kind) {
		actorID, latest = 0, "'["+strings.Trim(database.Tuple(line.latestActors...), "()")+"]'"
	}
	return fmt.Sprintf("(%d,%d,'%s',%d,%d,%d,%d,%s)",
		s.userID, s.tweetSeq, s.kind, s.subject, s.time, actorID, line.actorCount, latest)
}

// storedLines finds the lines that have these notices' keys. It reads only their ids, keys and folded people.
func storedLines(ctx context.Context, tx *changelog.Tx, notices []notice) (map[lineKey]*ent.Notification, error) {
	usersOf := map[lineKey][]int64{}
	for _, candidate := range notices {
		shared := candidate.lineKey
		shared.userID = 0
		usersOf[shared] = append(usersOf[shared], candidate.userID)
	}
	var terms []string
	for key, userIDs := range usersOf {
		terms = append(terms, fmt.Sprintf("user_id IN %s AND tweet_id = %d AND kind = '%s' AND subject = %d",
			database.Tuple(access.SortedSet(userIDs)...), key.tweetSeq, key.kind, key.subject))
	}
	stored := map[lineKey]*ent.Notification{}
	var row ent.Notification
	var latest []byte
	var malformed error
	columns := []any{&row.ID, &row.UserID, &row.TweetID, &row.Kind, &row.Subject, &row.ActorCount, &latest}
	for chunk := range slices.Chunk(terms, database.MaxTerms) {
		query := "SELECT id, user_id, tweet_id, kind, subject, actor_count, latest_actors FROM notifications WHERE "
		err := database.EachRow(ctx, tx.Client, query+strings.Join(chunk, " OR "), columns, func() {
			line := row
			if stored[keyOf(&line)] = &line; latest != nil {
				malformed = cmp.Or(malformed, json.Unmarshal(latest, &line.LatestActors))
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return stored, malformed
}
