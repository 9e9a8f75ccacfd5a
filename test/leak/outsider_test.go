package leak

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pharos-server/pharos/internal/apptest"
)

// If no answer tells a site with secrets from one without, no answer gives a secret away: not its text, not its id,
// and not that it exists.
func TestAnOutsiderCannotTellThatThereAreSecrets(t *testing.T) {
	t.Parallel()
	for name, role := range roles {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := siteWithSecrets(t, role)
			with, without := newCaller(t, site, role.userID()), newCaller(t, siteWithoutSecrets(t, role), role.userID())
			before := readSecretThread(site)
			compareDownloads(role, with, without)

			for _, op := range servedOperations(t, ast.Query, ast.Mutation) {
				calls, transports := op.calls(), op.transports()
				// The transports take turns, and each gets at least one.
				for i := range max(len(calls), len(transports)) {
					variables, via := calls[i%len(calls)], transports[i%len(transports)]
					what := fmt.Sprintf("%s by %s with %v", op.field, via.name, variables)
					answers := with.call(op, via, variables)
					require.Equal(t, masked(without.call(op, via, variables)), masked(answers), what)
					for _, answer := range answers {
						site.requireNoSecret(role, answer, what)
					}
				}
			}
			compareDownloads(role, with, without)
			assert.Equal(t, before, readSecretThread(site), "a mutation changed what it could not see")
		})
	}
}

func readSecretThread(s *site) string {
	const read = `query($ids: [ID!]!) { tweets(ids: $ids) {
		content version permissions { viewGroups { name } } images { id alt }
		likeCount favoriteCount viewCount exposureCount
		occurAt footprintKind isMilestone isDraft cover { id } reactionCounts { total } isAccepted pushCount
		audience isHidden conversationIsClosed
	} }`
	ids := []string{
		secretRoot, secretReply, secretLeaf, listedDraft, openDraft, secretBowl, withheldBowl,
		keptReply, hiddenReply, detachedReply, secretPlaceholder,
	}
	return s.As(author).Do(read, object{"ids": ids}).Raw
}

// requireNoSecret adds what comparing cannot show: both of a replier's sites have the id of the hidden parent.
func (s *site) requireNoSecret(r role, answer apptest.Response, what string) {
	s.t.Helper()
	for _, secret := range []string{
		marker, authorsBirthday, membersBirthday, membersSlug,
		s.images[secretImage], s.images[secretUpload], s.images[draftImage], s.images[draftCover],
	} {
		require.NotContains(s.t, answer.Body, secret, what)
	}
	data := answer.Get("data").Raw
	if r.replied {
		data = strings.ReplaceAll(data, `"parentTweetId":"`+secretRoot+`"`, "")
	}
	for _, id := range hiddenTweets {
		require.NotContains(s.t, data, id, what)
	}
}
