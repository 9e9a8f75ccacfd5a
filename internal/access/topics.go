package access

import (
	"context"
	"slices"

	"github.com/google/uuid"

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
	erasuresKind   = changelog.NewKind("accounts being deleted")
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
	one := likeness{AuthorID: record.AuthorID, List: view.List, KeptFromID: record.KeptFromID, Visibility: record.Visibility}
	if record.ParentSeq != 0 {
		f.replyTallies.Amend(ctx, tx, record.ParentSeq, one.addTo)
	}
	if one.StarterID = record.StarterID; view.Source != record.Seq {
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

// TouchConversationMutes records that a user began or ceased to mute a conversation.
func TouchConversationMutes(tx *changelog.Tx, userID int64) { tx.Touch(shunsKind.Of(userID)) }

// TouchErasures records that the deletion of an account began or ended.
func TouchErasures(tx *changelog.Tx) { tx.Touch(AnyRevision, erasuresKind.Of(0)) }

// Dependencies gives the topics that the viewer's sight of these tweets rests on, and says whether it also rests on
// their groups, whose topics may be too many to list.
func (j Judge) Dependencies(ctx context.Context, ids []uuid.UUID) (topics []changelog.Topic, onGroups bool, _ error) {
	seqs, err := j.facts.Seqs.GetAll(ctx, j.at, ids)
	if err != nil {
		return nil, false, err
	}
	records, err := j.facts.Records(ctx, j.at, seqs)
	if err != nil {
		return nil, false, err
	}
	audiences, err := j.facts.Audiences(ctx, j.at, records...)
	topics = append(topics, shunsKind.Of(j.viewer.ID), erasuresKind.Of(0))
	for i, r := range records {
		if r == nil {
			topics = append(topics, tweetIDTopic(ids[i]))
			continue
		}
		topics = append(topics, tweetKind.Of(r.Seq), tweetKind.Of(r.Settings[View].Source))
		if onGroups = onGroups || audiences[i].ListID != 0; r.StarterID != 0 {
			topics = append(topics, shunsKind.Of(r.StarterID))
		}
	}
	slices.Sort(topics)
	return slices.Clone(slices.Compact(topics)), onGroups, err
}
