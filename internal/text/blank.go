package text

import (
	"strings"
	"unicode"
)

// blankSymbols are drawn as empty space, although no property says so: the empty Braille cell, the object replacement
// character, two Egyptian blanks and the null notehead.
const blankSymbols = "\u2800\uFFFC\U00013441\U00013442\U0001D159"

// IsBlank reports whether text shows as nothing. Joiners and marks count only beside something that shows.
func IsBlank(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool {
		return !strings.ContainsRune(blankSymbols, r) &&
			!unicode.In(r, unicode.White_Space, unicode.Cc, unicode.Cf, unicode.Mn, unicode.Other_Default_Ignorable_Code_Point)
	})
}

// UnlessBlank takes a value that shows as nothing for an absent one.
func UnlessBlank(s *string) *string {
	if s == nil || IsBlank(*s) {
		return nil
	}
	return s
}
