package access

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/internal/platform/cache"
)

// Reason is why someone has a right, or lacks it. The zero value refuses.
type Reason int

// The reasons that refuse, then those that allow.
const (
	NotListed Reason = iota
	AuthorOnly
	CannotView
	Blocked

	Public
	Author
	SourceAuthor
	Listed
	GroupMember
)

// Verdict is the rule's answer for one person, one tweet and one right.
type Verdict struct {
	Reason Reason
	// GroupID is the listed group that a GroupMember belongs to.
	GroupID int64
}

// Allowed reports whether the person has the right.
func (v Verdict) Allowed() bool { return v.Reason >= Public }

// Judge applies the rule for one person at one moment.
type Judge struct {
	facts  *Facts
	at     cache.Snapshot
	viewer *Viewer
	// ignoresBlocks is for a question that a block between two other people is no answer to.
	ignoresBlocks bool
}

// Decide gives a verdict for each record. A nil record is refused.
func (j Judge) Decide(ctx context.Context, right Right, records []*Record) ([]Verdict, error) {
	others := slices.Clone(records)
	for i, record := range records {
		if j.wrote(record) {
			others[i] = nil
		}
	}
	var shuns Shuns
	if slices.ContainsFunc(others, func(record *Record) bool { return record != nil }) {
		var err error
		if shuns, err = j.shuns(ctx); err != nil {
			return nil, err
		}
	}
	verdicts, err := j.bySource(ctx, right, others)
	if err != nil {
		return nil, err
	}
	if right == Edit {
		if err := j.requireView(ctx, others, verdicts); err != nil {
			return nil, err
		}
	}
	for i, record := range records {
		if j.wrote(record) {
			verdicts[i] = Verdict{Reason: Author}
		} else if verdicts[i].Allowed() && shuns.Parts(record.AuthorID) {
			verdicts[i] = Verdict{Reason: Blocked}
		}
	}
	return verdicts, nil
}

func (j Judge) wrote(record *Record) bool { return record != nil && record.AuthorID == j.viewer.ID }

// bySource is what each record's source grants, whoever wrote the record.
func (j Judge) bySource(ctx context.Context, right Right, records []*Record) ([]Verdict, error) {
	sources, err := j.facts.Sources(ctx, j.at, right, records)
	if err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(records))
	var undecided []int
	var lists []int64
	for i, source := range sources {
		switch {
		case source == nil:
		case source.IsDraft:
			verdicts[i].Reason = AuthorOnly
		case source.Settings[right].List == 0 && right == View:
			verdicts[i].Reason = Public
		case source.Settings[right].List == 0:
			verdicts[i].Reason = AuthorOnly
		case right == View && j.wrote(source):
			verdicts[i].Reason = SourceAuthor
		default:
			undecided, lists = append(undecided, i), append(lists, source.Settings[right].List)
		}
	}
	listed, err := j.onLists(ctx, lists)
	for n, verdict := range listed {
		verdicts[undecided[n]] = verdict
	}
	return verdicts, err
}

// requireView takes back each right to edit a tweet that the person cannot view.
func (j Judge) requireView(ctx context.Context, records []*Record, verdicts []Verdict) error {
	if !slices.ContainsFunc(verdicts, Verdict.Allowed) {
		return nil
	}
	views, err := j.bySource(ctx, View, records)
	for i, view := range views {
		if verdicts[i].Allowed() && !view.Allowed() {
			verdicts[i] = Verdict{Reason: CannotView}
		}
	}
	return err
}

// Allows is Decide for one record.
func (j Judge) Allows(ctx context.Context, right Right, record *Record) (bool, error) {
	verdicts, err := j.Decide(ctx, right, []*Record{record})
	return err == nil && verdicts[0].Allowed(), err
}
