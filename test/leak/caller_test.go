package leak

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/vektah/gqlparser/v2/ast"

	"github.com/pharos-server/pharos/internal/apptest"
)

// caller runs operations on one site as one person.
type caller struct {
	t      *testing.T
	site   *site
	userID int64 // zero when signed out
	client *apptest.Client
}

func newCaller(t *testing.T, s *site, userID int64) *caller {
	c := &caller{t: t, site: s, userID: userID, client: s.Client}
	if userID != 0 { // building a site takes more sign-ins if it has secrets
		s.As(userID).Do(`mutation { logout(everywhere: true) }`, nil)
	}
	c.signIn()
	return c
}

func (c *caller) signIn() {
	if c.userID != 0 {
		c.client = c.site.As(c.userID)
	}
}

// call gives the answer, and if that is a page, all the pages after it.
func (c *caller) call(op *operation, via transport, variables object) (pages []apptest.Response) {
	c.t.Helper()
	variables = c.site.resolve(variables).(object)
	for {
		answer := via.send(c.t, c.client, op.document, variables)
		if via.name == "multipart" && c.userID == 0 { // a file is refused unread
			require.Equal(c.t, http.StatusUnauthorized, answer.Status, answer.Body)
			return []apptest.Response{answer}
		}
		// Two sites that both refused an operation unread would agree, and prove nothing.
		require.Equal(c.t, http.StatusOK, answer.Status, "%s: %s", op.field, answer.Body)
		require.True(c.t, answer.Get("data").Exists(), "%s did not run: %s", op.field, answer.Body)
		require.NotContains(c.t, []string{"INTERNAL", "UNAVAILABLE"}, answer.Code(), op.field)
		pages = append(pages, answer)

		if op.kind == ast.Mutation {
			c.site.settle()
		}
		if slices.Contains(endTokens, op.field) {
			c.signIn()
		}
		page := answer.Get("data." + op.field)
		if !page.Get("hasNextPage").Bool() || variables["page"] != nil {
			return pages
		}
		variables["after"] = page.Get("endCursor").String()
	}
}
