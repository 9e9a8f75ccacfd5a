package social

import (
	"context"
	"fmt"

	"github.com/pharos-server/pharos/ent/tweetcount"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
)

const forgetJob outbox.Kind[[]int64] = "forget engagements"

// HandleJobs has the worker clear up after removed tweets.
func (e *Engagements) HandleJobs(worker *outbox.Worker) { forgetJob.Handle(worker, e.Forget) }

// Forget deletes what users did with tweets that are removed. It leaves all but the first rows of a popular tweet to a
// job. No list shows them meanwhile, since their tweet cannot pass the door.
func (e *Engagements) Forget(ctx context.Context, tx *changelog.Tx, seqs []int64) error {
	if _, err := tx.TweetCount.Delete().Where(tweetcount.IDIn(seqs...)).Exec(ctx); err != nil {
		return err
	}
	byTweet, rows := map[int64][]int64{}, 0
	var seq, userID int64
	query := fmt.Sprintf("SELECT tweet_id, user_id FROM engagements WHERE tweet_id IN %s LIMIT %d",
		database.Tuple(seqs...), database.ChunkSize)
	err := database.EachRow(ctx, tx.Client, query, []any{&seq, &userID}, func() {
		byTweet[seq] = append(byTweet[seq], userID)
		rows++
	})
	if err != nil {
		return err
	}
	for _, condition := range database.PairConditions("tweet_id", "user_id", byTweet) {
		if _, err := tx.ExecContext(ctx, "DELETE FROM engagements WHERE "+condition); err != nil {
			return err
		}
	}
	if rows == database.ChunkSize {
		return forgetJob.Add(ctx, tx, seqs)
	}
	return nil
}
