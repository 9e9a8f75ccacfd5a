package transfer_test

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
	"github.com/pharos-server/pharos/internal/transfer"
)

func TestABadLineIsNamedWithItsCause(t *testing.T) {
	t.Parallel()
	node := apptest.Start(t)
	node.Import(ada, ben, staff, tweet(1, ""))
	private := func(more string) string {
		return tweet(2, `,"permissions":{"inheritViewPermissions":false,"inheritEditPermissions":true`+more+`}`)
	}
	const user, group = `{"type":"user","id":3,`, `{"type":"group","id":2,"name":"New","creatorId":1,`

	for _, c := range []struct{ line, cause string }{
		{`id,userName`, "not valid JSON at byte 1"},
		{`{`, "one whole JSON object on each line"},
		{`[` + ada + `]`, "one whole JSON object on each line"},
		{ada + ben, "not valid JSON"},
		{user + "\"userName\":\"Zo\xe9\"}", "UTF-8"},
		{strings.Repeat("x", 64<<20+1), "over 64 MB"},
		{`{"id":3}`, "type must be one of"},
		{`{"type":"robot"}`, `not "robot"`},

		{tweet(2, `,"permission":{}`), `unknown key "permission"`},
		{private(`,"viewPermissionsUsers":[2]`), `unknown key "permissions.viewPermissionsUsers"`},
		{user + `"userName":"chen","password":"secret"}`, `unknown key "password"`},
		{private(`,"inheritViewPermissions":true`), `"permissions.inheritViewPermissions" is given twice`},
		{strings.TrimSuffix(private(""), "}") + `,"Permissions":null}`, `"Permissions" is given twice`},
		{tweet(2, `,"permissions":{"viewPermissionsUserIds":[2]}`), "inheritViewPermissions is missing"},

		{`{"type":"user","userName":"chen"}`, "id is missing"},
		{`{"type":"user","id":0,"userName":"chen"}`, "whole number from 1"},
		{`{"type":"user","id":1.5,"userName":"chen"}`, "whole number from 1"},
		{`{"type":"tweet","id":"42","authorId":1,"content":"Hi"}`, "UUID"},
		{group + `"userIds":[1,null]}`, "userIds.1: bad value null"},
		{tweet(2, `,"hashtags":"#one #two"`), "hashtags has a value of the wrong type"},
		{tweet(2, `,"createTime":1767225600000`), "not milliseconds"},
		{tweet(2, `,"createTime":"01/02/2026"`), "the year first"},

		{user + `"userName":"two words"}`, "userName"},
		{user + `"userName":"chen","email":"nowhere"}`, "email"},
		{tweet(2, `,"category":"Cooking"`), "category"},
		{tweet(2, `,"title":"`+strings.Repeat("a", 256)+`"`), "title is too long"},
		{private(`,"viewPermissionsUserIds":[1` + strings.Repeat(",1", 1000) + `]`), "1000"},

		{user + `"userName":"ADA"}`, "taken"},
		{user + `"userName":"chen","email":"ADA@example.org"}`, "e-mail address"},
		{strings.Replace(ben, "ben", "chen", 1), `user 2 differs from what is stored: userName is "chen", not "ben"`},
		{strings.Replace(staff, "Staff", "Others", 1), `name is "Others", not "Staff"`},
		{tweet(1, `,"title":"Another"`), `title is "Another", not null`},
		{tweet(1, `,"permissions":{"inheritViewPermissions":false,"inheritEditPermissions":true}`),
			"inheritViewPermissions is false, not true"},
		{strings.Replace(private(`,"viewPermissionsUserIds":[2]`), "false", "true", 1), "viewPermissionsUserIds is given while"},
		{tweet(2, `,"isRemoved":true`), "a placeholder, which is of type tweet and has no author"},
		{tweet(2, `,"isHidden":true`), "are for a reply"},
		{tweet(2, `,"mentions":{"x":9},"title":"@x"`), "mentions: no user with id 9"},

		{`{"type":"follow","followerId":1,"followeeId":1}`, "follow themselves"},
		{`{"type":"follow","followerId":1,"followeeId":9}`, "followeeId: no user with id 9"},
		{`{"type":"like","userId":9,"tweetId":"` + tweetID(1) + `"}`, "userId: no user with id 9"},
		{`{"type":"favorite","userId":1,"tweetId":"` + tweetID(2) + `"}`, "tweetId: no tweet"},

		{group + `"userIds":[1,9]}`, "no user with id 9"},
		{group + `"groupIds":[2]}`, "no group with id 2"},
		{group + `"groupIds":[1],"parentGroupId":1}`, "cycle"},
		{strings.Replace(tweet(2, ""), `"authorId":1`, `"authorId":9`, 1), "authorId: no user with id 9"},
		{tweet(2, `,"parentTweetId":"`+tweetID(2)+`"`), "parentTweetId: no tweet"},
		{private(`,"viewPermissionsGroupIds":[9]`), "viewPermissionsGroupIds: no group with id 9"},
	} {
		summary, err := load(t, node, ada, "", c.line, tweet(9, ""))
		assert.ErrorContains(t, err, "line 3: ", c.cause)
		assert.ErrorContains(t, err, c.cause)
		assert.Equal(t, transfer.Summary{Present: 1}, summary, c.cause)
	}

	author := node.As(1)
	assert.JSONEq(t, `["1"]`, timeline(author))
	assert.JSONEq(t, `{"user":null,"myGroups":{"nodes":[{"subgroupIds":[]}]}}`,
		author.Do(`{ user(id: 3) { id } myGroups { nodes { subgroupIds } } }`, nil).Raw)
}

