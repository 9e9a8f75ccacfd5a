package direct

import (
	"sync"
	"time"
)

// patience is longer than an item takes from the caches, and shorter than a trip to any store.
const patience = 40 * time.Microsecond

// Values writes a list that has nothing to wait for.
func Values[V any](w *Writer, field *Selected, items []V, write func(*Writer, *Selected, V)) {
	w.json = append(w.json, '[')
	for i, item := range items {
		if i > 0 {
			w.json = append(w.json, ',')
		}
		write(w, field, item)
	}
	w.json = append(w.json, ']')
}

// Objects writes a list of objects, one after another while that is quick. The first may load for its whole page. If a
// later one has to wait too, the rest go at once, so that what they lack is fetched together.
func Objects[V any](w *Writer, field *Selected, items []V, write func(*Writer, *Selected, V)) {
	if !field.resolves {
		Values(w, field, items, write)
		return
	}
	w.json = append(w.json, '[')
	var began time.Duration
	for i, item := range items {
		if i > 0 {
			w.json = append(w.json, ',')
			now := time.Since(epoch)
			if i > 1 && now-began > patience {
				atOnce(w, field, items[i:], write)
				break
			}
			began = now
		}
		write(w, field, item)
	}
	w.json = append(w.json, ']')
}

// epoch makes a reading of the monotonic clock alone, which is half the cost of time.Now.
var epoch = time.Now()

func atOnce[V any](w *Writer, field *Selected, items []V, write func(*Writer, *Selected, V)) {
	parts := make([]*Writer, len(items))
	var all sync.WaitGroup
	for i, item := range items {
		all.Go(func() {
			if part := newWriter(w.budget); succeeds(func() { write(part, field, item) }) {
				parts[i] = part
			}
		})
	}
	all.Wait()
	for i, part := range parts {
		if part == nil {
			panic("an item failed")
		}
		if i > 0 {
			w.json = append(w.json, ',')
		}
		w.json = append(w.json, part.json...)
		part.release()
	}
}
