package model_test

import (
	"slices"
	"strings"
	"sync"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/test/model"
)

// rounds is how often a race is run, since each may go differently.
var rounds = sized(20, 6)

// atOnce sends so many requests together, on the nodes in turn.
func (s *stage) atOnce(count int, send func(i, node int) apptest.Response) []apptest.Response {
	responses := make([]apptest.Response, count)
	start := make(chan struct{})
	var senders sync.WaitGroup
	for i := range responses {
		senders.Go(func() {
			<-start
			responses[i] = send(i, i%len(s.nodes))
		})
	}
	close(start)
	senders.Wait()
	return responses
}

// soleWinner finds the one request that succeeded. All the others must have met the refusal.
func (s *stage) soleWinner(responses []apptest.Response, refusal model.Outcome) int {
	s.t.Helper()
	outcomes := each(responses, func(r apptest.Response) model.Outcome { return model.Outcome(r.Code()) })
	require.ElementsMatch(s.t, append(slices.Repeat([]model.Outcome{refusal}, len(responses)-1), model.OK), outcomes)
	return slices.Index(outcomes, model.OK)
}

// posting is a createTweet that was sent beside others, so that the model has yet to hear of it.
type posting struct {
	author   model.UserID
	tweet    model.NewTweet
	response apptest.Response
}

func (s *stage) send(author model.UserID, node int, tweet model.NewTweet) posting {
	const mutation = `mutation($input: CreateTweetInput!) { createTweet(createTweetInput: $input) { id createTime } }`
	return posting{author, tweet, s.client(author, node).Send(mutation, object{"input": tweetInput(tweet)})}
}

// sortAsStored puts postings in the order that the server chose, which it takes from the timeline of a witness. Any that
// the witness cannot see go first.
func (s *stage) sortAsStored(witness model.UserID, postings []posting) {
	const query = `{ paginateTweets(limit: 100) { nodes { id } } }`
	newestFirst := s.client(witness, 0).Do(query, nil).Get("paginateTweets.nodes.#.id").Raw
	age := func(p posting) int { return strings.Index(newestFirst+p.id(), p.id()) }
	slices.SortStableFunc(postings, func(a, b posting) int { return age(b) - age(a) })
}

// adoptAll tells the model of postings that succeeded.
func (s *stage) adoptAll(witness model.UserID, postings []posting) {
	s.sortAsStored(witness, postings)
	for _, p := range postings {
		require.Empty(s.t, p.response.Code(), p.response.Body)
		require.Equal(s.t, model.OK, s.adopt(p.author, p.tweet, p.response.Get("data.createTweet")))
	}
}

func (p posting) id() string { return p.response.Get("data.createTweet.id").String() }

// postAtOnce has each of the cast post the same tweet together. The witness must be able to see them all.
func (s *stage) postAtOnce(witness model.UserID, tweet model.NewTweet) {
	postings := make([]posting, len(s.cast))
	s.atOnce(len(s.cast), func(i, node int) apptest.Response {
		postings[i] = s.send(s.cast[i], node, tweet)
		return postings[i].response
	})
	s.adoptAll(witness, postings)
}
