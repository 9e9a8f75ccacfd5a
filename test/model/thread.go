package model

import "slices"

// CursorLevels is how many tweets, from the last one given upwards, must all be removed or detached for
// a thread's cursor to fail.
const CursorLevels = 64

// Thread is the conversation that a tweet is in, in reading order. It is nil for a tweet that is missing or hidden.
func (w *World) Thread(viewer UserID, id TweetID) []*Tweet {
	top := w.Visible(viewer, id)
	if top == nil {
		return nil
	}
	for w.Can(viewer, View, top.Parent) {
		top = top.Parent
	}
	return w.readOn(viewer, nil, top)
}

func (w *World) readOn(viewer UserID, read []*Tweet, next *Tweet) []*Tweet {
	read = append(read, next)
	for _, reply := range slices.Backward(w.Replies(viewer, next)) {
		read = w.readOn(viewer, read, reply)
	}
	return read
}

// After is what a thread now has after the place of a tweet, which may since have been hidden or removed. A reader
// must start again if that place is no longer below the thread's top, or too much above it is gone.
func (w *World) After(thread []*Tweet, last *Tweet) ([]*Tweet, Outcome) {
	place := last.Lineage()
	lost := where(place, func(tweet *Tweet) bool { return tweet.gone || tweet.Detached })
	if !slices.Contains(place, thread[0]) || !thread[0].Detached && len(lost) >= CursorLevels {
		return nil, BadInput
	}
	return where(thread, func(tweet *Tweet) bool {
		return slices.CompareFunc(tweet.Lineage(), place, func(a, b *Tweet) int { return NewestFirst(b, a) }) > 0
	}), OK
}

// Lineage is the tweets from the root down to this one.
func (t *Tweet) Lineage() []*Tweet {
	if t == nil {
		return nil
	}
	return append(t.Parent.Lineage(), t)
}
