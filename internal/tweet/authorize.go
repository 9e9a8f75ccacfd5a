package tweet

import (
	"cmp"
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// refusals say why someone who can see a tweet may not add words at it.
var refusals = map[access.Reason]error{
	access.CannotView: fault.Forbidden("you are no longer in this reply's audience; you can still read it and remove it"),
	access.Blocked:    fault.Forbidden("there is a block between you and whoever began this conversation"),
	access.Hidden:     fault.Forbidden("whoever began this conversation has hidden this reply"),
	access.Removed:    fault.Forbidden("this tweet, or one above it, has been removed"),
	access.Closed:     fault.Forbidden("whoever began this conversation has closed it to new replies"),
}

var errNotEditor = fault.Forbidden("only the author, and those on the tweet's edit list, may edit it")

// visible gives a tweet that the viewer may see, and the same error for one that is hidden as for one that is missing.
func (t *Tweets) visible(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, field string, id uuid.UUID,
) (*access.Row, error) {
	tweets, err := t.Door.Judge(cache.Within(tx), viewer).AdmitIDs(ctx, []uuid.UUID{id})
	if err != nil {
		return nil, err
	}
	if tweets[0] == nil {
		return nil, access.NoSuchTweet(field)
	}
	return tweets[0].Copy(), nil
}

// own gives a tweet that the viewer wrote. The deed completes "only the author may".
func (t *Tweets) own(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, id uuid.UUID, deed string,
) (*access.Row, error) {
	row, err := t.visible(ctx, tx, viewer, "id", id)
	if err == nil && row.AuthorID != viewer.ID {
		return nil, fault.Forbidden("only the author may %s", deed)
	}
	return row, err
}

// require refuses an edit of, or a reply to, a tweet that the viewer can see.
func (t *Tweets) require(
	ctx context.Context, tx *changelog.Tx, viewer *access.Viewer, right access.Right, record *access.Record,
) error {
	verdict, err := t.Door.Judge(cache.Within(tx), viewer).Verdict(ctx, right, record)
	if verdict.Allowed() || err != nil {
		return err
	}
	return cmp.Or(refusals[verdict.Reason], errNotEditor)
}
