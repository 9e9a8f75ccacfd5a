package database

import (
	"context"
	"database/sql"
	"fmt"
	"strings"

	"github.com/pharos-server/pharos/internal/text"
)

// backfills are the migrations in Go. Like those in SQL, they are never removed or reordered once released.
var backfills = []backfill{
	bindMentions("tweets"), bindMentions("revisions"),
	{after: "name_claims", table: "users", fill: claimNames("USER_NAME", "SELECT id, user_name FROM users WHERE NOT deleted")},
	{after: "name_claims", table: "cards", fill: claimNames("CARD_SLUG", "SELECT id, slug FROM cards WHERE TRUE")},
	{after: "name_claims", table: "users", fill: recountSuspended},
}

// claimNames stores the fingerprints of the names that a query gives with their owners.
func claimNames(kind, query string) func(context.Context, *sql.Tx, int64, int64) error {
	return func(ctx context.Context, tx *sql.Tx, first, last int64) error {
		rows, err := tx.QueryContext(ctx, query+" AND id BETWEEN ? AND ?", first, last)
		if err != nil {
			return err
		}
		defer rows.Close()
		var claims []string
		for rows.Next() {
			var userID int64
			var name string
			if err := rows.Scan(&userID, &name); err != nil {
				return err
			}
			f := text.FingerprintOf(kind, name)
			claims = append(claims, fmt.Sprintf("(%d,'%s','%s','%s','%s',0)", userID, kind, f.Key, f.Skeleton, f.FoldedSkeleton))
		}
		if len(claims) == 0 || rows.Err() != nil {
			return rows.Err()
		}
		return execAll(ctx, tx,
			"REPLACE INTO name_claims (user_id, kind, key_hash, skeleton, folded_skeleton, expire_time) VALUES "+strings.Join(claims, ","))
	}
}

// recountSuspended has the worker take those who were already suspended out of trends.
func recountSuspended(ctx context.Context, tx *sql.Tx, first, last int64) error {
	_, err := tx.ExecContext(ctx, "REPLACE INTO uncounted_tweets (id, position) SELECT tweets.id, 0 FROM users "+
		"JOIN tweets ON author_id = users.id WHERE suspended_reason IS NOT NULL AND users.id BETWEEN ? AND ?", first, last)
	return err
}
