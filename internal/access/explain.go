package access

import (
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/fault"
)

// Explanation is a verdict with the tweet whose list it rests on.
type Explanation struct {
	Verdict
	// Source is nil when no list is involved.
	Source *Tweet
}

var errOthersList = fault.Forbidden("the answer rests on a list that someone else set")

// Can says whether a user has a right on a tweet. Anyone may ask about themselves. Only the tweet's author may ask
// about others, and only where the answer tells nothing of another author's list.
func (d *Door) Can(ctx context.Context, asker *Viewer, right Right, id uuid.UUID, userID int64) (bool, error) {
	return Consult(ctx, d, asker, func(j Judge) (bool, error) {
		record, err := d.Find(ctx, j.at, id)
		if err != nil {
			return false, err
		}
		if userID == asker.ID {
			return j.Allows(ctx, right, record)
		}
		if !j.wrote(record) {
			return false, asker.Is("userId", userID)
		}
		explanation, err := j.explain(ctx, right, record, userID)
		return err == nil && explanation.Allowed(), err
	})
}

// Explain says why a user has or lacks a right on a tweet. It answers the tweet's author and whoever set the list
// that applies, and gives nil for a tweet that is missing or hidden.
func (d *Door) Explain(
	ctx context.Context, asker *Viewer, right Right, id uuid.UUID, userID int64,
) (*Explanation, error) {
	if err := asker.SignedIn(); err != nil {
		return nil, err
	}
	return Consult(ctx, d, asker, func(j Judge) (*Explanation, error) {
		record, err := d.Find(ctx, j.at, id)
		if err != nil {
			return nil, err
		}
		if visible, err := j.Allows(ctx, View, record); !visible {
			return nil, err
		}
		explanation, err := j.explain(ctx, right, record, userID)
		if err == nil && explanation.Source == nil && !j.wrote(record) {
			return nil, fault.Forbidden("only the tweet's author, or whoever set its list, may ask")
		}
		return explanation, err
	})
}

func (j Judge) explain(ctx context.Context, right Right, record *Record, userID int64) (*Explanation, error) {
	source, err := j.ownListedSource(ctx, right, record)
	if err != nil {
		return nil, err
	}
	subject := Judge{facts: j.facts, at: j.at, viewer: &Viewer{ID: userID}, ignoresBlocks: !j.wrote(record)}
	verdicts, err := subject.Decide(ctx, right, []*Record{record})
	if err != nil {
		return nil, err
	}
	verdict := verdicts[0]
	listed := verdict.Allowed() || verdict.Reason == CannotView || verdict.Reason == Blocked
	if right == Edit && verdict.Reason != Author && listed {
		// They are on the edit list, so the view list decided.
		if _, err := j.ownListedSource(ctx, View, record); err != nil {
			return nil, err
		}
	}
	admitted, err := j.Admit(ctx, source)
	if err != nil {
		return nil, err
	}
	return &Explanation{Verdict: verdict, Source: admitted[0]}, nil
}

// ownListedSource gives the tweet whose list applies, or nil if none does. It refuses if that list is not the asker's.
func (j Judge) ownListedSource(ctx context.Context, right Right, record *Record) (*Record, error) {
	sources, err := j.facts.Sources(ctx, j.at, right, []*Record{record})
	if err != nil {
		return nil, err
	}
	source := sources[0]
	if source != nil && (source.Settings[right].List == 0 || source.IsDraft) {
		return nil, nil
	}
	if !j.wrote(source) {
		return nil, errOthersList
	}
	return source, nil
}
