package database

import (
	"context"
	"database/sql"
	"maps"
	"slices"
	"strings"

	"github.com/pharos-server/pharos/internal/text"
)

// bindMentions ties the mentions in a table's texts to the users who have those names at the upgrade.
func bindMentions(table string) backfill {
	return backfill{after: "conversations", table: table, fill: func(ctx context.Context, tx *sql.Tx, first, last int64) error {
		mentions, err := mentionsBetween(ctx, tx, table, first, last)
		if err != nil {
			return err
		}
		owners := text.Owners{}
		for names := range slices.Chunk(text.AllReadings(slices.Concat(slices.Collect(maps.Values(mentions))...)), ChunkSize) {
			if err := findOwners(ctx, tx, names, owners); err != nil {
				return err
			}
		}
		for id, names := range mentions {
			if _, err := tx.ExecContext(ctx, "UPDATE "+table+" SET mentions = ? WHERE id = ?", owners.Of(names).Encode(), id); err != nil {
				return err
			}
		}
		return nil
	}}
}

func mentionsBetween(ctx context.Context, tx *sql.Tx, table string, first, last int64) (map[int64][]string, error) {
	rows, err := tx.QueryContext(ctx, "SELECT id, title, content FROM "+table+" WHERE id BETWEEN ? AND ?", first, last)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	mentions := map[int64][]string{}
	for rows.Next() {
		var id int64
		var title *string
		var content string
		if err := rows.Scan(&id, &title, &content); err != nil {
			return nil, err
		}
		if names := text.FindMentions(title, content); len(names) > 0 {
			mentions[id] = names
		}
	}
	return mentions, rows.Err()
}

func findOwners(ctx context.Context, tx *sql.Tx, names []string, owners text.Owners) error {
	args := make([]any, len(names))
	for i, name := range names {
		args[i] = name
	}
	query := "SELECT user_name_key, id FROM users WHERE user_name_key IN (?" + strings.Repeat(",?", len(names)-1) + ")"
	rows, err := tx.QueryContext(ctx, query, args...)
	if err != nil {
		return err
	}
	defer rows.Close()
	for rows.Next() {
		var name string
		var id int64
		if err := rows.Scan(&name, &id); err != nil {
			return err
		}
		owners[name] = id
	}
	return rows.Err()
}
