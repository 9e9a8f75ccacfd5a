// Package match tests role-model matching through the API, with the real model, on exact search and on Qdrant.
package match

import (
	"fmt"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/testenv"
)

type vars = apptest.Vars

// The people. Each has one footprint every two years from 2010.
const (
	asker = iota + 1
	nurseToDeveloper
	developerToNurse
	bakerToDeveloper
	nurseToChef
	teacherToPilot
	oneFootprint
	newcomer
)

var lives = map[int][]string{
	asker:            {"Waiter", "Hospital nurse"},
	nurseToDeveloper: {"Lifeguard", "Ward nurse", "Evening classes", "Software developer", "Retired to a boat"},
	developerToNurse: {"Software developer", "Ward nurse"},
	bakerToDeveloper: {"Baker", "Software developer"},
	nurseToChef:      {"Ward nurse", "Restaurant chef"},
	teacherToPilot:   {"小學老師", "民航機師"},
	oneFootprint:     {"Nurse turned software developer"},
}

const toDevelop = "I want to become a software developer"

func footprintID(user, n int) string { return fmt.Sprintf("00000000-0000-4000-8000-%06d%06d", user, n) }

type community struct {
	*apptest.Node
	site  *apptest.Site
	users []*apptest.Client
}

// onBothIndexes runs a test on a community whose stories are made. No worker runs, so the index lags from then on.
func onBothIndexes(t *testing.T, test func(*testing.T, community)) {
	t.Parallel()
	for _, index := range []string{"exact", "qdrant"} {
		t.Run(index, func(t *testing.T) {
			site := apptest.NewSite(t).WithModel(t)
			if site.Server.Worker = false; index == "qdrant" {
				site.Store.QdrantURL = testenv.Qdrant(t)
			}
			c := populate(t, site)
			c.AwaitStories()
			test(t, c)
		})
	}
}

func populate(t *testing.T, site *apptest.Site) community {
	c := community{Node: site.Start(t), site: site}
	c.users = c.Users(newcomer)
	var lines []string
	for user, titles := range lives {
		for n, title := range titles {
			lines = append(lines, fmt.Sprintf(`{"type":"footprint","id":%q,"authorId":%d,"title":%q,"occurAt":"%d-06-01"}`,
				footprintID(user, n), user, title, 2010+2*n))
		}
	}
	c.Import(lines...)
	return c
}

const roleModels = `query($goal: String!, $limit: Int! = 8) { roleModels(goal: $goal, limit: $limit) {
	user { id followerCount } score startAge endAge footprints { title } likePresent { title } likeGoal { title } } }`

func ask(c *apptest.Client, goal string) gjson.Result {
	return c.Do(roleModels, vars{"goal": goal}).Get("roleModels")
}

func peopleIn(answer gjson.Result) (ids []int) {
	for _, id := range answer.Get("#.user.id").Array() {
		ids = append(ids, int(id.Int()))
	}
	return ids
}

func updateProfile(c *apptest.Client, input vars) {
	c.Do(`mutation($input: UpdateProfileInput!) { updateProfile(input: $input) { id } }`, vars{"input": input})
}
