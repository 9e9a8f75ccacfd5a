package timeline

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// Almost every change to a list is a new tweet at its top. Those leave the list's past, and what is cached of it, alone.
var (
	anyChange  = changelog.NewKind("timeline")
	pastChange = changelog.NewKind("timeline's past")
)

func touchPast(tx *changelog.Tx, e entry) {
	if e.Time < tx.Clock {
		tx.Touch(pastChange.Of(int64(e.list)))
	}
}

func touchAll(tx *changelog.Tx, l list) { tx.Touch(anyChange.Of(int64(l)), pastChange.Of(int64(l))) }

// gained touches a list that has a new entry, and keeps this node's copy of its head right.
func (t *Timeline) gained(ctx context.Context, tx *changelog.Tx, e entry) {
	touchPast(tx, e)
	s := segment{list: e.list, below: top}
	t.segments.Amend(ctx, tx, s, func(head []Place) ([]Place, bool) {
		n, found := slices.BinarySearchFunc(head, e.Place, newestFirst)
		if found || n == len(head) {
			return head, true
		}
		return slices.Concat(head[:n], []Place{e.Place}, head[n:min(len(head), s.length()-1)]), true
	})
}

// lost is gained for an entry that is gone. A head that has grown too short to fill pages is loaded afresh.
func (t *Timeline) lost(ctx context.Context, tx *changelog.Tx, e entry) {
	touchPast(tx, e)
	s := segment{list: e.list, below: top}
	t.segments.Amend(ctx, tx, s, func(head []Place) ([]Place, bool) {
		rest := slices.DeleteFunc(slices.Clone(head), func(at Place) bool { return at == e.Place })
		return rest, len(rest) > s.length()/2 || head[len(head)-1] == Oldest
	})
}
