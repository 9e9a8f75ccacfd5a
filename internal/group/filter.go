package group

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/idset"
)

// Filter is a value of GroupFilter, or Unblocked.
type Filter string

// The filters. Unblocked is Accepted and NotAccepted together.
const (
	Unblocked   Filter = ""
	Accepted    Filter = "ACCEPTED"
	NotAccepted Filter = "NOT_ACCEPTED"
	Blocked     Filter = "BLOCKED"
)

// matching gives the groups in the order asked, with nil for each that the viewer may not read or that fails the filter.
func (g *Groups) matching(ctx context.Context, viewer *access.Viewer, only Filter, ids []int64) ([]*Group, error) {
	return access.Consult(ctx, g.door, viewer, func(j access.Judge) ([]*Group, error) {
		groups, err := g.readable(ctx, j.At(), viewer, ids)
		if err != nil || !slices.ContainsFunc(groups, func(found *Group) bool { return found != nil }) {
			return groups, err
		}
		shuns, err := g.door.Shuns.Get(ctx, j.At(), viewer.ID)
		if err != nil {
			return nil, err
		}
		for i, found := range groups {
			if found == nil || only == Unblocked && !shuns.Parts(found.CreatorID) {
				continue
			}
			class, err := g.classify(ctx, j, viewer, shuns, found)
			if err != nil {
				return nil, err
			}
			if class != only && (only != Unblocked || class == Blocked) {
				groups[i] = nil
			}
		}
		return groups, nil
	})
}

// classify says which of Accepted, NotAccepted and Blocked a group is to the viewer.
func (g *Groups) classify(
	ctx context.Context, j access.Judge, viewer *access.Viewer, shuns access.Shuns, of *Group,
) (Filter, error) {
	if idset.Has(shuns.Blocks, of.CreatorID) {
		return Blocked, nil
	}
	given, err := g.responses.Get(ctx, j.At(), viewer.ID)
	if given.accept(viewer.ID, of) || err != nil {
		return Accepted, err
	}
	// One person's block does not stop a cohort from being nested, so someone who blocks the viewer could still reach
	// them that way.
	if idset.Has(shuns.BlockedBy, of.CreatorID) {
		if how, err := j.Membership(ctx, of.ID); how == "NESTED" || err != nil {
			return Blocked, err
		}
	}
	return NotAccepted, nil
}
