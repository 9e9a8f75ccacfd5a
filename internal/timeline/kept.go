package timeline

import (
	"context"

	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// When a thread becomes public, every private reply in it keeps the old view list. Copying each into the list of
// everyone in a wide audience would multiply the two, so they all go into one list, named after the view list, and
// each of the audience's lists gets one link to that.

// keptLinks plus a view list's id is the sequence number in such a link. No tweet has one so high.
const keptLinks = 1 << 50

// linkKept sees that some lists each have a link to the replies that have kept a view list.
func (t *Timeline) linkKept(ctx context.Context, tx *changelog.Tx, viewListID int64, lists []list) error {
	link := Place{Time: linkTime, Seq: keptLinks + viewListID}
	stored, err := storedEntries(ctx, tx, []int64{link.Seq})
	var missing []entry
	for _, l := range lists {
		if !stored[entry{l, link}] {
			missing = append(missing, entry{l, link})
		}
	}
	t.insertEntries(ctx, tx, missing)
	return err
}

// ForgetList takes out the links of a view list that no tweet uses.
func (t *Timeline) ForgetList(ctx context.Context, tx *changelog.Tx, viewListID int64) error {
	return t.deleteAll(ctx, tx, []int64{keptLinks + viewListID})
}
