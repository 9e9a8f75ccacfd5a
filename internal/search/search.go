// Package search finds tweets by their words and users by their names, and remembers what each person looked for.
//
// Each word has a time-ordered list of tweets, which package timeline reads like any other. The lists only propose: a
// hit has been through the door, and has the words in its present text.
package search

import (
	"context"

	"github.com/pharos-server/pharos/ent/searchhistory"
	"github.com/pharos-server/pharos/ent/userterm"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/timeline"
)

// Search answers searches, and keeps their indexes.
type Search struct {
	DB       *database.DB
	Log      *changelog.Log
	Door     *access.Door
	Timeline *timeline.Timeline
	Accounts *account.Accounts
	Cursors  *paging.Cursors
}

// Request is what every search is asked.
type Request struct {
	paging.Request
	Query string
	// Remember puts the query of a first page in the viewer's history.
	Remember bool
}

// Erase deletes a user's history, and makes them impossible to find. Their tweets' entries go with the tweets.
func (s *Search) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	if _, err := tx.SearchHistory.Delete().Where(searchhistory.ID(userID)).Exec(ctx); err != nil {
		return false, err
	}
	_, err = tx.UserTerm.Delete().Where(userterm.UserID(userID)).Exec(ctx)
	return false, err
}
