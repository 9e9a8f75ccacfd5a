//go:build linux

package chaos

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/tidwall/gjson"
)

// moment is a time since the history began, on one monotonic clock. Zero means never.
type moment = time.Duration

type call struct {
	kind         kind
	began, ended moment
	failure      string
}

// thread is a tweet and its replies, all of which the reader may see until it is revoked. It is never granted again.
type thread struct {
	// word is in the content of each of its tweets, and of no others.
	word   string
	author int
	way    way
	// id and groupID are set before the thread is in the history.
	id, groupID string
	hasImage    bool

	// imageURL is the one that the reader was given.
	imageURL string
	// edits and replies are those that were acknowledged.
	edits   []edit
	replies []string
	// The revocation was first sent at revoking, and acknowledged at revoked.
	revoking, revoked moment
}

type edit struct {
	version      int64
	content      string
	acknowledged moment
}

// sighting is the reader being shown a tweet of a thread or, with no id and by a single read, being told there is none.
type sighting struct {
	call
	word, id string
	version  int64
}

// history is everything that the clients were told. Its mutex also guards the threads' changing fields.
type history struct {
	start time.Time

	mu        sync.Mutex
	calls     []call
	threads   []*thread
	sightings []sighting
	misses    []sighting
	// surprises are failures that no fault excuses.
	surprises []string
}

func (h *history) now() moment { return time.Since(h.start) }

func (h *history) with(change func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	change()
}

func (h *history) called(a answer) {
	h.with(func() {
		h.calls = append(h.calls, a.call)
		// A tweet may be removed, and the limits on images apply to the workload too.
		if !slices.Contains([]string{"", unavailable, noAnswer, "NOT_FOUND", "RATE_LIMITED"}, a.failure) {
			h.surprises = append(h.surprises, fmt.Sprintf("%s at %v: %s %.300s", a.kind, a.began, a.failure, a.body))
		}
	})
}

// content names its thread, and a moment before the write that carries it.
func (h *history) content(word string) string { return fmt.Sprintf("%s %d", word, h.now()) }

// saw records tweets that the reader was shown.
func (h *history) saw(c call, tweets ...gjson.Result) {
	for _, tweet := range tweets {
		word, written, found := strings.Cut(tweet.Get("content").Str, " ")
		if !found {
			continue
		}
		if c.kind == subscription {
			// An event may have been on its way for any time, but it was made after the text in it was written.
			nanoseconds, _ := strconv.ParseInt(written, 10, 64)
			c.began = moment(nanoseconds)
		}
		h.with(func() {
			h.sightings = append(h.sightings, sighting{c, word, tweet.Get("id").Str, tweet.Get("version").Int()})
		})
	}
}

// verdict lists what broke the rules.
type verdict struct {
	// leaks showed a thread to a read that began after its revocation had returned.
	leaks map[kind][]string
	// stale reads missed a write that had returned before they began.
	stale []string
}

func (h *history) check() verdict {
	h.mu.Lock()
	defer h.mu.Unlock()
	v, threads := verdict{leaks: map[kind][]string{}}, map[string]*thread{}
	for _, t := range h.threads {
		threads[t.word] = t
	}
	for _, s := range h.sightings {
		t := threads[s.word]
		if t == nil {
			continue
		}
		if t.revoked != 0 && s.began > t.revoked {
			v.leaks[s.kind] = append(v.leaks[s.kind], fmt.Sprintf("%s, %v after %s at %v", s.word, s.began-t.revoked, t.way, t.revoked))
		}
		missed := func(e edit) bool { return e.acknowledged < s.began && e.version > s.version }
		if s.id == t.id && slices.ContainsFunc(t.edits, missed) {
			v.stale = append(v.stale, fmt.Sprintf("a %s at %v showed the old version %d of %s", s.kind, s.began, s.version, s.word))
		}
	}
	for _, s := range h.misses {
		if t := threads[s.word]; t.revoking == 0 || s.ended < t.revoking {
			v.stale = append(v.stale, fmt.Sprintf("a %s at %v did not find %s", s.kind, s.began, s.word))
		}
	}
	return v
}

func TestTheCheckTellsALeakFromARace(t *testing.T) {
	h := &history{threads: []*thread{{word: "w", id: "1", way: unlisting, revoking: 40, revoked: 50, edits: []edit{{2, "", 20}}}}}
	tweet := func(version, written int) gjson.Result {
		return gjson.Parse(fmt.Sprintf(`{"id":"1","version":%d,"content":"w %d"}`, version, written))
	}
	h.saw(call{kind: single, began: 19, ended: 30}, tweet(1, 1))
	h.saw(call{kind: list, began: 49, ended: 60}, tweet(2, 15))
	h.saw(call{kind: subscription, began: 70}, tweet(2, 15))
	h.misses = []sighting{{call: call{kind: single, began: 30, ended: 41}, word: "w"}}
	assert.Equal(t, verdict{leaks: map[kind][]string{}}, h.check())

	h.saw(call{kind: single, began: 21}, tweet(1, 1))
	h.saw(call{kind: list, began: 51}, tweet(2, 15))
	h.saw(call{kind: subscription}, tweet(3, 51))
	h.misses[0].ended = 39
	v := h.check()
	assert.Len(t, v.leaks[list], 1)
	assert.Len(t, v.leaks[subscription], 1)
	assert.Len(t, v.stale, 2)
}
