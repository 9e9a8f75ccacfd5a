package bench

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// halfwayWork pages down through half of all tweets, and then has everyone ask for the page after that cursor.
func (d driver) halfwayWork(b *testing.B, s server, c *community) work {
	const walk = "query($after: String) { paginateTweets(limit: 100, after: $after) { nodes { id } endCursor } }"
	const page = "query($after: String) { paginateTweets(limit: 20, after: $after) { nodes { " +
		standardFields + " } hasNextPage } }"
	variables, rest := object{}, c.posts
	for viewer := 0; len(rest) > len(c.posts)/2; viewer++ {
		var answer bytes.Buffer
		require.NoError(b, d.send(s.url, 1+viewer%userCount, operation(walk, variables), &answer))
		last := gjson.GetBytes(answer.Bytes(), "data.paginateTweets.nodes.99.id").Str
		require.NotEmpty(b, last, answer.String())
		variables["after"] = gjson.GetBytes(answer.Bytes(), "data.paginateTweets.endCursor").Str
		rest = rest[slices.IndexFunc(rest, func(p *post) bool { return p.id == last })+1:]
	}
	return exactPages(operation(page, variables), "data.paginateTweets", func(viewer int) string {
		return c.firstPage(viewer, rest, func(*post) bool { return true })
	})
}
