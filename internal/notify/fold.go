package notify

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/event"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// shownActors is how many of a folded line's people it names.
const shownActors = 3

// foldedKinds is the SQL for the kinds that fold.
const foldedKinds = "kind IN ('" + string(event.Like) + "', '" + string(event.Reaction) + "')"

func folds(kind event.Kind) bool { return kind == event.Like || kind == event.Reaction }

// grown is a folded line with its new people, and the notice of the last of them.
type grown struct {
	last         notice
	latestActors []int64
	actorCount   int
}

// fold adds people to the lines of the tweets that they liked or reacted to. It deletes the lines that grow, which are
// to be stored anew at the top.
func fold(ctx context.Context, tx *changelog.Tx, notices []notice) (map[lineKey]grown, error) {
	fresh, err := storeNewActors(ctx, tx, notices)
	if len(fresh) == 0 || err != nil {
		return nil, err
	}
	stored, err := storedLines(ctx, tx, fresh)
	if err != nil {
		return nil, err
	}
	lines := map[lineKey]grown{}
	var outdated []int64
	for key, row := range stored {
		lines[key], outdated = grown{latestActors: row.LatestActors, actorCount: row.ActorCount}, append(outdated, row.ID)
	}
	for _, added := range fresh {
		before := lines[added.lineKey]
		earlier := before.latestActors[:min(len(before.latestActors), shownActors-1)]
		lines[added.lineKey] = grown{added, append([]int64{added.actorID}, earlier...), before.actorCount + 1}
	}
	if len(outdated) > 0 {
		_, err = tx.ExecContext(ctx, "DELETE FROM notifications WHERE id IN "+database.Tuple(outdated...))
	}
	return lines, err
}

// storeNewActors stores the people whom their lines do not count yet, and gives their notices.
func storeNewActors(ctx context.Context, tx *changelog.Tx, notices []notice) (fresh []notice, err error) {
	type deed struct {
		seq, actorID int64
		kind         event.Kind
	}
	const key = "tweet_id, kind, actor_id"
	keyed := database.Keyed{Table: "folded_actors", Select: key, Key: key}
	for _, candidate := range notices {
		keyed.Tuples = append(keyed.Tuples, fmt.Sprintf("(%d,'%s',%d)", candidate.tweetSeq, candidate.kind, candidate.actorID))
	}
	counted := map[deed]bool{}
	var row deed
	if err := tx.EachKeyed(ctx, keyed, []any{&row.seq, &row.kind, &row.actorID}, func() { counted[row] = true }); err != nil {
		return nil, err
	}
	var rows []string
	for _, candidate := range notices {
		if d := (deed{candidate.tweetSeq, candidate.actorID, candidate.kind}); !counted[d] {
			counted[d], fresh = true, append(fresh, candidate)
			rows = append(rows, fmt.Sprintf("(%d,'%s',%d,%d)", d.seq, d.kind, d.actorID, candidate.userID))
		}
	}
	tx.Insert("folded_actors (tweet_id, kind, actor_id, user_id)", rows)
	return fresh, nil
}

// leaveOut takes some people out of the counts and names of those lines that are folded. It stores nothing.
func leaveOut(ctx context.Context, db *ent.Client, lines []*ent.Notification, userIDs []int64) error {
	var seqs []int64
	folded := 0
	for _, line := range lines {
		if folds(event.Kind(line.Kind)) {
			seqs, folded = append(seqs, line.TweetID), folded+line.ActorCount
		}
	}
	if len(seqs) == 0 || len(userIDs) == 0 {
		return nil
	}
	people, actorID := database.Tuple(userIDs...), "actor_id"
	if folded < len(seqs)*len(userIDs) { // adding zero has the lines' people read, rather than every pair looked up
		actorID += " + 0"
	}
	among := map[lineKey]int{}
	var key lineKey
	var count int
	query := fmt.Sprintf("SELECT user_id, tweet_id, kind, COUNT(*) FROM folded_actors "+
		"WHERE tweet_id IN %s AND %s AND %s IN %s GROUP BY 1, 2, 3", database.Tuple(seqs...), foldedKinds, actorID, people)
	err := database.EachRow(ctx, db, query, []any{&key.userID, &key.tweetSeq, &key.kind, &count}, func() { among[key] = count })
	if err != nil {
		return err
	}
	for _, line := range lines {
		line.ActorCount -= among[keyOf(line)]
		if slices.ContainsFunc(line.LatestActors, func(id int64) bool { return slices.Contains(userIDs, id) }) {
			line.LatestActors, err = database.IDs(ctx, db, fmt.Sprintf("SELECT actor_id FROM folded_actors WHERE tweet_id = %d "+
				"AND kind = '%s' AND actor_id NOT IN %s ORDER BY id DESC LIMIT %d", line.TweetID, line.Kind, people, shownActors))
			if err != nil {
				return err
			}
		}
		line.ActorCount = max(line.ActorCount, len(line.LatestActors)) // the reads may lie either side of a write
	}
	return nil
}