func TestAllBeforeABadLineIsLoadedAndNothingAfter(t *testing.T) {
	t.Parallel()
	const lines, bad = 2300, 2150 // more than one transaction takes
	for name, fault := range map[string]string{
		"found on reading": `,"colour":"red"`,
		"found on storing": `,"parentTweetId":"` + tweetID(bad+1) + `"`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			node := apptest.Start(t)
			file := []string{ada}
			for n := 2; n <= lines; n++ {
				file = append(file, tweet(n, `,"createTime":1000`))
			}
			mended := file[bad-1]
			file[bad-1] = tweet(bad, fault)
			assertLoadedUpTo := func(last int) {
				t.Helper()
				stored, err := node.App.DB.Client.Tweet.Query().Count(t.Context())
				require.NoError(t, err)
				assert.Equal(t, last-1, stored)
				assert.Contains(t, timeline(node.Client), fmt.Sprintf(`["%d","%d",`, last, last-1))
			}

			summary, err := load(t, node, file...)
			assert.ErrorContains(t, err, fmt.Sprintf("line %d: ", bad))
			assert.Equal(t, transfer.Summary{Added: bad - 1}, summary)
			assertLoadedUpTo(bad - 1)

			file[bad-1] = mended
			summary, err = load(t, node, file...)
			require.NoError(t, err)
			assert.Equal(t, transfer.Summary{Added: lines - bad + 1, Present: bad - 1}, summary)
			assertLoadedUpTo(lines)
		})
	}
}

func TestTheFirstOfTwoBadLinesIsNamed(t *testing.T) {
	t.Parallel()
	_, err := load(t, apptest.Start(t), ada, staff, ben, "{")
	assert.ErrorContains(t, err, "line 2: userIds: no user with id 2")
}

func TestAFailedReadIsNotBlamedOnTheLine(t *testing.T) {
	t.Parallel()
	broken := errors.New("the disk failed")
	file := io.MultiReader(strings.NewReader(ada+"\n"+ben[:20]), iotest.ErrReader(broken))
	summary, err := apptest.Start(t).App.Importer.Import(t.Context(), file)
	assert.EqualError(t, err, broken.Error())
	assert.Equal(t, transfer.Summary{Added: 1}, summary)
}
