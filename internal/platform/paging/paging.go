// Package paging is the one way in which lists are cut into pages.
package paging

import (
	"slices"

	"github.com/pharos-server/pharos/internal/fault"
)

// MaxLimit is the most items in a page.
const MaxLimit = 100

// Request is the `limit` and `after` arguments of a list.
type Request struct {
	Limit int
	After *string
}

// CheckLimit refuses a page size out of range.
func CheckLimit(limit, most int) error {
	if limit < 1 || limit > most {
		return fault.BadInput("limit", "limit must be from 1 to %d, not %d", most, limit)
	}
	return nil
}

// Page is a stretch of a list.
type Page[T any] struct {
	Nodes       []T
	HasNextPage bool

	list List
	end  []int64
}

// EndCursor is what to pass as `after` for the next page. It is nil for an empty page.
func (p *Page[T]) EndCursor() *string {
	if len(p.Nodes) == 0 {
		return nil
	}
	cursor := p.list.seal(p.end)
	return &cursor
}

// List is a request for one page of one list, checked and decoded.
type List struct {
	Limit int
	// After is the place of the last item that the caller has, or nil at the start.
	After []int64

	cursors *Cursors
	scope   string
}

// List checks a request. Scope must tell apart lists that differ in content or order, so that a cursor works only
// on the list that gave it out.
func (c *Cursors) List(scope string, request Request) (List, error) {
	list := List{Limit: request.Limit, cursors: c, scope: scope}
	if err := CheckLimit(request.Limit, MaxLimit); err != nil {
		return list, err
	}
	if request.After != nil && *request.After != "" {
		if list.After = list.open(*request.After); list.After == nil {
			return list, fault.BadInput("after", "after must be an endCursor from this list, with the same arguments")
		}
	}
	return list, nil
}

// Cut makes a page from up to Limit+1 items: the extra one only shows that there is more.
func Cut[T any](list List, items []T, place func(T) []int64) *Page[T] {
	page := &Page[T]{Nodes: items[:min(len(items), list.Limit)], HasNextPage: len(items) > list.Limit, list: list}
	if len(page.Nodes) > 0 {
		page.end = place(page.Nodes[len(page.Nodes)-1])
	}
	return page
}

// AfterID is After for a list in the order of its ids. It is zero at the start.
func (l List) AfterID() int64 {
	if l.After == nil {
		return 0
	}
	return l.After[0]
}

// Present drops the nil entries that stand for what is missing or hidden.
func Present[T any](items []*T) []*T {
	return slices.DeleteFunc(items, func(item *T) bool { return item == nil })
}
