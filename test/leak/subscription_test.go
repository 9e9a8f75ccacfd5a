package leak

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pharos-server/pharos/internal/apptest"
)

// script causes the events of one subscription. Events come in order, so one that has not come by the time of a later
// sentinel never will.
type script struct {
	needsSignIn bool
	// suits reports whether a sentinel can be made for these variables. Nil suits all.
	suits func(variables object) bool
	// secretly causes events that are for insiders only.
	secretly func(s *site, variables object)
	// openly causes the sentinel, an event for everyone that has this content.
	openly func(s *site, variables object, content string)
}

var scripts = map[string]script{
	"tweetAdded":   {suits: hasPublicParent, secretly: postSecrets, openly: postSentinel},
	"tweetChanged": {secretly: changeSecrets, openly: changeSentinel},

	"notificationAdded": {needsSignIn: true, secretly: mentionInSecret, openly: mentionInSentinel},
}

func (sc script) calls(op *operation) (calls []object) {
	for _, variables := range op.calls() {
		if sc.suits == nil || sc.suits(variables) {
			calls = append(calls, variables)
		}
	}
	return calls
}

// subscribe opens a stream by each transport.
func subscribe(c *apptest.Client, document string, variables object) (streams []*apptest.Stream) {
	for _, over := range apptest.Transports {
		streams = append(streams, c.Subscribe(over, document, variables))
	}
	return streams
}

// subject is the route to the tweet that an event is about.
func (op *operation) subject() string {
	if slices.Contains(op.routes, op.field+".tweet") {
		return op.field + ".tweet"
	}
	return op.routes[0]
}

// readUntil gives the events up to the first whose subject has this text, and hangs up. An earlier event may have it too,
// such as among its author's tweets.
func readUntil(t *testing.T, stream *apptest.Stream, op *operation, text string) (events []apptest.Response) {
	t.Helper()
	defer stream.Close()
	for {
		event, open := stream.Receive()
		require.True(t, open, "the stream ended after %v", events)
		require.False(t, event.Get("errors").Exists(), event.Body)
		if events = append(events, event); strings.Contains(event.Get("data."+op.subject()+".content").Str, text) {
			return events
		}
	}
}

func TestASubscriberCannotTellThatThereAreSecrets(t *testing.T) {
	t.Parallel()
	for name, role := range roles {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site, twin := siteWithSecrets(t, role), siteWithoutSecrets(t, role)
			with, without := newCaller(t, site, role.userID()).client, newCaller(t, twin, role.userID()).client
			for _, op := range servedOperations(t, ast.Subscription) {
				script := scripts[op.field]
				if script.needsSignIn && role.signedOut {
					continue
				}
				site.settle() // what the script before left undone is no part of this one
				twin.settle()
				for i, variables := range script.calls(op) {
					got, want := subscribe(with, op.document, variables), subscribe(without, op.document, variables)
					sentinel := fmt.Sprintf("Sentinel %d of %s.", i, op.field)
					script.secretly(site, variables)
					script.openly(site, variables, sentinel)
					script.openly(twin, variables, sentinel)
					for n, over := range apptest.Transports {
						expected, heard := readUntil(t, want[n], op, sentinel), readUntil(t, got[n], op, sentinel)
						require.Equal(t, masked(expected), masked(heard),
							"%s by %s with %v", op.field, over, variables)
					}
				}
			}
		})
	}
}

// The control: the events that an outsider misses do happen, for every call, and lead to secrets by every route.
func TestAnInsiderHearsTheSecretsByEveryRoute(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	insider := site.As(member)
	for _, op := range servedOperations(t, ast.Subscription) {
		script, reached := scripts[op.field], map[string]bool{}
		site.settle()
		for i, variables := range script.calls(op) {
			streams := subscribe(insider, op.document, variables)
			sentinel := fmt.Sprintf("Sentinel %d of %s.", i, op.field)
			script.secretly(site, variables)
			script.openly(site, variables, sentinel)
			for n, over := range apptest.Transports {
				var heard bool
				for _, event := range readUntil(t, streams[n], op, sentinel) {
					for _, route := range op.routes {
						contents := valuesAt(event.Get("data"), strings.Split(route+".content", "."))
						if strings.Contains(fmt.Sprint(contents), secretContent) {
							reached[route+string(over)], heard = true, heard || route == op.subject()
						}
					}
				}
				assert.True(t, heard, "%s by %s with %v has no secret event", op.field, over, variables)
			}
		}
		for _, route := range op.routes {
			for _, over := range apptest.Transports {
				assert.True(t, reached[route+string(over)] || neverHidden.MatchString(route), "%s by %s", route, over)
			}
		}
	}
}
