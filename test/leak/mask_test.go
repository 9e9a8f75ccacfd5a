package leak

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/pharos-server/pharos/internal/apptest"
)

var (
	anyID      = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f-]{27}`)
	freshTime  = regexp.MustCompile(`:(1[7-9]|[2-9]\d)\d{8}\b|:"20[2-9]\d-[\d-]+T[\d:]+Z"`)
	token      = regexp.MustCompile(`"(token|refreshToken)":"[^"]+"`)
	randomSlug = regexp.MustCompile(`"slug":"[a-z2-7]{16}"`)
	// randomID is a sign-in's or a notification's.
	randomID = regexp.MustCompile(`"id":"([\w-]{20}","kind|\d+","isCurrent)"`)
	opaque   = regexp.MustCompile(`"endCursor":"[^"]+"|\?pass=[^"]+`)
)

// masked takes out what differs between any two sites. The length of a cursor or a pass stays, since it could tell.
func masked(answers []apptest.Response) (texts []string) {
	for _, answer := range answers {
		header := answer.Header.Clone()
		header.Del("Date")
		header.Del("X-Request-Id")
		header.Del("Content-Length") // a token's length varies
		body := anyID.ReplaceAllStringFunc(answer.Body, func(id string) string {
			if strings.HasPrefix(id, idPrefix) {
				return id
			}
			return "ID"
		})
		body = freshTime.ReplaceAllLiteralString(body, ":NOW")
		body = token.ReplaceAllLiteralString(body, "TOKEN")
		body = randomSlug.ReplaceAllLiteralString(body, "SLUG")
		body = randomID.ReplaceAllLiteralString(body, "RANDOM")
		body = opaque.ReplaceAllStringFunc(body, func(found string) string { return fmt.Sprint("OPAQUE", len(found)) })
		texts = append(texts, body, fmt.Sprint(header))
	}
	return texts
}
