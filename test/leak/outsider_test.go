package leak

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

// If no answer tells a site with secrets from one without, no answer gives a secret away: not its text, not its id,
// and not that it exists.
func TestAnOutsiderCannotTellThatThereAreSecrets(t *testing.T) {
	t.Parallel()
	for name, role := range roles {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var userID int64
			if !role.signedOut {
				userID = outsider
			}
			site := siteWithSecrets(t, role)
			with, without := newCaller(t, site, userID), newCaller(t, siteWithoutSecrets(t, role), userID)
			before := readSecretThread(site)

			for _, op := range servedOperations(t) {
				calls, transports := op.calls(), op.transports()
				// The transports take turns, and each gets at least one.
				for i := range max(len(calls), len(transports)) {
					variables, via := calls[i%len(calls)], transports[i%len(transports)]
					what := fmt.Sprintf("%s by %s with %v", op.field, via.name, variables)
					answers := with.call(op, via, variables)
					require.Equal(t, masked(without.call(op, via, variables)), masked(answers), what)
					for _, answer := range answers {
						requireNoSecret(t, role, answer, what)
					}
				}
			}
			assert.Equal(t, before, readSecretThread(site), "a mutation changed what it could not see")
		})
	}
}

func readSecretThread(site *apptest.Node) string {
	const read = `query($ids: [ID!]!) { tweets(ids: $ids) { content version permissions { viewGroups { name } } } }`
	return site.As(author).Do(read, object{"ids": []string{secretRoot, secretReply, secretLeaf}}).Raw
}

// requireNoSecret adds what comparing cannot show: both of a replier's sites have the id of the hidden parent.
func requireNoSecret(t *testing.T, r role, answer apptest.Response, what string) {
	t.Helper()
	require.NotContains(t, answer.Body, marker, what)
	data := answer.Get("data").Raw
	if r.replied {
		data = strings.ReplaceAll(data, `"parentTweetId":"`+secretRoot+`"`, "")
	}
	for _, id := range hiddenTweets {
		require.NotContains(t, data, id, what)
	}
}

var (
	freshID   = regexp.MustCompile(`[0-9a-f]{8}-[0-9a-f]{4}-7[0-9a-f-]{21}`) // version 7, which no imported id is
	freshTime = regexp.MustCompile(`:(1[7-9]|[2-9]\d)\d{8}\b`)
	token     = regexp.MustCompile(`"token":"[^"]+"`)
	cursor    = regexp.MustCompile(`"endCursor":"[^"]+"`)
)

// masked takes out what differs between any two sites. The length of a cursor stays, since it could tell.
func masked(answers []apptest.Response) (texts []string) {
	for _, answer := range answers {
		header := answer.Header.Clone()
		header.Del("Date")
		header.Del("Content-Length") // a token's length varies
		body := freshID.ReplaceAllLiteralString(answer.Body, "ID")
		body = freshTime.ReplaceAllLiteralString(body, ":NOW")
		body = token.ReplaceAllLiteralString(body, "TOKEN")
		body = cursor.ReplaceAllStringFunc(body, func(found string) string { return fmt.Sprint("CURSOR", len(found)) })
		texts = append(texts, body, fmt.Sprint(header))
	}
	return texts
}
