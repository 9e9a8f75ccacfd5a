// Package backlog lets a write note, at the cost of one small row each, the tweets that slower work must catch up with.
package backlog

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Backlog is the name of a table of marks.
type Backlog string

// Mark is a tweet, and the position in the log of its latest change.
type Mark struct{ Seq, Position int64 }

// marking is touched only so that the write has a position of its own.
var marking = changelog.NewKind("backlog").Of(0)

// Add marks tweets, or renews their marks.
func (b Backlog) Add(tx *changelog.Tx, seqs []int64) {
	rows := make([]string, len(seqs))
	for i, seq := range seqs {
		rows[i] = database.Tuple(seq, tx.Position)
	}
	tx.Touch(marking)
	tx.Replace(string(b)+" (id, position)", rows)
}

// Oldest gives the marks of the oldest tweets.
func (b Backlog) Oldest(ctx context.Context, db *ent.Client, limit int) ([]Mark, error) {
	return b.read(ctx, db, fmt.Sprint("ORDER BY id LIMIT ", limit))
}

// Newest gives the marks that were made or renewed last. The table needs an index of position.
func (b Backlog) Newest(ctx context.Context, db *ent.Client, limit int) ([]Mark, error) {
	return b.read(ctx, db, fmt.Sprint("ORDER BY position DESC, id DESC LIMIT ", limit))
}

// Standing reads some marks again, up to database.ChunkSize of them, and gives those that are left as they now are.
func (b Backlog) Standing(ctx context.Context, db *ent.Client, marks []Mark) ([]Mark, error) {
	return b.read(ctx, db, "WHERE id IN "+database.Tuple(Seqs(marks)...))
}

// Take deletes those of the marks that are still as they were read, and gives their tweets. The rest have been taken
// by another worker, or their tweets have changed again.
func (b Backlog) Take(ctx context.Context, tx *changelog.Tx, marks []Mark) (taken []int64, err error) {
	err = database.InChunks(marks, func(chunk []Mark) error {
		standing, err := b.Standing(ctx, tx.Client, chunk)
		seqs := Seqs(slices.DeleteFunc(standing, func(mark Mark) bool { return !slices.Contains(chunk, mark) }))
		if len(seqs) == 0 || err != nil {
			return err
		}
		taken = append(taken, seqs...)
		_, err = tx.ExecContext(ctx, "DELETE FROM "+string(b)+" WHERE id IN "+database.Tuple(seqs...))
		return err
	})
	return taken, err
}

func (b Backlog) read(ctx context.Context, db *ent.Client, clauses string) ([]Mark, error) {
	var marks []Mark
	var mark Mark
	err := database.EachRow(ctx, db, "SELECT id, position FROM "+string(b)+" "+clauses,
		[]any{&mark.Seq, &mark.Position}, func() { marks = append(marks, mark) })
	return marks, err
}

// Seqs gives the marks' tweets.
func Seqs(marks []Mark) []int64 {
	seqs := make([]int64, len(marks))
	for i, mark := range marks {
		seqs[i] = mark.Seq
	}
	return seqs
}
