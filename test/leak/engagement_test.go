package leak

import "github.com/stretchr/testify/require"

// enliven gives the visible tweets likes, favourites and views, and ranks. The outsider also engages with the tweets
// given, between two visible ones.
func (s *site) enliven(between ...string) {
	s.t.Helper()
	s.engage(member, publicTweet)
	s.engage(outsider, ownTweet)
	s.engage(outsider, between...)
	s.engage(outsider, sharedTweet)
	s.react(author, ownTweet)
	s.settle()
	s.noteNotifications(outsider)
	require.NoError(s.t, s.App.Rankings.Rank(s.t.Context()))
}

func (s *site) react(userID int64, id string) {
	s.t.Helper()
	s.As(userID).Do(`mutation($id: ID!) { reactToTweet(id: $id, reaction: FIRE) { id } }`, object{"id": id})
}

// engage has a user like, save and click each tweet.
func (s *site) engage(userID int64, ids ...string) {
	s.t.Helper()
	client := s.As(userID)
	for _, id := range ids {
		client.Do(`mutation($id: ID!) {
			likeTweet(id: $id) { id } favoriteTweet(id: $id) { id }
			trackTweets(events: [{tweetId: $id, state: CLICKED}])
		}`, object{"id": id})
	}
}
