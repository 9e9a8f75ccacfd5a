package text

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/rivo/uniseg"

	"github.com/pharos-server/pharos/internal/fault"
)

// bytesPerChar bounds storage, since one character can carry any number of combining marks.
const bytesPerChar = 32

// Length counts characters as a reader sees them: a flag, or a letter with its accents, is one.
func Length(s string) int {
	return uniseg.GraphemeClusterCount(s)
}

// Line checks a one-line value, such as a name or a title, and returns it trimmed. The result may be empty.
// Like Body's, it is a copy: a part of the request would keep all of that in a cache, which weighs only the part.
func Line(field, s string, maxChars int) (string, error) {
	s = strings.TrimSpace(s)
	if err := checkEncodingAndSize(field, s, maxChars); err != nil {
		return "", err
	}
	for _, r := range s {
		switch {
		case isLineBreak(r):
			return "", fault.BadInput(field, "%s must be one line, but has a line break (%U)", field, r)
		case unicode.IsControl(r):
			return "", fault.BadInput(field, "%s has a control character (%U)", field, r)
		}
	}
	return strings.Clone(s), nil
}

// Body checks multi-line content and returns it as typed, except that CRLF and CR become LF.
func Body(field, s string, maxChars int) (string, error) {
	s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	if err := checkEncodingAndSize(field, s, maxChars); err != nil {
		return "", err
	}
	if strings.Contains(s, "\x00") {
		return "", fault.BadInput(field, "%s has a NUL character (U+0000)", field)
	}
	return strings.Clone(s), nil
}

func checkEncodingAndSize(field, s string, maxChars int) error {
	if !utf8.ValidString(s) {
		return fault.BadInput(field, "%s is not valid UTF-8", field)
	}
	if maxBytes := maxChars * bytesPerChar; len(s) > maxBytes {
		return fault.BadInput(field, "%s is too long: it takes %d bytes, and the limit is %d characters in %d bytes",
			field, len(s), maxChars, maxBytes)
	}
	// Bytes and code points each bound the length from above, and are far cheaper to count.
	if len(s) <= maxChars || utf8.RuneCountInString(s) <= maxChars {
		return nil
	}
	if length := Length(s); length > maxChars {
		return fault.BadInput(field, "%s is too long: it has %d characters, and the limit is %d",
			field, length, maxChars)
	}
	return nil
}

func isLineBreak(r rune) bool {
	return '\n' <= r && r <= '\r' || r == '\u0085' || r == '\u2028' || r == '\u2029'
}
