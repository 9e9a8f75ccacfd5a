package account

import (
	"context"

	"entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/nameclaim"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/ent/report"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
)

const (
	// holdDays is how long a name that was given up is kept from others.
	holdDays = 90
	// sanctionHoldDays is the same for the names and addresses of a deleted account that was suspended, or against
	// which a report was upheld afterwards.
	sanctionHoldDays = 365
	daySeconds       = 24 * 3600

	openReport = "OPEN"
)

// A deleted user's claims count for as long as a report about them is open, whatever their expiry.
var (
	ofDeletedUser  = claimWhere("EXISTS (SELECT 1 FROM users WHERE users.id = name_claims.user_id AND deleted)")
	ofReportedUser = claimWhere(
		"EXISTS (SELECT 1 FROM reports WHERE subject_id = name_claims.user_id AND status = '" + openReport + "')")
)

func claimWhere(condition string) predicate.NameClaim {
	return func(claims *sql.Selector) { claims.Where(sql.ExprP(condition)) }
}

func unexpired(now int64) predicate.NameClaim {
	return nameclaim.Or(nameclaim.ExpireTime(inUse), nameclaim.ExpireTimeGT(now))
}

// FreeName turns the claim to a name that a user uses into a hold.
func FreeName(ctx context.Context, tx *changelog.Tx, kind NameKind, userID int64) error {
	// Given an equality, SQLite would go through the index of expiries, and so through everyone's names.
	return tx.NameClaim.Update().Where(nameclaim.UserID(userID), nameclaim.Kind(string(kind)), nameclaim.ExpireTimeLTE(inUse)).
		SetExpireTime(tx.Now + holdDays*daySeconds).Exec(ctx)
}

// HoldAfterSanction keeps all the names and addresses of a deleted user from coming back for a long time.
func HoldAfterSanction(ctx context.Context, tx *changelog.Tx, userID int64) error {
	return tx.NameClaim.Update().Where(nameclaim.UserID(userID)).SetExpireTime(tx.Now + sanctionHoldDays*daySeconds).Exec(ctx)
}

// rememberAddress notes the address that a suspended or reported user gives up, by a change or by leaving. The claim
// has expired from the start, so it counts only if they are deleted while that lasts.
func rememberAddress(ctx context.Context, tx *changelog.Tx, row *ent.User) error {
	reported, err := tx.Report.Query().Where(report.SubjectID(row.ID), report.Status(openReport)).Exist(ctx)
	if row.Email != nil && (reported || row.SuspendedReason != nil) {
		storeClaims(tx, tx.Now, Claim{emailAddress, row.ID, *row.Email})
	}
	return err
}

// holdNamesOf holds what a user who is being deleted was known by.
func holdNamesOf(ctx context.Context, tx *changelog.Tx, row *ent.User) error {
	if err := rememberAddress(ctx, tx, row); err != nil {
		return err
	}
	if row.SuspendedReason != nil {
		return HoldAfterSanction(ctx, tx, row.ID)
	}
	return FreeName(ctx, tx, UserName, row.ID)
}

// PruneHolds deletes the holds that have ended.
func (a *Accounts) PruneHolds(ctx context.Context) (err error) {
	for removed := database.ChunkSize; removed == database.ChunkSize && err == nil; {
		removed, err = changelog.WriteFor(ctx, a.log, func(ctx context.Context, tx *changelog.Tx) (int, error) {
			ids, err := tx.NameClaim.Query().
				Where(nameclaim.ExpireTimeGT(inUse), nameclaim.ExpireTimeLTE(tx.Now), nameclaim.Not(ofReportedUser)).
				Limit(database.ChunkSize).IDs(ctx)
			if len(ids) == 0 || err != nil {
				return 0, err
			}
			return tx.NameClaim.Delete().Where(nameclaim.IDIn(ids...)).Exec(ctx)
		})
	}
	return err
}
