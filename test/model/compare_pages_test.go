package model_test

import (
	"maps"
	"math"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

const pageFields = `hasNextPage endCursor`

// pagedList is a list that is read by cursor, with all that the model says is in it.
type pagedList[T any] struct {
	// query takes $limit and $after beside the vars, and has the page at path.
	query  string
	vars   object
	path   string
	items  []T
	render func(T) any
}

// pace is how a list is read: for at most so many pages, each of any of the sizes.
type pace struct {
	pages int
	sizes []int
}

func toTheEnd(sizes ...int) pace { return pace{pages: math.MaxInt, sizes: sizes} }

// walk follows the cursors, comparing each page, and gives the last cursor.
func (l pagedList[T]) walk(o observer, p pace) (cursor string) {
	o.t.Helper()
	q := question{query: l.query, vars: object{}}
	maps.Copy(q.vars, l.vars)
	for page, rest := 0, l.items; page < p.pages; page++ {
		limit := pick(o.dice, p.sizes)
		q.vars["limit"] = limit
		got := o.client(o.viewer, o.node).Do(q.query, q.vars).Get(l.path)
		cursor = got.Get("endCursor").String()
		require.Equal(o.t, len(rest) > 0, cursor != "", asking+"\n%s", o.viewer, o.node, q, got)

		want := pageOf(rest, limit, l.render)
		want["endCursor"] = orNull(cursor)
		o.requireJSON(want, got.Raw, asking+"\n%d items in", o.viewer, o.node, q, len(l.items)-len(rest))
		if len(rest) <= limit {
			break
		}
		rest, q.vars["after"] = rest[limit:], cursor
	}
	return cursor
}

func pageOf[T any](items []T, limit int, render func(T) any) object {
	return object{"nodes": each(first(limit, items), render), "hasNextPage": len(items) > limit}
}

// allNodes reads to its end a list whose order is the server's to choose. Every page but the last must be full.
func (o observer) allNodes(query string, vars object) (nodes []gjson.Result) {
	o.t.Helper()
	q := question{query: query, vars: object{}}
	maps.Copy(q.vars, vars)
	for {
		limit := pick(o.dice, []int{10, 100, 100})
		q.vars["limit"] = limit
		page := o.client(o.viewer, o.node).Do(query, q.vars).Get("*")
		got := page.Get("nodes").Array()
		nodes = append(nodes, got...)
		if !page.Get("hasNextPage").Bool() {
			return nodes
		}
		require.Len(o.t, got, limit, asking, o.viewer, o.node, q)
		q.vars["after"] = page.Get("endCursor").String()
	}
}
