// Package match finds role models: people who were once where the asker is now, and later got to the asker's goal.
//
// A write marks its author's story stale. The worker embeds the texts that are new and stores the story in SQL, from
// where a vector index follows. The index only proposes people; each answer is checked at the door.
package match

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/semaphore"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/embedding"
	"github.com/pharos-server/pharos/internal/platform/paging"
	"github.com/pharos-server/pharos/internal/platform/vector"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	// MaxRoleModels is the most people in one answer.
	MaxRoleModels = 20
	maxGoalLength = 500
	// candidatesEach is how many people the index proposes for each place in the answer, beyond a few to spare.
	candidatesEach, spareCandidates = 6, 32
	// patience is how long a request waits for the model to load, for the index to fill, or for its goal to be embedded.
	patience = 10 * time.Second
)

// RoleModel is one person, and the stretch of their life that matches.
type RoleModel struct {
	Score float64
	// Footprints are in life order, from LikePresent to LikeGoal.
	Footprints []*access.Tweet
	// LikePresent is nil if the asker has told nothing of themselves.
	LikePresent, LikeGoal *access.Tweet
}

// Config is what a Matcher is built from.
type Config struct {
	DB       *database.DB
	Log      *changelog.Log
	Door     *access.Door
	Accounts *account.Accounts
	Models   *embedding.Source
	Indexes  *vector.Store
	Weights  config.MatchWeights
}

// Matcher keeps the stories and searches them.
type Matcher struct {
	Config
	// following lets one caller at a time bring the index up to date.
	following *semaphore.Weighted
}

// New loads nothing until there is something to embed.
func New(c Config) *Matcher { return &Matcher{Config: c, following: semaphore.NewWeighted(1)} }

// RoleModels gives the best few for the viewer's goal.
func (m *Matcher) RoleModels(ctx context.Context, viewer *access.Viewer, goal string, limit int) ([]*RoleModel, error) {
	typed, err := text.OptionalBody("goal", &goal, maxGoalLength)
	if typed == nil && err == nil {
		err = fault.BadInput("goal", "goal is empty; say what you want to become")
	}
	for _, err := range []error{viewer.SignedIn(), err, paging.CheckLimit(limit, MaxRoleModels)} {
		if err != nil {
			return nil, err
		}
	}
	s, err := m.prepare(ctx, viewer)
	if err != nil {
		return nil, err
	}
	asked, err := m.wishOf(ctx, s.model, viewer.ID, *typed)
	if err != nil {
		return nil, err
	}

	sharpening, sharpenCtx := errgroup.WithContext(ctx)
	for _, side := range []*[]float32{&asked.present, &asked.goal} {
		if *side != nil {
			sharpening.Go(func() (err error) {
				*side, err = s.sharpen(sharpenCtx, s.space.centred(*side))
				return err
			})
		}
	}
	if err := sharpening.Wait(); err != nil {
		return nil, err
	}
	return s.roleModels(ctx, asked.contrasted(), limit)
}

// prepare gives a search of all the stories that are stored.
func (m *Matcher) prepare(ctx context.Context, viewer *access.Viewer) (*search, error) {
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	model, err := m.Models.Model(waiting)
	if err != nil {
		return nil, modelFailure(err)
	}
	stored, err := m.corpusFor(ctx, model)
	if err != nil {
		return nil, err
	}
	if rebuilding, err := m.staleUpTo(ctx, stored.BeginPosition); err != nil {
		return nil, err
	} else if rebuilding > 0 {
		return nil, unavailable(nil, "the stories are being rebuilt for a new model or new weights; %d are left", rebuilding)
	}
	if err := m.follow(waiting, stored); errors.Is(waiting.Err(), context.DeadlineExceeded) && err != nil {
		return nil, unavailable(err, "the vector index is slow to answer, or still being filled")
	} else if err != nil {
		return nil, err
	}
	suspended, err := m.Accounts.SuspendedIDs(ctx)
	if err != nil {
		return nil, err
	}
	shuns, err := m.Door.ShunsOf(ctx, viewer)
	return &search{
		Matcher: m, viewer: viewer, shuns: shuns, suspended: suspended, model: model, index: m.indexOf(stored), space: spaceOf(stored),
	}, err
}

// unavailable has a cause that the caller may read, and one for the log that may be nil.
func unavailable(logged error, format string, args ...any) error {
	return &fault.Error{
		Code: fault.CodeUnavailable, Message: "role models cannot be found right now: " + fmt.Sprintf(format, args...),
		RetryAfter: 5 * time.Second, Cause: logged,
	}
}

func modelFailure(err error) error { return unavailable(err, "%s", embedding.Cause(err)) }

func indexFailure(err error) error {
	if err == nil {
		return nil
	}
	return unavailable(err, "the vector index cannot be reached")
}
