package leak

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/vektah/gqlparser/v2/ast"
)

// The control: the operations that tell an outsider nothing do work, and do lead to the secrets.
func TestAnInsiderGetsTheSecretsByEveryRoute(t *testing.T) {
	t.Parallel()
	site := siteWithSecrets(t, role{})
	require.NoError(t, site.App.Accounts.SetAdmin(t.Context(), "author", true))
	insider := newCaller(t, site, author)

	unseen := []string{
		secretContent, secretHashtag, secretLocation, secretRevision, secretGroup, secretEmail, secretAlt,
		secretAnswer, authorsBirthday, `"showAges":false`, `"matchable":false`,
		fmt.Sprintf(`"viewPermissionsUserIds":["%d","%d"]`, member, outsider),
	}
	for _, op := range servedOperations(t, ast.Query, ast.Mutation) {
		if prepare := preparations[op.field]; prepare != nil {
			prepare(site)
		}
		missing := goals(op)
		calls, transports := op.calls(), op.transports()
		for i := 0; i < len(calls)*len(transports) && len(missing) > 0; i++ {
			variables, via := calls[i/len(transports)], transports[i%len(transports)]
			for _, answer := range insider.call(op, via, variables) {
				unseen = slices.DeleteFunc(unseen, func(s string) bool { return strings.Contains(answer.Body, s) })
				for _, reached := range reachedGoals(op, via, variables, answer.Get("data")) {
					delete(missing, reached)
				}
			}
		}
		assert.Empty(t, missing, "%s is not put to the test", op.field)
	}
	assert.Empty(t, unseen, "no operation gives these secrets")
}

// preparations fill the insider's own lists, just before the field that reads each.
var preparations = map[string]func(*site){
	"mutedUsers": func(s *site) { s.As(author).Do(`mutation { muteUser(id: 2) { id } }`, nil) },
	"ownerlessGroups": func(s *site) {
		const suspended = 9
		s.load(user(suspended, "suspended").with("suspendedReason", "Spam"),
			group(ownerlessGroup, "Ownerless", suspended, []int{member}, nil))
	},
	"reports": func(s *site) {
		s.report(member, secretRoot)
		s.report(author, quietBowl)
	},
	"auditLog": func(s *site) { s.As(author).Do(`mutation { dismissReport(id: 1) { id } }`, nil) },
	"notifications": func(s *site) {
		s.As(author).Do(`mutation { unmuteUser(id: 2) { id } }`, nil)
		s.react(member, secretReply)
		s.settle()
		s.noteNotifications(author)
	},
}

const (
	succeeds          = "succeeds"
	succeedsOnSecrets = "succeeds on a hidden tweet or image"
)

func leadsToSecret(route string, via transport) string {
	return route + " gives a hidden tweet by " + via.name
}

func goals(op *operation) map[string]bool {
	goals := map[string]bool{succeeds: true}
	if op.takesSecret() {
		goals[succeedsOnSecrets] = true
	}
	transports := op.transports()
	if slices.Contains(succeedOnce, op.field) {
		transports = transports[:1]
	}
	for _, route := range op.routes {
		for _, via := range transports {
			if !neverHidden.MatchString(route) {
				goals[leadsToSecret(route, via)] = true
			}
		}
	}
	return goals
}

func reachedGoals(op *operation, via transport, variables object, data gjson.Result) (reached []string) {
	if result := data.Get(op.field); result.Type != gjson.Null && result.Type != gjson.False {
		if reached = append(reached, succeeds); namesSecret(variables) {
			reached = append(reached, succeedsOnSecrets)
		}
	}
	for _, route := range op.routes {
		if namesSecret(valuesAt(data, strings.Split(route+".id", "."))) {
			reached = append(reached, leadsToSecret(route, via))
		}
	}
	return reached
}

var secretNames = append([]string{string(secretImage), string(secretUpload), string(draftCover)}, hiddenTweets...)

func namesSecret(value any) bool {
	text := fmt.Sprint(value)
	return slices.ContainsFunc(secretNames, func(id string) bool { return strings.Contains(text, id) })
}

// valuesAt follows a path of fields through any lists on the way.
func valuesAt(from gjson.Result, path []string) (values []string) {
	if len(path) == 0 {
		return []string{from.String()}
	}
	for _, item := range from.Get(path[0]).Array() {
		values = append(values, valuesAt(item, path[1:])...)
	}
	return values
}
