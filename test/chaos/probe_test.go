//go:build linux

package chaos

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/stretchr/testify/require"
)

// probed are the requests that show whether a node is of use.
var probed = []kind{single, list, search, imageBytes, write, upload, roleModels}

func (w *workload) patient(node, user int) client {
	c := w.on(node, user)
	c.timeout = longestAnswer
	return c
}

// insist repeats an operation until it succeeds.
func (w *workload) insist(node, user int, k kind, query string, variables vars) answer {
	w.t.Helper()
	return w.until(func() answer { return w.patient(node, user).send(k, query, variables) })
}

func (w *workload) until(try func() answer) answer {
	w.t.Helper()
	a := repeat(try, answer.ok)
	require.True(w.t, a.ok(), "a %s keeps failing: %s %s", a.kind, a.failure, a.body)
	return a
}

// repeat gives the first answer that is wanted or, if patience runs out, the last.
func repeat(try func() answer, wanted func(answer) bool) answer {
	for deadline := time.Now().Add(patience); ; time.Sleep(100 * time.Millisecond) {
		if a := try(); wanted(a) || time.Now().After(deadline) {
			return a
		}
	}
}

func (w *workload) prepareProbes() {
	image := w.until(w.patient(0, prober).upload)
	w.fixture.word = w.newWord()
	input := vars{"content": w.fixture.word, "imageIds": []string{image.get("uploadImage.id").Str}}
	w.fixture.id = w.insist(0, prober, write, createTweet, vars{"t": input}).get("createTweet.id").Str
	w.fixture.imageURL = w.insist(0, prober, single, readTweet, vars{"id": w.fixture.id}).get("tweet.images.0.url").Str
	w.awaitService(probed, w.everyNode()...)
}

func (w *workload) probe(node int, k kind) answer {
	c := w.patient(node, prober)
	switch k {
	case single:
		return c.send(k, readTweet, vars{"id": w.fixture.id})
	case list:
		return c.send(k, listTweets, nil)
	case search:
		return c.send(k, searchWord, vars{"word": w.fixture.word})
	case imageBytes:
		return c.fetch(w.fixture.imageURL)
	case write:
		return c.send(k, createTweet, vars{"t": vars{"content": w.newWord()}})
	case upload:
		// In turns, because each person may have only so many unused uploads.
		return w.patient(node, firstCareer+int(w.words.Add(1))%(people-firstCareer)).upload()
	default:
		return c.send(k, findModels, vars{"goal": w.newWord()})
	}
}

func (w *workload) everyNode() []int { return []int{0, 1}[:len(w.nodes)] }

// probeUntil tries all these requests at once, each until its answer is wanted, and gives the last answers.
func (w *workload) probeUntil(wanted func(answer) bool, kinds []kind, nodes ...int) []answer {
	answers := make([]answer, len(kinds)*len(nodes))
	var probing sync.WaitGroup
	for i := range answers {
		probing.Go(func() {
			answers[i] = repeat(func() answer { return w.probe(nodes[i/len(kinds)], kinds[i%len(kinds)]) }, wanted)
		})
	}
	probing.Wait()
	return answers
}

// awaitService returns once each of these requests has succeeded on each of these nodes.
func (w *workload) awaitService(kinds []kind, nodes ...int) {
	w.t.Helper()
	for _, a := range w.probeUntil(answer.ok, kinds, nodes...) {
		require.True(w.t, a.ok(), "a %s keeps failing: %s %s", a.kind, a.failure, a.body)
	}
}

// awaitRefusals requires that each request comes to be refused, and not left hanging. It says how long that took.
func (w *workload) awaitRefusals(kinds []kind, node int) string {
	w.t.Helper()
	var waits []string
	for _, a := range w.probeUntil(func(a answer) bool { return !a.ok() }, kinds, node) {
		require.Equal(w.t, unavailable, a.failure, "a %s: %s", a.kind, a.body)
		waits = append(waits, fmt.Sprintf("%s %.1f", a.kind, (a.ended-a.began).Seconds()))
	}
	return strings.Join(waits, ", ")
}

func without(kinds, others []kind) []kind {
	return slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool { return slices.Contains(others, k) })
}
