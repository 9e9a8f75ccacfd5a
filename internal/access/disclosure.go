package access

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/internal/idset"
)

// AudienceKind is a value of the enum Audience.
type AudienceKind string

// The kinds.
const (
	Everyone    AudienceKind = "PUBLIC"
	SetByCaller AudienceKind = "SET_BY_CALLER"
	SetByOther  AudienceKind = "SET_BY_OTHER"
	Unpublished AudienceKind = "DRAFT"
	NoAudience  AudienceKind = "DETACHED"
)

// AudienceKinds says whose view list, if any, applies to each tweet as it now stands.
func (d *Door) AudienceKinds(ctx context.Context, viewer *Viewer, tweets []*Tweet) ([]AudienceKind, error) {
	return Consult(ctx, d, viewer, func(j Judge) ([]AudienceKind, error) { return j.AudienceKinds(ctx, tweets) })
}

// AudienceKinds is the door's method at the judge's moment.
func (j Judge) AudienceKinds(ctx context.Context, tweets []*Tweet) ([]AudienceKind, error) {
	records, err := j.facts.Records(ctx, j.at, SeqsOf(tweets))
	if err != nil {
		return nil, err
	}
	audiences, err := j.facts.Audiences(ctx, j.at, records...)
	kinds := make([]AudienceKind, len(tweets))
	for i, audience := range audiences {
		switch {
		case audience.Everyone:
			kinds[i] = Everyone
		case audience.SetterID == 0:
			kinds[i] = NoAudience
		case audience.ListID == 0:
			kinds[i] = Unpublished
		case audience.SetterID == j.viewer.ID:
			kinds[i] = SetByCaller
		default:
			kinds[i] = SetByOther
		}
	}
	return kinds, err
}

// Disclosure is what a viewer may know of the list that applies to a tweet.
type Disclosure struct {
	SetterID int64
	// IsKept says that a reply kept the list when a tweet above it became public.
	IsKept bool
	// ViewerGroupIDs are the list's groups that the viewer is a member of.
	ViewerGroupIDs []int64
	// List is nil unless the viewer set it, or it is shown to its audience and they are in that.
	List *List
}

// Disclosures gives one for each tweet as it now stands, or nil if no list applies or the viewer may no longer see it.
func (d *Door) Disclosures(ctx context.Context, viewer *Viewer, tweets []*Tweet) ([]*Disclosure, error) {
	return Consult(ctx, d, viewer, func(j Judge) ([]*Disclosure, error) {
		records, err := d.Records(ctx, j.at, SeqsOf(tweets))
		if err != nil {
			return nil, err
		}
		return j.disclose(ctx, records)
	})
}

func (j Judge) disclose(ctx context.Context, records []*Record) ([]*Disclosure, error) {
	sources, err := j.facts.Sources(ctx, j.at, View, records)
	if err != nil {
		return nil, err
	}
	subjects, err := j.facts.subjects(ctx, j.at, records)
	if err != nil {
		return nil, err
	}
	p, places, err := j.places(ctx, subjects)
	if err != nil {
		return nil, err
	}
	disclosures := make([]*Disclosure, len(records))
	for i, s := range subjects {
		if s.audience.ListID == 0 || !p.view(&s, places[i]).Allowed() {
			continue
		}
		// Deciding the places has loaded every list but the viewer's own.
		list, err := j.facts.Lists.Get(ctx, j.at, s.audience.ListID)
		if err != nil {
			return nil, err
		}
		groups, err := j.Groups(ctx)
		if err != nil {
			return nil, err
		}
		disclosures[i] = &Disclosure{
			SetterID: s.audience.SetterID, IsKept: sources[i].KeptFromID != 0,
			ViewerGroupIDs: slices.DeleteFunc(slices.Clone(list.GroupIDs), func(id int64) bool { return !idset.Has(groups, id) }),
		}
		if p.is(s.audience.SetterID) || sources[i].ShowsList && places[i].Allowed() {
			disclosures[i].List = &list
		}
	}
	return disclosures, nil
}
