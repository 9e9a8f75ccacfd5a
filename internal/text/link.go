package text

import (
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/publicsuffix"
)

var webScheme = regexp.MustCompile(`[hH][tT][tT][pP][sS]?://[\pL\pN\[]`)

// linkSpans finds web addresses that are written with their scheme, less the punctuation of the sentence round them.
func linkSpans(content string) iter.Seq[span] {
	return func(yield func(span) bool) {
		for at := 0; strings.Contains(content[at:], "://"); {
			scheme := webScheme.FindStringIndex(content[at:])
			if scheme == nil {
				return
			}
			start := at + scheme[0]
			at = len(content) - len(strings.TrimLeftFunc(content[at+scheme[1]:], isLinkRune))
			link := content[start:at]
			for unopened := strings.Count(link, ")") - strings.Count(link, "("); ; unopened-- {
				if link = strings.TrimRight(link, ".,;:!?'"); unopened <= 0 || !strings.HasSuffix(link, ")") {
					break
				}
				link = link[:len(link)-1]
			}
			if !yield(span{kind: Link, start: start, end: start + len(link), name: link}) {
				return
			}
		}
	}
}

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
