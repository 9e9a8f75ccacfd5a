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
	if reason == nil && err == nil {
		return nil, fault.BadInput("reason", "reason is empty; the person is told it")
	}
	return reason, err
}

// Erase deletes some of the reports by and about a user, with their copies of tweets and their holds on images. Those
// that they made and that are still open lose only their comments: someone who is driven away is still owed a decision.
func (m *Moderation) Erase(ctx context.Context, tx *changelog.Tx, userID int64) (more bool, err error) {
	theirs, isOpen := report.ReporterID(userID), report.Status(string(Open))
	if err := tx.Report.Update().Where(theirs, isOpen, report.CommentNotNil()).ClearComment().Exec(ctx); err != nil {
		return false, err
	}
	ids, err := tx.Report.Query().Where(report.Or(report.And(theirs, report.Not(isOpen)), report.SubjectID(userID))).
		Limit(database.ChunkSize).IDs(ctx)
	if len(ids) == 0 || err != nil {
		return false, err
	}
	if err := media.LetGo(ctx, tx, ids); err != nil {
		return false, err
	}
	_, err = tx.Report.Delete().Where(report.IDIn(ids...)).Exec(ctx)
	return len(ids) == database.ChunkSize, err
}
