package access

import (
	"context"

	"github.com/google/uuid"

	"github.com/pharos-server/pharos/internal/fault"
)

// Explanation is a verdict with the tweet whose list it rests on.
type Explanation struct {
	Verdict
	// Source is nil when no list is involved, or the asker may not see the reply that kept their list.
	Source *Tweet

	hasList bool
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
		if err == nil && !explanation.hasList && !j.wrote(record) {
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
	other := Judge{facts: j.facts, at: j.at, viewer: &Viewer{ID: userID}, askerID: j.viewer.ID}
	if userID == j.viewer.ID {
		other = j
	}
	verdict, err := other.Verdict(ctx, right, record)
	if err != nil {
		return nil, err
	}
	if right == Edit && userID != j.viewer.ID && verdict.Reason != NotListed && verdict.Reason != AuthorOnly {
		// They wrote it or are on the edit list, so their place in the audience decided.
		audience, err := j.facts.Audience(ctx, j.at, record)
		if err != nil {
			return nil, err
		}
		if audience.ListID != 0 && audience.SetterID != j.viewer.ID && audience.SetterID != userID {
			return nil, errOthersList
		}
	}
	explanation := &Explanation{Verdict: verdict}
	if source != nil {
		explanation.hasList = true
		admitted, err := j.AdmitSeqs(ctx, source.Seq)
		if err != nil {
			return nil, err
		}
		explanation.Source = admitted[0]
	}
	return explanation, nil
}

// ownListedSource gives the tweet whose list applies, or nil if none does. It refuses if that list is not the asker's.
func (j Judge) ownListedSource(ctx context.Context, right Right, record *Record) (*Record, error) {
	sources, err := j.facts.Sources(ctx, j.at, right, []*Record{record})
	if err != nil {
		return nil, err
	}
	source := sources[0]
	if source == nil || source.Settings[right].List == 0 || source.IsDraft {
		return nil, nil
	}
	setterID := source.AuthorID
	if right == View {
		setterID = audienceOf(source).SetterID
	}
	if setterID != j.viewer.ID {
		return nil, errOthersList
	}
	return source, nil
}
