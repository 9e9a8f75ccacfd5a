package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"
)

// endsWithHost reports whether s ends with the host of a link: any host after "://", or a bare name under a real
// top-level domain, so that "example.com/" starts a path and "node.js/" does not.
func endsWithHost(s string) bool {
	rest := strings.TrimRightFunc(s, func(r rune) bool { return isTagRune(r) || strings.ContainsRune(".-:@[]", r) })
	if len(rest) < len(s) && strings.HasSuffix(rest, "://") {
		return true
	}

	if withoutPort, found := strings.CutSuffix(strings.TrimRightFunc(s, unicode.IsDigit), ":"); found {
		s = withoutPort
	}
	rest = strings.TrimRightFunc(s, isLabelRune)
	domain, dotted := strings.CutSuffix(rest, ".")
	if !dotted || len(rest) == len(s) || !isLabelRune(lastRune(domain)) {
		return false
	}
	_, known := publicsuffix.PublicSuffix("example." + strings.ToLower(s[len(rest):]))
	return known
}

func isLabelRune(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-')
}

// isLinkRune reports whether r can continue the path, query or fragment of a link.
func isLinkRune(r rune) bool {
	if r < utf8.RuneSelf {
		return r > ' ' && !strings.ContainsRune(`"<>`, r)
	}
	return isLetterOrMark(r) || unicode.IsDigit(r)
}
