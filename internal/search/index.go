package search

import (
	"context"

	"github.com/pharos-server/pharos/ent/indexedtweet"
	"github.com/pharos-server/pharos/ent/unindexedtweet"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/backlog"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/tweet"
)

const unindexed backlog.Backlog = unindexedtweet.Table

const (
	// A write adds about so many entries. Longer turns are quicker in all, since more entries share each page.
	entriesPerTurn, entriesPerLongTurn = 4_000, 100_000
	usualEntriesPerTweet               = 25
)

// Observe is a tweet.Observer.
func (s *Search) Observe(_ context.Context, tx *changelog.Tx, what tweet.Event, records []*access.Record) error {
	if what != tweet.Reshared {
		unindexed.AddPublished(tx, records)
	}
	return nil
}

// Rebuild has the tweets after one sequence number, and up to another, indexed afresh.
func (s *Search) Rebuild(ctx context.Context, tx *changelog.Tx, after, upTo int64) error {
	return unindexed.AddRange(ctx, tx, indexedtweet.Table, after, upTo)
}

// Work indexes every tweet that is waiting, in short writes. Any number of nodes may do so at once.
func (s *Search) Work(ctx context.Context) error { return s.drain(ctx, entriesPerTurn) }

// Drain is Work for a command, which may hold the write lock for longer.
func (s *Search) Drain(ctx context.Context) error { return s.drain(ctx, entriesPerLongTurn) }

func (s *Search) drain(ctx context.Context, entries int) error {
	for {
		limit := entries / usualEntriesPerTweet
		marks, err := unindexed.Oldest(ctx, s.DB.Client, limit)
		if err != nil {
			return err
		}
		if err := s.index(ctx, marks, entries); err != nil || len(marks) < limit {
			return err
		}
	}
}

// index splits the texts outside the write, and stores the result for each tweet that has not changed since.
func (s *Search) index(ctx context.Context, marks []backlog.Mark, entriesPerWrite int) error {
	records, err := backlog.LoadUnchecked(ctx, s.DB.Client, backlog.Seqs(marks))
	if err != nil {
		return err
	}
	for len(marks) > 0 {
		wanted, count := map[int64]indexed{}, 0
		for entries := 0; count < len(marks) && entries < 2*entriesPerWrite; count++ {
			if record := records[marks[count].Seq]; record != nil {
				wanted[record.Seq] = indexed{time: record.CreateTime, terms: documentOf(record.Body).terms()}
				entries += len(wanted[record.Seq].terms)
			}
		}
		turn := marks[:count]
		err := s.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
			seqs, err := unindexed.Take(ctx, tx, turn)
			if err != nil {
				return err
			}
			return store(ctx, tx, seqs, wanted)
		})
		if err != nil {
			return err
		}
		marks = marks[count:]
	}
	return nil
}
