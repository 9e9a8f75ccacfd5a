package search

import (
	"context"
	"log/slog"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/searchhistory"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/text"
)

const historyLength = 15

// History gives the viewer's latest searches, the latest first.
func (s *Search) History(ctx context.Context, viewer *access.Viewer) ([]string, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	return historyOf(ctx, s.DB.Client, viewer.ID)
}

// Forget takes one search out of the viewer's history, or all if the query is nil, and gives what is left.
func (s *Search) Forget(ctx context.Context, viewer *access.Viewer, query *string) ([]string, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	if query == nil {
		return s.changeHistory(ctx, viewer.ID, func([]string) []string { return nil })
	}
	line, err := cleanQuery(*query)
	if err != nil {
		return nil, err
	}
	return s.changeHistory(ctx, viewer.ID, func(history []string) []string { return without(history, line) })
}

// remember does not fail the search, whose hits matter more.
func (s *Search) remember(ctx context.Context, viewer *access.Viewer, request Request, list paging.List, line string) {
	if !request.Remember || viewer.ID == 0 || list.After != nil {
		return
	}
	history, err := historyOf(ctx, s.DB.Client, viewer.ID)
	if err == nil && (len(history) == 0 || history[0] != line) {
		_, err = s.changeHistory(ctx, viewer.ID, func(history []string) []string {
			history = slices.Insert(without(history, line), 0, line)
			return history[:min(len(history), historyLength)]
		})
	}
	if err != nil && ctx.Err() == nil {
		slog.WarnContext(ctx, "remembering a search", "error", err)
	}
}

func without(history []string, line string) []string {
	key := text.Key(line)
	return slices.DeleteFunc(history, func(other string) bool { return text.Key(other) == key })
}

func (s *Search) changeHistory(ctx context.Context, userID int64, change func([]string) []string) ([]string, error) {
	return changelog.WriteFor(ctx, s.Log, func(ctx context.Context, tx *changelog.Tx) ([]string, error) {
		history, err := historyOf(ctx, tx.Client, userID)
		if err != nil {
			return nil, err
		}
		if history = change(history); len(history) == 0 {
			_, err = tx.SearchHistory.Delete().Where(searchhistory.ID(userID)).Exec(ctx)
		} else {
			tx.ReplaceValues("search_histories (id, queries)", userID, database.JoinLines(history))
		}
		return history, err
	})
}

func historyOf(ctx context.Context, db *ent.Client, userID int64) ([]string, error) {
	row, err := db.SearchHistory.Get(ctx, userID)
	if err != nil {
		return nil, ent.MaskNotFound(err)
	}
	return database.SplitLines(row.Queries), nil
}
