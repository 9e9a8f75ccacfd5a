// Package moderation takes reports, and lets administrators act on them and read the audit log.
package moderation

import (
	"context"

	"github.com/pharos-server/pharos/ent/report"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/text"
	"github.com/pharos-server/pharos/internal/tweet"
)

const maxReasonLength = 1000

// Moderation is the store of reports.
type Moderation struct {
	DB       *database.DB
	Log      *changelog.Log
	Door     *access.Door
	Accounts *account.Accounts
	Tweets   *tweet.Tweets
	Images   *media.Images
	Cursors  *paging.Cursors
	// IsThrottled turns on the limit of reports a day.
	IsThrottled bool
}

func cleanReason(typed string) (*string, error) {
	reason, err := text.OptionalBody("reason", &typed, maxReasonLength)
	if text.UnlessBlank(reason) == nil && err == nil {
		return nil, fault.BadInput("reason", "reason is empty; the person is told it")
	}
	return reason, err
}

// Erase deletes some of the closed reports by and about a user, with their copies of tweets and their holds on images.
// Open ones wait for a decision: leaving is no way to escape one, and someone who is driven away is still owed one.
// Those that the user made lose their comments.
func (m *Moderation) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	theirs, isOpen := report.ReporterID(userID), report.Status(string(Open))
	if err := tx.Report.Update().Where(theirs, isOpen, report.CommentNotNil()).ClearComment().Exec(ctx); err != nil {
		return false, err
	}
	ids, err := tx.Report.Query().Where(report.Or(theirs, report.SubjectID(userID)), report.Not(isOpen)).
		Limit(database.ChunkSize).IDs(ctx)
	if len(ids) == 0 || err != nil {
		return false, err
	}
	return len(ids) == database.ChunkSize, deleteReports(ctx, tx, ids)
}
