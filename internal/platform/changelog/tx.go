package changelog

import (
	"context"
	"maps"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Tx is a write in progress. It holds the log's lock, so no other write runs on any node and what it reads stays
// true until it commits. It must not wait for anything but the database.
type Tx struct {
	*ent.Client
	*database.NewRows
	// Now is the database's time in Unix seconds.
	Now int64
	// Clock is the latest time at which any change has been made, this one included.
	Clock int64

	// Position is where in the log the write will stand, if it touches anything.
	Position int64

	// Base is the log just before the write, or nil if this node has not read that far.
	Base *Point

	sql         *database.Transaction
	lastTweetID int64
	orders      int64
	touches     map[Topic]int
	refusals    int
	afterwards  []func(Stamp)
}

// EachKeyed visits the rows that have some keys.
func (tx *Tx) EachKeyed(ctx context.Context, keyed database.Keyed, columns []any, visit func()) error {
	return tx.sql.EachKeyed(ctx, keyed, columns, visit)
}

// Touch records that the write changes these topics. It must come before the write reads the change back.
func (tx *Tx) Touch(topics ...Topic) {
	for _, topic := range topics {
		tx.touches[topic]++
	}
}

// Touches counts how often the writes that share the commit have named a topic, or Everything, so far.
func (tx *Tx) Touches(topic Topic) int { return tx.touches[topic] + tx.touches[Everything] }

// Refusals counts those of the writes that have been undone so far.
func (tx *Tx) Refusals() int { return tx.refusals }

// AfterCommit has then called once this node's readers know of the commit, even if this write is undone, and before
// any of its writes returns. It is not called if nothing was touched, or if the node cannot vouch for Base's history
// up to the commit. It must be quick.
func (tx *Tx) AfterCommit(then func(Stamp)) { tx.afterwards = append(tx.afterwards, then) }

// NextTweetSeq gives the next number in the order of tweets.
func (tx *Tx) NextTweetSeq() int64 {
	tx.lastTweetID++
	return tx.lastTweetID
}

// NextOrder gives a number above all that it has given in committed writes that touched something.
func (tx *Tx) NextOrder() int64 {
	const ordersPerCommit = 1 << 22
	tx.orders++
	return tx.Position*ordersPerCommit + tx.orders
}

func (tx *Tx) topics() []Topic {
	if len(tx.touches) > maxTopics || tx.touches[Everything] > 0 {
		return []Topic{Everything}
	}
	return slices.Collect(maps.Keys(tx.touches))
}
