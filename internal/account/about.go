package account

import (
	"cmp"
	"context"
	"net/url"
	"reflect"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/profile"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	maxIntroductionLength = 2000
	maxLinks              = 10
	maxLinkLength         = 2000
	maxProfileHashtags    = 30
)

// About is what a person tells of their life.
type About struct {
	LifeRole     *string
	Introduction *string
	Links        []string
	Hashtags     []string
	Private
}

// Private is the part of About that only its owner reads.
type Private struct {
	// Birthday is as time.DateOnly, once it is clean.
	Birthday  *string
	HidesAges bool
	// OptedOut keeps them from being offered as a role model.
	OptedOut bool
}

func (a About) clean() (About, error) {
	var errs [5]error
	a.LifeRole, errs[0] = text.OptionalLine("lifeRole", a.LifeRole, maxNameLength)
	a.Introduction, errs[1] = text.OptionalBody("introduction", a.Introduction, maxIntroductionLength)
	a.Links, errs[2] = cleanLinks(a.Links)
	a.Birthday, errs[3] = cleanBirthday(a.Birthday)
	if a.Hashtags, errs[4] = text.CleanHashtags("hashtags", a.Hashtags); len(a.Hashtags) > maxProfileHashtags {
		errs[4] = fault.BadInput("hashtags", "a profile has at most %d hashtags", maxProfileHashtags)
	} else if len(a.Hashtags) == 0 {
		a.Hashtags = nil
	}
	return a, cmp.Or(errs[:]...)
}

// cleanLinks lets through only web addresses, so that a client can put them in an href.
func cleanLinks(typed []string) (links []string, err error) {
	for _, link := range typed {
		if link, err = text.Line("links", link, maxLinkLength); link == "" && err == nil {
			continue
		} else if err != nil {
			return nil, err
		}
		scheme, rest, hasScheme := strings.Cut(link, "://")
		if !hasScheme || strings.ContainsAny(scheme, "/?") {
			scheme, rest = "https", link
		}
		link = strings.ToLower(scheme) + "://" + rest
		parsed, err := url.Parse(link)
		if err != nil || parsed.Scheme != "http" && parsed.Scheme != "https" || !strings.Contains(parsed.Hostname(), ".") ||
			parsed.User != nil || strings.ContainsFunc(link, unicode.IsSpace) {
			return nil, fault.BadInput("links", "links must be web addresses, such as https://example.org/ada")
		}
		if !slices.Contains(links, link) {
			links = append(links, link)
		}
		if len(links) > maxLinks {
			return nil, fault.BadInput("links", "a profile has at most %d links", maxLinks)
		}
	}
	return links, nil
}

func cleanBirthday(typed *string) (*string, error) {
	if typed == nil || strings.TrimSpace(*typed) == "" {
		return nil, nil
	}
	day, err := text.Date("birthday", *typed)
	if err == nil && day.After(time.Now().AddDate(0, 0, 1)) {
		return nil, fault.BadInput("birthday", "birthday is in the future")
	}
	return new(day.Format(time.DateOnly)), err
}

// AgeAt is how many whole years old they were at a Unix time, in UTC. It is nil if the birthday is unknown or later.
func (a About) AgeAt(seconds int64) *int {
	if a.Birthday == nil {
		return nil
	}
	born, _ := time.Parse(time.DateOnly, *a.Birthday)
	then := time.Unix(seconds, 0).UTC()
	age := then.Year() - born.Year()
	if born.AddDate(age, 0, 0).After(then) {
		age--
	}
	if age < 0 {
		return nil
	}
	return &age
}

// Abouts gives what each user tells. It is for features to use: the private part must not reach another user.
func (a *Accounts) Abouts(ctx context.Context, ids ...int64) ([]About, error) {
	return a.abouts.Latest(ctx, ids...)
}

// AboutsWithin is Abouts as a write sees them.
func (a *Accounts) AboutsWithin(ctx context.Context, tx *changelog.Tx, ids []int64) ([]About, error) {
	return a.abouts.GetAll(ctx, cache.Within(tx), ids)
}

// About gives what a user tells the viewer, which includes the private part only if they are the same person.
func (a *Accounts) About(ctx context.Context, viewer *access.Viewer, userID int64) (about About, own bool, err error) {
	about, err = a.abouts.LatestOne(ctx, userID)
	if own = viewer.ID == userID; !own {
		about.Private = Private{}
	}
	return about, own, err
}

// AuthorAges gives, for each footprint, its author's age at the time, where the viewer may know it.
func (a *Accounts) AuthorAges(ctx context.Context, viewer *access.Viewer, tweets []*access.Tweet) ([]*int, error) {
	authors := make([]int64, len(tweets))
	for i, tweet := range tweets {
		authors[i] = tweet.AuthorID
	}
	abouts, err := a.Abouts(ctx, authors...)
	ages := make([]*int, len(tweets))
	for i, about := range abouts {
		if f := tweets[i].Footprint; f != nil && (!about.HidesAges || authors[i] == viewer.ID) {
			ages[i] = about.AgeAt(f.OccurAt)
		}
	}
	return ages, err
}

// storeAbouts writes those that differ from what is stored.
func (a *Accounts) storeAbouts(ctx context.Context, tx *changelog.Tx, users []NewUser) error {
	stored, err := a.AboutsWithin(ctx, tx, idsOf(users))
	if err != nil {
		return err
	}
	var changed []NewUser
	for i, u := range users {
		if !reflect.DeepEqual(u.About, stored[i]) {
			changed = append(changed, u)
		}
	}
	if len(changed) == 0 {
		return nil
	}
	if _, err := tx.Profile.Delete().Where(profile.IDIn(idsOf(changed)...)).Exec(ctx); err != nil {
		return err
	}
	err = tx.Profile.MapCreateBulk(changed, func(create *ent.ProfileCreate, i int) {
		u := changed[i]
		create.SetID(u.ID).SetNillableLifeRole(u.LifeRole).SetNillableIntroduction(u.Introduction).
			SetLinks(database.JoinLines(u.Links)).SetHashtags(database.JoinLines(u.Hashtags)).
			SetNillableBirthday(u.Birthday).SetHidesAges(u.HidesAges).SetOptedOut(u.OptedOut)
	}).Exec(ctx)
	if err != nil {
		return err
	}
	a.AboutChanged(tx, idsOf(changed))
	return nil
}

func idsOf(users []NewUser) []int64 {
	ids := make([]int64, len(users))
	for i, u := range users {
		ids[i] = u.ID
	}
	return ids
}

func loadAbouts(ctx context.Context, db *ent.Client, ids []int64) (map[int64]About, error) {
	rows, err := db.Profile.Query().Where(profile.IDIn(ids...)).All(ctx)
	abouts := make(map[int64]About, len(rows))
	for _, row := range rows {
		abouts[row.ID] = About{
			LifeRole: row.LifeRole, Introduction: row.Introduction,
			Links: database.SplitLines(row.Links), Hashtags: database.SplitLines(row.Hashtags),
			Private: Private{Birthday: row.Birthday, HidesAges: row.HidesAges, OptedOut: row.OptedOut},
		}
	}
	return abouts, err
}

func (a About) size() int {
	size := 96
	for _, part := range slices.Concat(a.Links, a.Hashtags, []string{text.OrEmpty(a.LifeRole), text.OrEmpty(a.Introduction)}) {
		size += 16 + len(part)
	}
	return size
}
