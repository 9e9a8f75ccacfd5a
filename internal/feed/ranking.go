package feed

import (
	"cmp"
	"context"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"
	"github.com/fxamacker/cbor/v2"

	"github.com/pharos-server/pharos/ent"
	entranking "github.com/pharos-server/pharos/ent/ranking"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/social"
)

const (
	// maxRanked is how many tweets a ranking holds. Any other is still recommended, as if nobody had engaged with it.
	maxRanked = maxPublic + maxRestricted
	// Restricted tweets have room of their own, so that hidden ones never move a public one.
	maxPublic, maxRestricted = 3500, 1500
	// maxByAuthor, in each of the two, keeps one author from crowding out the rest.
	maxByAuthor = 500
	// rankingLifetime is how long a ranking is kept after the next, for those who are paging through it.
	rankingLifetime = 6 * time.Hour
	// latest stands for the id of the newest ranking, and none for that of the empty one before the first.
	latest, none = 0, -1
)

var rankingKind = changelog.NewKind("ranking")

// ranking is the tweets that people have engaged with, best first, as scored at one moment. All other tweets score by
// their age alone, so the timeline already has them in order.
type ranking struct {
	// ID is when it was scored, in Unix milliseconds.
	ID     int64
	Seqs   []int64
	Scores []float32
	// BySeq is the ranks in the order of their tweets' sequence numbers.
	BySeq []int32
}

// rankOf is the number of tweets ranked above one, which for an unranked tweet is all of them.
func (r *ranking) rankOf(seq int64) int {
	n, found := slices.BinarySearchFunc(r.BySeq, seq, func(rank int32, seq int64) int { return cmp.Compare(r.Seqs[rank], seq) })
	if !found {
		return len(r.Seqs)
	}
	return int(r.BySeq[n])
}

// Rankings scores tweets and keeps the results.
type Rankings struct {
	log         *changelog.Log
	engagements *social.Engagements
	weights     config.Weights
	byID        *cache.Table[int64, *ranking]
}

// NewRankings adds its table to the cache.
func NewRankings(
	log *changelog.Log, c *cache.Cache, engagements *social.Engagements, weights config.Weights,
) *Rankings {
	return &Rankings{
		log: log, engagements: engagements, weights: weights,
		byID: cache.NewTable(c, cache.Spec[int64, *ranking]{
			Name: "ranking", Percent: 2, Advisory: true, Topic: rankingKind.Of, Load: loadRankings,
			Size: func(r *ranking) int { return 16 * len(cmp.Or(r, &ranking{}).Seqs) },
		}),
	}
}

type scored struct {
	seq        int64
	score      float64
	authorID   int64
	restricted bool
}

// Rank makes a new ranking from the tweets that are young, lately touched, or ranked already.
func (r *Rankings) Rank(ctx context.Context) error { return r.rank(ctx, r.engagements.EachToScore) }

// RankAll scores every tweet that has totals, so that one which was crowded out comes back once it deserves to.
func (r *Rankings) RankAll(ctx context.Context) error {
	return r.rank(ctx, func(ctx context.Context, _ int64, _ []int64, visit func(social.Totals)) error {
		return r.engagements.EachScorable(ctx, visit)
	})
}

func (r *Rankings) rank(
	ctx context.Context, each func(ctx context.Context, now int64, ranked []int64, visit func(social.Totals)) error,
) error {
	if err := r.engagements.WriteBack(ctx); err != nil {
		return err
	}
	if err := r.log.Sync(ctx); err != nil {
		return err
	}
	previous, err := r.byID.LatestOne(ctx, latest)
	if err != nil {
		return err
	}
	now := time.Now()
	var best []scored
	err = each(ctx, now.Unix(), previous.Seqs, func(totals social.Totals) {
		if score := Score(r.weights, totals, now.Unix()); score > r.unengaged(totals.CreateTime, now.Unix()) {
			if best = append(best, scored{totals.Seq, score, totals.AuthorID, totals.Restricted}); len(best) == 4*maxRanked {
				best = bestOf(best)
			}
		}
	})
	if len(best)+len(previous.Seqs) == 0 || err != nil {
		return err
	}
	return r.store(ctx, newRanking(now.UnixMilli(), bestOf(best)))
}

// unengaged is the score of a tweet that nobody has done anything with.
func (r *Rankings) unengaged(createTime, now int64) float64 {
	return Score(r.weights, social.Totals{CreateTime: createTime}, now)
}

func bestOf(all []scored) []scored {
	slices.SortFunc(all, func(a, b scored) int { return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.seq, a.seq)) })
	type shelf struct {
		authorID   int64
		restricted bool
	}
	taken, room := map[shelf]int{}, map[bool]int{false: maxPublic, true: maxRestricted}
	return slices.DeleteFunc(slices.Compact(all), func(tweet scored) bool {
		own := shelf{tweet.authorID, tweet.restricted}
		if taken[own] == maxByAuthor || room[tweet.restricted] == 0 {
			return true
		}
		taken[own]++
		room[tweet.restricted]--
		return false
	})
}

func newRanking(id int64, best []scored) *ranking {
	made := &ranking{ID: id}
	for rank, tweet := range best {
		made.Seqs, made.Scores = append(made.Seqs, tweet.seq), append(made.Scores, float32(tweet.score))
		made.BySeq = append(made.BySeq, int32(rank))
	}
	slices.SortFunc(made.BySeq, func(a, b int32) int { return cmp.Compare(made.Seqs[a], made.Seqs[b]) })
	return made
}

func (r *Rankings) store(ctx context.Context, made *ranking) error {
	return r.log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		// An import may rank in the same millisecond as the worker.
		free, err := database.NextID(ctx, tx.Client, entranking.Table)
		if err != nil {
			return err
		}
		made.ID = max(made.ID, free)
		encoded, err := cbor.Marshal(made)
		if err != nil {
			return err
		}
		// The last one from before the lifetime began may have been in use until just now.
		oldestKept, err := tx.Ranking.Query().Where(entranking.IDLT(made.ID - rankingLifetime.Milliseconds())).
			Order(entranking.ByID(sql.OrderDesc())).FirstID(ctx)
		if ent.MaskNotFound(err) != nil {
			return err
		}
		if _, err := tx.Ranking.Delete().Where(entranking.IDLT(oldestKept)).Exec(ctx); err != nil {
			return err
		}
		tx.Touch(rankingKind.Of(latest), rankingKind.Of(made.ID))
		return tx.Ranking.Create().SetID(made.ID).SetEntries(encoded).Exec(ctx)
	})
}

func loadRankings(ctx context.Context, db *ent.Client, ids []int64) (map[int64]*ranking, error) {
	rankings := map[int64]*ranking{latest: {ID: none}, none: {ID: none}}
	for _, id := range ids {
		query := db.Ranking.Query().Order(entranking.ByID(sql.OrderDesc()))
		if id != latest {
			query.Where(entranking.ID(id))
		}
		row, err := query.First(ctx)
		if ent.IsNotFound(err) {
			continue
		} else if err != nil {
			return nil, err
		}
		rankings[id] = new(ranking)
		if err := cbor.Unmarshal(row.Entries, rankings[id]); err != nil {
			return nil, err
		}
	}
	return rankings, nil
}
