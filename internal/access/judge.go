package access

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/internal/idset"
	"github.com/pharos-server/pharos/internal/platform/cache"
)

// Judge gathers the facts for the rule, and applies it for one person at one moment.
type Judge struct {
	facts  *Facts
	at     cache.Snapshot
	viewer *Viewer
	// askerID is set when someone else asks about the viewer. Blocks that the asker has no part in are no answer to them.
	askerID int64
}

// Decide gives a verdict for each record. A nil record is refused.
func (j Judge) Decide(ctx context.Context, right Right, records []*Record) ([]Verdict, error) {
	subjects, err := j.facts.subjects(ctx, j.at, records)
	if err != nil {
		return nil, err
	}
	if right == View {
		return j.views(ctx, subjects)
	}
	p, verdicts, err := j.places(ctx, subjects)
	if err != nil {
		return nil, err
	}
	if right == Edit {
		onLists, err := j.onEditLists(ctx, records)
		for i, onList := range onLists {
			verdicts[i] = p.edit(&subjects[i], verdicts[i], onList)
		}
		return verdicts, err
	}
	roots, err := j.facts.Roots(ctx, j.at, records)
	for i, root := range roots {
		verdicts[i] = p.reply(&subjects[i], verdicts[i], root)
	}
	return verdicts, err
}

// Verdict is Decide for one record.
func (j Judge) Verdict(ctx context.Context, right Right, record *Record) (Verdict, error) {
	verdicts, err := j.Decide(ctx, right, []*Record{record})
	if err != nil {
		return Verdict{}, err
	}
	return verdicts[0], nil
}

// Allows is Verdict without the reason.
func (j Judge) Allows(ctx context.Context, right Right, record *Record) (bool, error) {
	verdict, err := j.Verdict(ctx, right, record)
	return verdict.Allowed(), err
}

// IsIn reports whether the viewer has a place in an audience.
func (j Judge) IsIn(ctx context.Context, audience Audience) (bool, error) {
	_, places, err := j.places(ctx, []subject{{audience: audience}})
	return err == nil && places[0].Allowed(), err
}

func (j Judge) wrote(record *Record) bool { return record != nil && record.AuthorID == j.viewer.ID }

func (j Judge) views(ctx context.Context, subjects []subject) ([]Verdict, error) {
	p, verdicts, err := j.places(ctx, subjects)
	for i, place := range verdicts {
		verdicts[i] = p.view(&subjects[i], place)
	}
	return verdicts, err
}

// places gives the viewer as the rule knows them, and their place in each subject's audience.
func (j Judge) places(ctx context.Context, subjects []subject) (p person, places []Verdict, err error) {
	if len(subjects) == 0 {
		return p, nil, nil
	}
	p = person{id: j.viewer.ID, pastOwnBlocks: j.viewer.pastOwnBlocks}
	if p.shuns, err = j.shuns(ctx); err != nil {
		return p, nil, err
	}
	places = make([]Verdict, len(subjects))
	var lists []int64
	for i := range subjects {
		switch audience := subjects[i].audience; {
		case audience.Everyone:
			places[i].Reason = Public
		case p.is(audience.SetterID):
			places[i].Reason = SourceAuthor
		case audience.ListID == 0:
			places[i].Reason = AuthorOnly
		case p.id != 0:
			lists = append(slices.Grow(lists, len(subjects)-i), audience.ListID)
		}
	}
	return p, places, j.fillFromLists(ctx, places, lists)
}

func (j Judge) onEditLists(ctx context.Context, records []*Record) ([]Verdict, error) {
	sources, err := j.facts.Sources(ctx, j.at, Edit, records)
	if err != nil {
		return nil, err
	}
	verdicts := make([]Verdict, len(records))
	var lists []int64
	for i, source := range sources {
		if source == nil || source.IsDraft || source.Settings[Edit].List == 0 || j.wrote(records[i]) {
			verdicts[i].Reason = AuthorOnly
		} else {
			lists = append(lists, source.Settings[Edit].List)
		}
	}
	return verdicts, j.fillFromLists(ctx, verdicts, lists)
}

// fillFromLists decides the verdicts that are still NotListed, each by the next list.
func (j Judge) fillFromLists(ctx context.Context, verdicts []Verdict, ids []int64) error {
	if j.viewer.ID == 0 || len(ids) == 0 {
		return nil
	}
	lists, err := j.facts.Lists.GetAll(ctx, j.at, ids)
	if err != nil {
		return err
	}
	var groups []int64
	if slices.ContainsFunc(lists, func(list List) bool { return len(list.GroupIDs) > 0 }) {
		if groups, err = j.Groups(ctx); err != nil {
			return err
		}
	}
	for i := range verdicts {
		if verdicts[i].Reason != NotListed {
			continue
		}
		list := lists[0]
		if lists = lists[1:]; idset.Has(list.UserIDs, j.viewer.ID) {
			verdicts[i].Reason = Listed
		} else if n := slices.IndexFunc(list.GroupIDs, func(id int64) bool { return idset.Has(groups, id) }); n >= 0 {
			verdicts[i] = Verdict{Reason: GroupMember, GroupID: list.GroupIDs[n]}
		}
	}
	return nil
}

func (f *Facts) subjects(ctx context.Context, at cache.Snapshot, records []*Record) ([]subject, error) {
	sources, err := f.Sources(ctx, at, View, records)
	if err != nil {
		return nil, err
	}
	subjects := make([]subject, len(records))
	for i, r := range records {
		if r != nil {
			subjects[i] = subject{authorID: r.AuthorID, starterID: r.StarterID, audience: audienceOf(sources[i]), visibility: r.Visibility}
		}
	}
	return subjects, f.complete(ctx, at, subjects)
}

// complete adds what is known of the subjects' authors.
func (f *Facts) complete(ctx context.Context, at cache.Snapshot, subjects []subject) error {
	if len(subjects) == 0 {
		return nil
	}
	erased, err := f.erasures.Get(ctx, at, 0)
	if err != nil {
		return err
	}
	var starters []int64
	for i := range subjects {
		s := &subjects[i]
		if s.authorIsErased = idset.Has(erased, s.authorID); s.isUnderOther() && !endsWith(starters, s.starterID) {
			starters = append(starters, s.starterID)
		}
	}
	if len(starters) == 0 {
		return nil
	}
	shuns, err := f.Shuns.GetAll(ctx, at, starters)
	if err != nil {
		return err
	}
	for i := range subjects {
		if s := &subjects[i]; s.isUnderOther() {
			if s.starterID != starters[0] {
				starters, shuns = starters[1:], shuns[1:]
			}
			s.starterBlocksAuthor = idset.Has(shuns[0].Blocks, s.authorID)
		}
	}
	return nil
}

// isUnderOther reports whether the subject is a reply in a conversation that someone else began.
func (s *subject) isUnderOther() bool { return s.starterID > 0 && s.starterID != s.authorID }

func endsWith(ids []int64, id int64) bool { return len(ids) > 0 && ids[len(ids)-1] == id }
