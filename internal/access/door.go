// Package access decides who may see and edit a tweet. Only this package can make a Tweet, the value that the API's
// Tweet type binds to, so whatever finds tweets (a timeline, a thread, a search) only ever proposes candidates.
package access

import (
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
)

// Door lets through the tweets that a viewer may see.
type Door struct {
	Facts
	cache *cache.Cache
}

// NewDoor adds the rule's tables to the cache.
func NewDoor(c *cache.Cache) *Door { return &Door{Facts: newFacts(c), cache: c} }

// Judge applies the rule at a snapshot that the caller holds, such as that of a write.
func (d *Door) Judge(at cache.Snapshot, viewer *Viewer) Judge {
	return Judge{facts: &d.Facts, at: at, viewer: viewer}
}

// Consult runs read with a judge for the present moment. It may run it more than once.
func Consult[T any](ctx context.Context, d *Door, viewer *Viewer, read func(Judge) (T, error)) (T, error) {
	return cache.Read(ctx, d.cache, func(at cache.Snapshot) (T, error) { return read(d.Judge(at, viewer)) })
}

// At is the moment that the judge decides for.
func (j Judge) At() cache.Snapshot { return j.at }

// BySeq gives the tweets in the order asked, with nil for each that is missing or hidden. A placeholder counts as
// missing, so that no list shows one unless it means to.
func (d *Door) BySeq(ctx context.Context, viewer *Viewer, seqs []int64) ([]*Tweet, error) {
	return Consult(ctx, d, viewer, func(j Judge) ([]*Tweet, error) {
		rows, err := d.rows.GetAll(ctx, j.at, seqs)
		if err != nil {
			return nil, err
		}
		for i, row := range rows {
			if row != nil && row.IsRemoved() {
				rows[i] = nil
			}
		}
		return j.Admit(ctx, rows...)
	})
}

// InThread is BySeq with placeholders, which hold a conversation together.
func (d *Door) InThread(ctx context.Context, viewer *Viewer, seqs []int64) ([]*Tweet, error) {
	return Consult(ctx, d, viewer, func(j Judge) ([]*Tweet, error) { return j.AdmitSeqs(ctx, seqs...) })
}

// Public is BySeq for what must also be open to someone who is signed out.
func (d *Door) Public(ctx context.Context, viewer *Viewer, seqs []int64) ([]*Tweet, error) {
	return Consult(ctx, d, viewer, func(j Judge) ([]*Tweet, error) {
		rows, err := d.rows.GetAll(ctx, j.at, seqs)
		if err != nil {
			return nil, err
		}
		verdicts, err := d.Judge(j.at, &Viewer{}).Decide(ctx, View, RecordsOf(rows))
		if err != nil {
			return nil, err
		}
		for i, verdict := range verdicts {
			if !verdict.Allowed() || rows[i].IsRemoved() {
				rows[i] = nil
			}
		}
		return j.Admit(ctx, rows...)
	})
}

// ByID is InThread for the ids that clients know.
func (d *Door) ByID(ctx context.Context, viewer *Viewer, ids []uuid.UUID) ([]*Tweet, error) {
	return Consult(ctx, d, viewer, func(j Judge) ([]*Tweet, error) { return j.AdmitIDs(ctx, ids) })
}

// AdmitIDs is ByID at the judge's moment.
func (j Judge) AdmitIDs(ctx context.Context, ids []uuid.UUID) ([]*Tweet, error) {
	seqs, err := j.facts.Seqs.GetAll(ctx, j.at, ids)
	if err != nil {
		return nil, err
	}
	return j.AdmitSeqs(ctx, seqs...)
}

// Require gives a tweet to a signed-in viewer who means to act on it, with one error for hidden and missing alike.
func (d *Door) Require(ctx context.Context, viewer *Viewer, id uuid.UUID) (*Tweet, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	tweets, err := d.ByID(ctx, viewer, []uuid.UUID{id})
	if err != nil {
		return nil, err
	}
	if tweets[0] == nil {
		return nil, NoSuchTweet("id")
	}
	if tweets[0].IsRemoved() {
		return nil, fault.Forbidden("this is only a placeholder for a tweet whose author has deleted their account")
	}
	return tweets[0], nil
}

// NoSuchTweet is the error for a tweet that is missing or hidden.
func NoSuchTweet(field string) error {
	return fault.NotFound(field, "%s: no tweet with this id was found", field)
}

// RequirePublished refuses to let a draft be answered or reacted to.
func RequirePublished(field string, isDraft bool) error {
	if isDraft {
		return fault.BadInput(field, "%s: this is a draft; publish it first", field)
	}
	return nil
}

// CanEdit says whether the viewer may edit each tweet as it now stands.
func (d *Door) CanEdit(ctx context.Context, viewer *Viewer, tweets []*Tweet) ([]bool, error) {
	return d.canEach(ctx, viewer, Edit, tweets)
}

// CanReply says whether the viewer may answer each tweet as it now stands.
func (d *Door) CanReply(ctx context.Context, viewer *Viewer, tweets []*Tweet) ([]bool, error) {
	return d.canEach(ctx, viewer, Reply, tweets)
}

func (d *Door) canEach(ctx context.Context, viewer *Viewer, right Right, tweets []*Tweet) ([]bool, error) {
	return Consult(ctx, d, viewer, func(j Judge) ([]bool, error) {
		records, err := d.Records(ctx, j.at, SeqsOf(tweets))
		if err != nil {
			return nil, err
		}
		verdicts, err := j.Decide(ctx, right, records)
		allowed := make([]bool, len(verdicts))
		for i, verdict := range verdicts {
			allowed[i] = verdict.Allowed()
		}
		return allowed, err
	})
}

// Parents gives the parent of each tweet, with nil for a root and for a parent that is hidden.
func (d *Door) Parents(ctx context.Context, viewer *Viewer, tweets []*Tweet) ([]*Tweet, error) {
	seqs := make([]int64, len(tweets))
	for i, tweet := range tweets {
		seqs[i] = tweet.ParentSeq
	}
	return d.InThread(ctx, viewer, seqs)
}

// AdmitSeqs is InThread at the judge's moment.
func (j Judge) AdmitSeqs(ctx context.Context, seqs ...int64) ([]*Tweet, error) {
	rows, err := j.facts.rows.GetAll(ctx, j.at, seqs)
	if err != nil {
		return nil, err
	}
	return j.Admit(ctx, rows...)
}

// Admit turns each row that the viewer may see into a Tweet, and every other into nil. The rows must be as they stand
// at the judge's moment.
func (j Judge) Admit(ctx context.Context, rows ...*Row) ([]*Tweet, error) {
	verdicts, err := j.Decide(ctx, View, RecordsOf(rows))
	if err != nil {
		return nil, err
	}
	admitted := make([]Tweet, len(rows))
	tweets := make([]*Tweet, len(rows))
	for i, verdict := range verdicts {
		if verdict.Allowed() {
			admitted[i].row = rows[i]
			tweets[i] = &admitted[i]
		}
	}
	Together(tweets)
	return tweets, nil
}
