package account

import (
	"cmp"
	"net/mail"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	maxUserNameLength = 50
	maxNameLength     = 100
	// maxKeyLength is the width of the columns that are looked up, and about that of the longest deliverable address.
	maxKeyLength = 254
)

// Profile is what a person says of themselves.
type Profile struct {
	UserName  string
	Email     *string
	FirstName *string
	LastName  *string
	About
}

// Clean checks the profile and trims its values. A name that shows as nothing is no name.
func (p Profile) Clean() (Profile, error) {
	var errs [5]error
	p.UserName, errs[0] = cleanUserName(p.UserName)
	p.Email, errs[1] = cleanEmail(p.Email)
	p.FirstName, errs[2] = text.OptionalLine("firstName", p.FirstName, maxNameLength)
	p.LastName, errs[3] = text.OptionalLine("lastName", p.LastName, maxNameLength)
	p.FirstName, p.LastName = text.UnlessBlank(p.FirstName), text.UnlessBlank(p.LastName)
	p.About, errs[4] = p.clean()
	return p, cmp.Or(errs[:]...)
}

func (p Profile) emailKey() *string {
	if p.Email == nil {
		return nil
	}
	return new(text.Key(*p.Email))
}

func cleanUserName(typed string) (string, error) {
	typed = strings.TrimPrefix(strings.TrimPrefix(strings.TrimSpace(typed), "@"), "＠")
	name, err := text.Line("userName", typed, maxUserNameLength)
	foreign := slices.DeleteFunc([]rune(text.Key(name)), func(r rune) bool { return !foreignToNames(r) })
	switch {
	case err != nil:
		return "", err
	case !strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.L, unicode.N) }):
		return "", fault.BadInput("userName", "userName needs at least one letter or digit")
	case len(foreign) > 0:
		return "", fault.BadInput("userName", "userName may hold letters, digits, _ . and -, with no spaces, but has %#U", foreign[0])
	case !fitsKeyColumn(name):
		return "", fault.BadInput("userName", "userName has more than %d code points", maxKeyLength)
	}
	return name, nil
}

// foreignToNames includes the letters and marks that show as nothing, with which one name could pass for another.
func foreignToNames(r rune) bool {
	return !unicode.In(r, unicode.L, unicode.M, unicode.N) && !strings.ContainsRune("_.-", r) ||
		unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

func cleanEmail(typed *string) (*string, error) {
	email, err := text.OptionalLine("email", typed, maxKeyLength)
	if email == nil {
		return nil, err
	}
	email = new(narrow(*email))
	if parsed, err := mail.ParseAddress(*email); err != nil || parsed.Address != *email || !fitsKeyColumn(*email) {
		return nil, fault.BadInput("email", "email must be a plain address, such as ada@example.org")
	}
	return email, nil
}

// narrow undoes what a Chinese or Japanese keyboard does to an address, which mail could otherwise not reach.
func narrow(typed string) string { return strings.ReplaceAll(width.Fold.String(typed), "。", ".") }

func fitsKeyColumn(value string) bool {
	return max(utf8.RuneCountInString(value), utf8.RuneCountInString(text.Key(value))) <= maxKeyLength
}
