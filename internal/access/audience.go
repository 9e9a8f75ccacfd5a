package access

import "context"

// Audience is a value of the enum of that name: as much as any viewer may know of who else sees a tweet.
type Audience string

// The audiences.
const (
	Everyone    Audience = "PUBLIC"
	SetByCaller Audience = "SET_BY_CALLER"
	SetByOther  Audience = "SET_BY_OTHER"
	Unpublished Audience = "DRAFT"
)

// Audiences says whose view list, if any, applies to each tweet as it now stands.
func (d *Door) Audiences(ctx context.Context, viewer *Viewer, tweets []*Tweet) ([]Audience, error) {
	return Consult(ctx, d, viewer, func(j Judge) ([]Audience, error) { return j.Audiences(ctx, tweets) })
}

// Audiences is the door's method at the judge's moment.
func (j Judge) Audiences(ctx context.Context, tweets []*Tweet) ([]Audience, error) {
	records, err := j.facts.Tweets.GetAll(ctx, j.at, SeqsOf(tweets))
	if err != nil {
		return nil, err
	}
	sources, err := j.facts.Sources(ctx, j.at, View, records)
	audiences := make([]Audience, len(tweets))
	for i, source := range sources {
		switch {
		case source == nil: // removed since it came through the door
			audiences[i] = SetByOther
		case source.IsDraft:
			audiences[i] = Unpublished
		case source.Settings[View].List == 0:
			audiences[i] = Everyone
		case j.wrote(source):
			audiences[i] = SetByCaller
		default:
			audiences[i] = SetByOther
		}
	}
	return audiences, err
}
