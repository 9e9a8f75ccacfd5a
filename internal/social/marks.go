package social

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// shelfBits cuts a user's marks into stretches of tweets, so that a new mark reloads only those near it.
const shelfBits = 15

var marksKind = changelog.NewKind("marks")

// Mark is what a user has done with a tweet.
type Mark struct {
	_   struct{} `cbor:",toarray"`
	Seq int64
	// SeenPosition is where the change log stood when they first saw it, or zero.
	SeenPosition int64
	Liked        bool
	Favorited    bool
	Reaction     Reaction
}

type shelf struct{ userID, number int64 }

func shelfOf(userID, seq int64) shelf { return shelf{userID, seq >> shelfBits} }

func (s shelf) topic() changelog.Topic { return marksKind.Of(s.userID<<20 + s.number) }

// Marks gives the viewer's mark on each tweet, or a zero one.
func (e *Engagements) Marks(ctx context.Context, viewer *access.Viewer, seqs []int64) ([]Mark, error) {
	marks := make([]Mark, len(seqs))
	if viewer.ID == 0 {
		return marks, nil
	}
	var shelves []shelf
	for _, seq := range seqs {
		if s := shelfOf(viewer.ID, seq); !slices.Contains(shelves, s) {
			shelves = append(shelves, s)
		}
	}
	loaded, err := e.marks.Latest(ctx, shelves...)
	if err != nil {
		return nil, err
	}
	for i, seq := range seqs {
		held := loaded[slices.Index(shelves, shelfOf(viewer.ID, seq))]
		if n, found := slices.BinarySearchFunc(held, seq, func(m Mark, seq int64) int { return cmp.Compare(m.Seq, seq) }); found {
			marks[i] = held[n]
		}
	}
	return marks, nil
}

func loadMarks(ctx context.Context, db *ent.Client, shelves []shelf) (map[shelf][]Mark, error) {
	marks := map[shelf][]Mark{}
	for chunk := range slices.Chunk(shelves, database.MaxTerms) {
		ranges := make([]string, len(chunk))
		for i, s := range chunk {
			ranges[i] = fmt.Sprintf("user_id = %d AND tweet_id >= %d AND tweet_id < %d",
				s.userID, s.number<<shelfBits, (s.number+1)<<shelfBits)
		}
		var userID int64
		var mark Mark
		query := "SELECT user_id, tweet_id, seen_position, liked, favorite_order > 0, reaction FROM engagements WHERE (" +
			strings.Join(ranges, " OR ") + ") AND seen_position + liked + favorite_order + reaction > 0 ORDER BY user_id, tweet_id"
		columns := []any{&userID, &mark.Seq, &mark.SeenPosition, &mark.Liked, &mark.Favorited, &mark.Reaction}
		err := database.EachRow(ctx, db, query, columns, func() {
			s := shelfOf(userID, mark.Seq)
			marks[s] = append(marks[s], mark)
		})
		if err != nil {
			return nil, err
		}
	}
	return marks, nil
}

// Collection is one of a user's own lists of tweets. Its value is the column that orders it.
type Collection string

// The collections.
const (
	History   Collection = "click_order"
	Favorites Collection = "favorite_order"
)

// Collected is one of the viewer's collections, the latest first.
func (e *Engagements) Collected(viewer *access.Viewer, collection Collection) access.Source {
	propose := func(ctx context.Context, after []int64, want int) (found []access.Candidate, err error) {
		var seq, order int64 = 0, math.MaxInt64
		if after != nil {
			order = after[0]
		}
		query := fmt.Sprintf("SELECT tweet_id, %s FROM engagements WHERE user_id = %d AND %[1]s > 0 AND %[1]s < %[3]d "+
			"ORDER BY %[1]s DESC LIMIT %[4]d", collection, viewer.ID, order, want)
		err = database.EachRow(ctx, e.db.Client, query, []any{&seq, &order}, func() {
			found = append(found, access.Candidate{Seq: seq, Place: []int64{order}})
		})
		return found, err
	}
	return access.Source{Propose: propose, Admit: e.door.BySeq}
}
