// Package text holds the rules for what people type: how it is compared, measured and checked, and which hashtags it
// carries.
package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Key returns the form in which names, e-mail addresses and locations are compared. Letter case and character width
// are folded, accents, marks and joiners are kept, and white space is trimmed and collapsed. A key is its own key.
//
// A key can be longer than its source: "ß" becomes "ss", and one Arabic ligature becomes 18 characters.
func Key(s string) string {
	if isASCII(s) {
		return collapseSpace(strings.ToLower(s))
	}
	// Unicode's compatibility caseless match. Folding runs twice because decomposing can reveal capitals (™ is TM).
	s = foldCase(norm.NFD.String(strings.ToValidUTF8(s, "\uFFFD")))
	s = foldCase(norm.NFKD.String(s))
	return collapseSpace(norm.NFKC.String(s))
}

var caseFolder = cases.Fold()

func foldCase(s string) string {
	// Unicode folds Cherokee to capitals, but the library swaps its two cases, which would keep them apart.
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Cherokee, r) {
			return unicode.ToUpper(r)
		}
		return r
	}, caseFolder.String(s))
}

func collapseSpace(s string) string {
	if !strings.ContainsFunc(s, unicode.IsSpace) {
		return s
	}
	return strings.Join(strings.Fields(s), " ")
}

func isASCII(s string) bool {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}
