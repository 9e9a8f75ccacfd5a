package model_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/ent/job"
	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/test/model"
)

// The first cast. Users after them only fill out lists.
const (
	ada model.UserID = iota + 1
	bob
	cyd
	dee
	eve
	fay
	admin
)

var firstCast = []model.UserID{ada, bob, cyd, dee, eve, fay, admin}

// cacheMB gives the second node so little memory that it keeps evicting.
var cacheMB = [...]int{32, 1}

// stage is a site of two nodes, and the model of what it should hold.
type stage struct {
	dice
	t     *testing.T
	world *model.World
	// extras are the users outside the cast.
	extras []model.UserID
	// made is every tweet that there has been, since removed ones must stay gone.
	made      []*model.Tweet
	uploads   []upload
	imageURLs []*imageURL
	// news is set in a run that predicts notifications.
	news *model.News
	// slugs are all that cards have had.
	slugs []string

	site    *apptest.Site
	nodes   [len(cacheMB)]*apptest.Node
	clients []*apptest.Client
	// subscribers are by node.
	subscribers [len(cacheMB)][]subscriber

	unloaded []string
	history  []string
	covered  map[string]int
}

// newStage starts a site whose background work waits for sweep, so that a test sees what comes before it too.
func newStage(t *testing.T, extras int) *stage { return newStageOn(t, apptest.NewSite(t), extras) }

func newStageOn(t *testing.T, site *apptest.Site, extras int) *stage {
	site.Server.Worker = false
	s := &stage{
		dice: newDice(), t: t, world: model.NewWorld(len(firstCast) + extras), site: site, covered: map[string]int{},
	}
	for id := admin + 1; id <= s.world.Users; id++ {
		s.extras = append(s.extras, id)
	}
	for node := range s.nodes {
		s.start(node)
	}
	s.clients = s.nodes[0].Users(int(s.world.Users))
	s.world.Admins = []model.UserID{admin}
	require.NoError(t, s.nodes[0].App.Accounts.SetAdmin(t.Context(), fmt.Sprint("user", admin), true))

	t.Cleanup(func() {
		if t.Failed() {
			t.Logf("repeat with -seed=%d; the last steps were:\n%s", *seed, strings.Join(last(20, s.history), "\n"))
		}
	})
	return s
}

func (s *stage) start(node int) {
	s.site.Store.CacheMB = cacheMB[node]
	s.nodes[node] = s.site.Start(s.t)
}

func (s *stage) anyNode() int { return s.IntN(len(s.nodes)) }

func (s *stage) nodeAfter(node int) int { return (node + 1) % len(s.nodes) }

func (s *stage) client(user model.UserID, node int) *apptest.Client {
	return s.clients[user].On(s.nodes[node])
}

// sweep does the background work, and says how many sweeps were waiting: one for each thread that was linked.
func (s *stage) sweep() int {
	app := s.nodes[s.anyNode()].App
	waiting := app.DB.Client.Job.Query().Where(job.Kind("sweep timeline")).CountX(s.t.Context())
	s.record("sweep %d threads", waiting)
	require.NoError(s.t, app.Worker.Drain(s.t.Context()))
	require.NoError(s.t, app.Images.Sweep(s.t.Context()))
	require.Zero(s.t, app.DB.Client.Job.Query().Where(job.FailuresGT(0)).CountX(s.t.Context()), "jobs that failed")
	return waiting
}

// record keeps a step for the report of a failure.
func (s *stage) record(format string, args ...any) {
	s.history = append(s.history, fmt.Sprintf("%5d  %.600s", len(s.history)+1, fmt.Sprintf(format, args...)))
}

// cover counts a case that the run has reached, if it has.
func (s *stage) cover(name string, reached bool) {
	if reached {
		s.covered[name]++
	}
}
