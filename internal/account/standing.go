package account

import (
	"regexp"
	"strconv"

	"golang.org/x/crypto/bcrypt"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	maxReasonLength = 2000
	// maxPasswordCost takes seconds. A check cannot be cancelled, and at bcrypt's own limit it would hold a turn for days.
	maxPasswordCost = 16
)

// wholeHash is needed because bcrypt.Cost reads only the start. A hash that was cut short would lock its owner out.
var wholeHash = regexp.MustCompile(`^\$2[abxy]?\$\d\d\$[./A-Za-z0-9]{53}$`)

// Standing is the part of an account that its owner does not simply state.
type Standing struct {
	// PasswordHash is bcrypt's, or empty for no password.
	PasswordHash           string
	IsAdmin, EmailVerified bool
	SuspendedReason        *string

	deleted bool
}

// Clean checks what an operator has given.
func (s Standing) Clean() (_ Standing, err error) {
	cost, err := bcrypt.Cost([]byte(s.PasswordHash))
	if s.PasswordHash != "" && (err != nil || !wholeHash.MatchString(s.PasswordHash)) {
		return s, fault.BadInput("passwordHash", "passwordHash must be a bcrypt hash, not a password")
	} else if cost > maxPasswordCost {
		return s, fault.BadInput("passwordHash", "passwordHash has a cost of %d; the limit is %d", cost, maxPasswordCost)
	}
	s.SuspendedReason, err = text.OptionalBody("suspendedReason", s.SuspendedReason, maxReasonLength)
	return s, err
}

// Tombstone is what is left of an account that was deleted.
func Tombstone(id int64) NewUser {
	return NewUser{Profile: Profile{UserName: deletedName}, Standing: Standing{deleted: true}, ID: id}
}

func (u NewUser) nameKey() string {
	if u.deleted {
		return deletedName + " " + strconv.FormatInt(u.ID, 10)
	}
	return text.Key(u.UserName)
}
