package leak

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"github.com/pharos-server/pharos/internal/apptest"
)

const (
	present = "Waiting tables in a restaurant"
	goal    = "Airline pilot"
	// secretGoal would be the best match of all.
	secretGoal = goal + " " + marker
)

// The outsider asks. The author and the member have public stories too.
const (
	baker      = outsider + 1 + iota
	nurse      // hides their ages
	recluse    // has one public footprint, which is no path
	optedOut   // has a public path to the goal
	lastPerson = optedOut
)

// stepID names the nth footprint of a person's life.
func stepID(userID, n int) string { return fmt.Sprintf("%s0000001%02d%03d", idPrefix, userID, n) }

func step(userID, n int, title string) line {
	return line{"id": stepID(userID, n), "authorId": userID, "title": title, "createTime": longAgo + n}.at(400 * n)
}

// publicStories number their footprints evenly, which leaves room for secrets.
func publicStories() []line {
	return []line{
		step(outsider, 2, present),
		step(author, 2, "Waiter at a diner"), step(author, 4, "Flight school"), step(author, 6, "Captain of a passenger jet"),
		step(member, 2, "Serving in a cafe"), step(member, 4, "Flying cargo planes"),
		step(baker, 2, "Washing dishes"), step(baker, 4, "Opened a bakery"),
		step(nurse, 2, "Barista"), step(nurse, 4, "Nurse on a night ward"),
		step(recluse, 2, present),
	}
}

// startMatching gives a site whose stories are embedded, and stay as they are until AwaitStories.
func startMatching(t *testing.T, private map[int]object, lines ...line) (*site, *apptest.Site) {
	t.Helper()
	stores := apptest.NewSite(t).WithModel(t)
	stores.Server.Worker = false
	s := &site{Node: stores.Start(t), t: t}
	var people []line
	for id := author; id <= lastPerson; id++ {
		person := user(id, fmt.Sprint("person", id))
		for key, value := range private[id] {
			person.with(key, value)
		}
		people = append(people, person)
	}
	s.load(slices.Concat(people, publicStories(), lines)...)
	s.AwaitStories()
	return s, stores
}

func roleModels(c *apptest.Client) []gjson.Result {
	return c.Do(`query($goal: String!) { roleModels(goal: $goal) {
		user { id } score startAge endAge footprints { id title } likePresent { id } likeGoal { id }
	} }`, object{"goal": goal}).Get("roleModels").Array()
}

// Only what is public makes a match, so being on a list makes no difference either.
func TestRoleModelsAreTheSameWithoutTheSecrets(t *testing.T) {
	t.Parallel()
	asker := []int{outsider}
	with, _ := startMatching(t,
		map[int]object{
			member:   {"birthday": membersBirthday},
			nurse:    {"birthday": authorsBirthday, "showAges": false},
			optedOut: {"matchable": false},
		},
		step(author, 1, present+" "+marker).restricted(nil, nil, nil),
		step(author, 3, secretGoal).draft(),
		step(author, 5, secretGoal).restricted([]int{member}, nil, nil),
		step(author, 7, secretGoal), // hidden below
		step(baker, 5, secretGoal).draft().restricted(asker, nil, asker),
		step(nurse, 5, secretGoal).restricted(nil, nil, nil),
		step(recluse, 3, secretGoal).restricted(asker, nil, nil),
		step(recluse, 5, secretGoal).draft(),
		step(optedOut, 2, present), step(optedOut, 4, goal),
		secret(quietBowl, member, 9).bowlFor(stepID(author, 6)).restricted([]int{author}, nil, nil),
		answered(baker, "DIRECTION", secretGoal), answered(nurse, "MOTIVE", present+" "+marker),
	)
	with.hide(stepID(author, 7))
	with.AwaitStories()
	without, _ := startMatching(t, map[int]object{member: {"birthday": "1970-04-05"}})

	got, want := roleModels(with.As(outsider)), roleModels(without.As(outsider))
	require.Len(t, want, 4, "all but the asker who have two public footprints")
	require.Len(t, got, len(want))
	for i := range want {
		assert.InEpsilon(t, want[i].Get("score").Float(), got[i].Get("score").Float(), 1e-3)
		const rest = "{user,startAge,endAge,footprints,likePresent,likeGoal}"
		assert.JSONEq(t, want[i].Get(rest).Raw, got[i].Get(rest).Raw)
		assert.Equal(t, got[i].Get("user.id").Int() == member, got[i].Get("startAge").Type != gjson.Null, got[i].Raw)
	}

	for _, field := range needModel {
		op := servedOperation(field)
		variables := fill(op.inputs, choice{[]string{"limitOf5"}, 1}) // longer lists within a list cost too much
		for _, via := range op.transports() {
			answer := via.send(t, with.As(outsider), op.document, variables)
			require.NotEmpty(t, answer.Get("data."+field).Array(), answer.Body)
			for _, secret := range []string{marker, authorsBirthday, membersBirthday, quietBowl} {
				assert.NotContains(t, answer.Body, secret, "%s by %s", field, via.name)
			}
			assert.Equal(t, "UNAUTHENTICATED", via.send(t, with.Client, op.document, variables).Code())
		}
	}
}

// The worker is off, so the index still holds what is withdrawn.
func TestRoleModelsObeyAChangeAtOnceOnEveryNode(t *testing.T) {
	t.Parallel()
	site, stores := startMatching(t, map[int]object{author: {"birthday": authorsBirthday}})
	askers := []*apptest.Client{site.As(outsider), site.As(outsider).On(stores.Start(t))}
	profile := func(input object) {
		site.As(author).Do(`mutation($input: UpdateProfileInput!) { updateProfile(input: $input) { id } }`,
			object{"input": input})
	}
	for n, change := range []struct {
		name string
		do   func(id string)
		// gone is what answers have until the change. Left empty, it is the id of a new footprint at the goal.
		gone string
	}{
		{name: "hidden", do: site.hide},
		{name: "for the asker only", do: func(id string) { site.setPermissions(id, onlyFor(outsider)) }},
		{name: "edited", do: func(id string) { site.edit(author, id, "That was a joke") }},
		{name: "removed", do: site.remove},
		{name: "ages hidden", do: func(string) { profile(object{"showAges": false}) }, gone: `"startAge":4`},
		{name: "opted out", do: func(string) { profile(object{"matchable": false}) }, gone: `"user":{"id":"1"}`},
	} {
		id, gone := stepID(author, 7+n), change.gone
		if gone == "" {
			// With no other footprint at the goal, this one ends the stretch.
			site.load(step(author, 7+n, goal))
			site.AwaitStories()
			gone = id
		}
		for _, asker := range askers {
			require.Contains(t, fmt.Sprint(roleModels(asker)), gone, "before it is %s", change.name)
		}
		change.do(id)
		for _, asker := range slices.Backward(askers) {
			found := roleModels(asker)
			assert.NotEmpty(t, found, change.name)
			assert.NotContains(t, fmt.Sprint(found), gone, change.name)
		}
		if change.name == "edited" {
			site.remove(id)
		}
	}
}
