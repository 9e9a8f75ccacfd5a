package notify

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/pharos-server/pharos/ent"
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
	tx.Insert(lineTable, rows)
	return fresh, nil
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
	const key = "user_id, tweet_id, kind, subject"
	keyed := database.Keyed{Table: "notifications", Select: "id, " + key + ", actor_count, latest_actors", Key: key}
	for _, n := range notices {
		keyed.Tuples = append(keyed.Tuples, fmt.Sprintf("(%d,%d,'%s',%d)", n.userID, n.tweetSeq, n.kind, n.subject))
	}
	stored := map[lineKey]*ent.Notification{}
	var row ent.Notification
	var latest []byte
	var malformed error
	columns := []any{&row.ID, &row.UserID, &row.TweetID, &row.Kind, &row.Subject, &row.ActorCount, &latest}
	err := tx.EachKeyed(ctx, keyed, columns, func() {
		line := row
		if stored[keyOf(&line)] = &line; latest != nil {
			malformed = cmp.Or(malformed, json.Unmarshal(latest, &line.LatestActors))
		}
	})
	return stored, cmp.Or(err, malformed)
}
