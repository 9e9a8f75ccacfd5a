package account

import (
	"context"
	"slices"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/nameclaim"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/text"
)

// NameKind is a namespace of claims. It is stored.
type NameKind string

// The kinds. An address is claimed only once it is given up: until then the table of users keeps it unique.
const (
	UserName     NameKind = "USER_NAME"
	CardSlug     NameKind = "CARD_SLUG"
	emailAddress NameKind = "EMAIL"
)

const (
	// inUse is the expiry of a claim that has not been given up.
	inUse = 0
	// maxHeldUserNames keeps anyone from hoarding names by renaming.
	maxHeldUserNames = 5
)

// Claim is a user's wish for a name.
type Claim struct {
	Kind   NameKind
	UserID int64
	Name   string
}

func (c Claim) fingerprint() text.Fingerprint {
	if c.Kind == emailAddress {
		return text.ExactFingerprintOf(string(c.Kind), c.Name)
	}
	return text.FingerprintOf(string(c.Kind), c.Name)
}

// Check refuses a name that is like one that someone else uses or holds, and a new one for a user who holds maxHeld.
func (c Claim) Check(ctx context.Context, tx *changelog.Tx, maxHeld int) error {
	own, err := tx.NameClaim.Query().Where(nameclaim.UserID(c.UserID), nameclaim.Kind(string(c.Kind)), unexpired(tx.Now)).
		Order(nameclaim.ByExpireTime()).All(ctx)
	if err != nil {
		return err
	}
	wanted := c.fingerprint()
	skeletons := []string{wanted.Skeleton, wanted.FoldedSkeleton}
	if at := slices.IndexFunc(own, func(row *ent.NameClaim) bool { return row.KeyHash == wanted.Key }); at >= 0 {
		// What is theirs stays theirs, even if it was stored beside a look-alike. Another letter case may look like more.
		skeletons = slices.DeleteFunc(skeletons, func(s string) bool { return s == own[at].Skeleton || s == own[at].FoldedSkeleton })
	} else if held := slices.DeleteFunc(own, isInUse); len(held) >= maxHeld {
		wait := time.Duration(held[len(held)-maxHeld].ExpireTime-tx.Now) * time.Second
		return fault.RateLimited(wait, "%d of your former names are still held for you, for %d days each; go back to one, or wait",
			len(held), holdDays)
	}
	if len(skeletons) == 0 {
		return nil
	}
	claimed, err := tx.NameClaim.Query().Where(
		nameclaim.Or(nameclaim.SkeletonIn(skeletons...), nameclaim.FoldedSkeletonIn(skeletons...)),
		nameclaim.UserIDNEQ(c.UserID), nameclaim.Or(unexpired(tx.Now), nameclaim.And(ofDeletedUser, ofReportedUser)),
	).Exist(ctx)
	if !claimed || err != nil {
		return err
	}
	return c.refusal()
}

func isInUse(row *ent.NameClaim) bool { return row.ExpireTime == inUse }

// refusal does not say why a name is held, which would tell of a report or a suspension.
func (c Claim) refusal() error {
	const why = "%s %q is taken, was in use lately, or looks like such a one"
	switch c.Kind {
	case UserName:
		return fault.Conflict("userName", why, "the user name", c.Name)
	case CardSlug:
		return fault.Conflict("slug", why, "the slug", c.Name)
	default:
		return fault.Conflict("email", "this e-mail address is taken, by another account or one that was deleted")
	}
}

// Take makes this the name that the user uses, and holds their former one. It checks nothing.
func (c Claim) Take(ctx context.Context, tx *changelog.Tx) error {
	if err := FreeName(ctx, tx, c.Kind, c.UserID); err != nil {
		return err
	}
	storeClaims(tx, inUse, c)
	return nil
}

// storeClaims replaces any claim that the same user has to the same name.
func storeClaims(tx *changelog.Tx, expireTime int64, claims ...Claim) {
	var values []any
	for _, c := range claims {
		f := c.fingerprint()
		values = append(values, c.UserID, string(c.Kind), f.Key, f.Skeleton, f.FoldedSkeleton, expireTime)
	}
	tx.ReplaceValues("name_claims (user_id, kind, key_hash, skeleton, folded_skeleton, expire_time)", values...)
}

// checkClaims checks the name and the address in a profile, as far as they differ from a user's stored ones.
func checkClaims(ctx context.Context, tx *changelog.Tx, stored *ent.User, wanted Profile) error {
	if wanted.UserName != stored.UserName {
		if err := (Claim{UserName, stored.ID, wanted.UserName}).Check(ctx, tx, maxHeldUserNames); err != nil {
			return err
		}
	}
	if text.OrEmpty(wanted.emailKey()) == text.OrEmpty(stored.EmailKey) {
		return nil
	}
	return Claim{emailAddress, stored.ID, *wanted.Email}.Check(ctx, tx, 1) // a living user holds no address
}
