// Package trend counts, for each week, how many people used each word and hashtag in public.
//
// Counts are stored, so that reading the top few costs the same however busy the week. A write only marks its tweets.
// A worker counts them, and a reader settles any change or removal that the worker has not yet got to.
package trend

import (
	"cmp"
	"context"
	"slices"
	"time"

	"entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/keywordcount"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
)

// MaxWeeksAgo is how far back a week can be asked for.
const MaxWeeksAgo = 520

// Trends reads the counts and keeps them.
type Trends struct {
	db   *database.DB
	log  *changelog.Log
	door *access.Door
	zone *time.Location
	// turn is held while a batch is counted, so that the readers of one node do not all do the same work.
	turn chan struct{}
}

// New takes the zone in which weeks start.
func New(db *database.DB, log *changelog.Log, door *access.Door, zone *time.Location) *Trends {
	return &Trends{db: db, log: log, door: door, zone: zone, turn: make(chan struct{}, 1)}
}

// Kind is a sort of keyword.
type Kind string

// The kinds.
const (
	Word    Kind = "WORD"
	Hashtag Kind = "HASHTAG"
)

// Keyword is a word, or a hashtag with its #, and how many people used it.
type Keyword struct {
	Word  string
	Count int
	Kind  Kind
}

// Top gives a week's most used keywords: those of one kind, or of both if none is named. It may write, so it must not
// be called within a write.
func (t *Trends) Top(ctx context.Context, weeksAgo, limit int, kinds ...Kind) ([]Keyword, error) {
	if err := paging.CheckLimit(limit, paging.MaxLimit); err != nil {
		return nil, err
	}
	if weeksAgo < 0 || weeksAgo > MaxWeeksAgo {
		return nil, fault.BadInput("weeksAgo", "weeksAgo must be from 0 to %d, not %d", MaxWeeksAgo, weeksAgo)
	}
	if err := t.settle(ctx); err != nil {
		return nil, err
	}
	if len(kinds) == 0 {
		kinds = []Kind{Word, Hashtag}
	}
	week := weekOf(time.Now().In(t.zone)) - int64(weeksAgo)
	var top []Keyword
	for _, kind := range kinds {
		rows, err := t.db.Client.KeywordCount.Query().Where(keywordcount.Week(week), isOf(kind)).
			Order(ent.Desc(keywordcount.FieldPeople), keywordcount.ByWord()).Limit(limit).All(ctx)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			top = append(top, Keyword{Word: row.Word, Count: int(row.People), Kind: kind})
		}
	}
	slices.SortFunc(top, func(a, b Keyword) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.Word, b.Word)) })
	return top[:min(len(top), limit)], nil
}

// isOf compares with a number: ent would write the bare column, on which SQLite does not seek.
func isOf(kind Kind) predicate.KeywordCount {
	if kind == Hashtag {
		return sql.FieldEQ(keywordcount.FieldIsHashtag, 1)
	}
	return sql.FieldEQ(keywordcount.FieldIsHashtag, 0)
}

// weekOf numbers the week of a local time. It goes by the calendar, so daylight saving does not move it.
func weekOf(local time.Time) int64 {
	const secondsPerWeek, epochAfterMonday = 7 * 24 * 3600, 3 * 24 * 3600
	year, month, day := local.Date()
	monday := time.Date(year, month, day-(int(local.Weekday())+6)%7, 0, 0, 0, 0, time.UTC)
	return (monday.Unix() + epochAfterMonday) / secondsPerWeek
}
