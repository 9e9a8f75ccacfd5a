package leak

import (
	"crypto/rand"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
)

func changeSecrets(s *site, _ object) {
	content := secretContent + " " + rand.Text() // an edit that changes nothing is no event
	for _, id := range []string{secretRoot, secretReply, whisper, listedDraft, keptLeaf} {
		s.edit(author, id, content)
	}
}

// changeSentinel edits the last of the watched tweets that exists, since changes found together come in their order.
func changeSentinel(s *site, _ object, content string) { s.edit(outsider, ownTweet, content) }

func TestAWatchedTweetIsGoneAlikeWhetherHiddenRemovedOrUnknown(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	site.remove(privateNote)
	ids := []string{secretRoot, privateNote, noTweet, whisper, sharedTweet, authorsNews, ownTweet}
	streams := subscribe(site.As(outsider),
		`subscription($ids: [ID!]!) { tweetChanged(ids: $ids) { id tweet { content } } }`, object{"ids": ids})
	expect := func(id, tweet string) {
		for _, stream := range streams {
			event, _ := stream.Receive()
			assert.JSONEq(t, fmt.Sprintf(`{"data":{"tweetChanged":{"id":%q,"tweet":%s}}}`, id, tweet), event.Body)
		}
	}
	for _, id := range ids[:4] {
		expect(id, "null")
	}

	site.hide(sharedTweet)
	site.remove(authorsNews)
	expect(sharedTweet, "null")
	expect(authorsNews, "null")

	// Nothing more is heard of a hidden tweet, not even its end.
	site.edit(author, sharedTweet, secretContent)
	site.hide(secretRoot)
	site.remove(whisper)
	site.edit(outsider, ownTweet, "Sentinel")
	expect(ownTweet, `{"content":"Sentinel"}`)
}
