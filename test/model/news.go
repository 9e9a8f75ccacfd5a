package model

import "slices"

// NewsKind is a value of the API's NotificationKind.
type NewsKind string

// The kinds that the model predicts.
const (
	FollowNews    NewsKind = "FOLLOWED"
	ReplyNews     NewsKind = "REPLY"
	LikeNews      NewsKind = "LIKE"
	ReactionNews  NewsKind = "REACTION"
	BowlNews      NewsKind = "BOWL"
	FootprintNews NewsKind = "NEW_FOOTPRINT"
)

// NewsKinds are all of them.
var NewsKinds = []NewsKind{FollowNews, ReplyNews, LikeNews, ReactionNews, BowlNews, FootprintNews}

// Deed is something that one person did, and that concerns another.
type Deed struct {
	Kind          NewsKind
	Reader, Actor UserID
	// Tweet is empty for a follow.
	Tweet TweetID
}

// Hears reports whether a reader may now be told of an actor.
func (w *World) Hears(reader, actor UserID) bool {
	return reader != actor && w.HasAccount(reader) && w.HasAccount(actor) &&
		!w.Parted(reader, actor) && !w.Shuns(reader, Mute, actor)
}

// MayTell reports whether a deed may now be shown to its reader.
func (w *World) MayTell(d Deed) bool {
	tweet := w.Visible(d.Reader, d.Tweet)
	return w.Hears(d.Reader, d.Actor) && (d.Tweet == "" || tweet != nil && !tweet.Placeholder)
}

// InMutedConversation reports whether its reader now mutes the conversation in which a deed was done.
func (w *World) InMutedConversation(d Deed) bool {
	tweet := w.Tweet(d.Tweet)
	return tweet != nil && tweet.IsMutedBy(d.Reader)
}

// News finds what people are told, by looking at the whole world after each change.
type News struct {
	// Told are the deeds that could be told when they were first done, oldest first.
	Told []Deed
	// Optional are those that could be told only when they were redone. The rules leave open whether they are.
	Optional []Deed
	// Muted counts those that only a muted conversation kept back.
	Muted int

	world     *World
	published map[*Tweet]bool
	done      map[Deed]bool
	standing  []Deed
}

// NewNews starts from a world whose contents were imported, and so are told to nobody.
func NewNews(w *World) *News {
	n := &News{world: w, published: map[*Tweet]bool{}, done: map[Deed]bool{}}
	n.Look()
	n.Told = nil
	return n
}

// Look takes in one change.
func (n *News) Look() {
	standing := n.world.undoableDeeds()
	for _, deed := range append(difference(standing, n.standing), n.newPosts()...) {
		switch {
		case !n.world.MayTell(deed) || slices.Contains(n.Told, deed):
		case n.world.InMutedConversation(deed):
			n.Muted++
		case n.done[deed]:
			n.Optional = append(n.Optional, deed)
		default:
			n.Told = append(n.Told, deed)
		}
		n.done[deed] = true
	}
	n.standing = standing
}

func (n *News) newPosts() (deeds []Deed) {
	for _, tweet := range where(n.world.Tweets, func(tweet *Tweet) bool { return !tweet.Draft && !n.published[tweet] }) {
		n.published[tweet] = true
		switch {
		case tweet.Bowl:
			deeds = append(deeds, Deed{BowlNews, tweet.Parent.Author, tweet.Author, tweet.ID})
		case tweet.Parent != nil:
			deeds = append(deeds, Deed{ReplyNews, tweet.Parent.Author, tweet.Author, tweet.ID})
		case tweet.IsFootprint():
			for _, follower := range n.world.Followers(tweet.Author) {
				deeds = append(deeds, Deed{FootprintNews, follower, tweet.Author, tweet.ID})
			}
		}
	}
	return deeds
}

// undoableDeeds are the follows, likes and reactions that now stand.
func (w *World) undoableDeeds() (deeds []Deed) {
	for _, f := range w.follows {
		deeds = append(deeds, Deed{Kind: FollowNews, Reader: f.followee, Actor: f.follower})
	}
	for _, tweet := range w.Tweets {
		for made := range tweet.marks {
			if made.mark == Liked {
				deeds = append(deeds, Deed{LikeNews, tweet.Author, made.user, tweet.ID})
			} else if slices.Contains(Reactions, made.mark) {
				deeds = append(deeds, Deed{ReactionNews, tweet.Author, made.user, tweet.ID})
			}
		}
	}
	return deeds
}
