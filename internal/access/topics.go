package access

import (
	"context"

	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// Everything that outdates a cached fact about access is in this file.
var (
	tweetKind      = changelog.NewKind("tweet")
	repliesKind    = changelog.NewKind("replies")
	authoredKind   = changelog.NewKind("tweets of an author")
	listKind       = changelog.NewKind("list") // never touched: a list cannot change
	membershipKind = changelog.NewKind("groups of a user")
	nestingKind    = changelog.NewKind("holders of a block of groups")
	shunsKind      = changelog.NewKind("blocks and mutes of a user")
)

// AnyRevision is touched by whatever may change the text or the viewers of a tweet that exists already.
var AnyRevision = changelog.NewKind("any revision").Of(0)

var tweetIDTopic = changelog.NewKind("tweet id").OfUUID

// TouchTweets records a change to the rows of these tweets that leaves their own lists as they were.
func TouchTweets(tx *changelog.Tx, seqs ...int64) {
	tx.Touch(AnyRevision)
	for _, seq := range seqs {
		tx.Touch(tweetKind.Of(seq))
	}
}

// TouchPresence records that a tweet was removed or published, or that its own lists changed.
func TouchPresence(tx *changelog.Tx, record *Record) {
	tx.Touch(AnyRevision, tweetKind.Of(record.Seq), tweetIDTopic(record.ID), authoredKind.Of(record.AuthorID))
	if record.ParentSeq != 0 {
		tx.Touch(repliesKind.Of(record.ParentSeq))
	}
}

// TouchNew records that a tweet was made. It adds the tweet to the tallies in hand, which take long to make afresh.
func (f *Facts) TouchNew(ctx context.Context, tx *changelog.Tx, record *Record) {
	tx.Touch(tweetKind.Of(record.Seq), tweetIDTopic(record.ID))
	view := record.Settings[View]
	one := tally{AuthorID: record.AuthorID, List: view.List}
	if record.ParentSeq != 0 {
		f.replyTallies.Amend(ctx, tx, record.ParentSeq, one.addTo)
	}
	if view.Source != record.Seq {
		one.Source = view.Source
	}
	if !record.IsDraft {
		f.authorTallies.Amend(ctx, tx, record.AuthorID, one.addTo)
	}
}

// TouchAuthors records that tweets by these users were given another view source.
func TouchAuthors(tx *changelog.Tx, userIDs []int64) {
	for _, id := range userIDs {
		tx.Touch(authoredKind.Of(id))
	}
}

// TouchMembers records that these users and groups were put into a group, or taken out of one.
func TouchMembers(tx *changelog.Tx, members List) {
	tx.Touch(AnyRevision)
	for _, id := range members.UserIDs {
		tx.Touch(membershipKind.Of(id))
	}
	for _, id := range members.GroupIDs {
		tx.Touch(nestingKind.Of(blockOf(id)))
	}
}

// TouchShuns records that one user began or ceased to block or mute another.
func TouchShuns(tx *changelog.Tx, userID, otherID int64) {
	tx.Touch(AnyRevision, shunsKind.Of(userID), shunsKind.Of(otherID))
}
