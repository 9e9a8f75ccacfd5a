package leak

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"
)

// Whichever of the two blocks the other, public tweets that the outsider has read and saved become as if never written.
func TestABlockHidesPublicTweetsOnEveryPath(t *testing.T) {
	t.Parallel()
	for name, pair := range map[string][2]int64{"blocking": {outsider, rival}, "blocked": {rival, outsider}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			sites := []*site{siteWithoutSecrets(t, role{}), siteWithoutSecrets(t, role{})}
			for _, s := range sites {
				s.load(user(rival, "rival"), follow(outsider, rival), follow(rival, outsider))
			}
			sites[0].load(
				secret(secretRoot, rival, 0).at(30), secret(secretReply, rival, 2).replyTo(secretRoot),
				secret(whisper, rival, 9).replyTo(ownTweet), secret(secretNews, rival, recently+1),
				secret(withheldBowl, rival, 7).bowlFor(ownStep),
			)
			sites[0].engage(outsider, secretRoot, secretNews)
			require.Contains(t, sites[0].As(outsider).Do(`{ feed(kind: FOLLOWING) { nodes { content } } }`, nil).Raw, marker)
			for _, s := range sites {
				s.As(pair[0]).Do(`mutation($id: ID!) { blockUser(id: $id) { id } }`, object{"id": pair[1]})
				s.settle()
			}

			with, without := newCaller(t, sites[0], outsider), newCaller(t, sites[1], outsider)
			compareDownloads(role{}, with, without)
			for _, op := range servedOperations(t, ast.Query) {
				if op.field == "trendingKeywords" { // the same for everyone
					continue
				}
				for _, variables := range op.calls() {
					via := op.transports()[0]
					what := fmt.Sprintf("%s with %v", op.field, variables)
					require.Equal(t, masked(without.call(op, via, variables)), masked(with.call(op, via, variables)), what)
				}
			}
		})
	}
}
