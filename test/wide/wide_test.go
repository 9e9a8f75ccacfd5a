package wide

import (
	"cmp"
	"flag"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/pharos-server/pharos/internal/apptest"
)

var (
	tweets = flag.Int("tweets", 100_000, "the size of the large community, from 100000 up")
	only   = flag.String("only", "", "time only the operations whose names match this")
	keep   = flag.String("keep", "", "a folder that keeps the communities between runs; MySQL keeps them as pharos_wide_*")
)

// operation is a request, and a way to get ready for it that can be repeated.
type operation struct {
	// query is the name of one of the web app's operations, or a text that may use its fragments.
	query, note string
	prepare     preparation
	// isBulk says that its job grows with the community, so it is timed only once cold and once warm.
	isBulk bool
}

type preparation = func(*world) (*apptest.Client, vars)

func op(query, note string, prepare preparation) operation {
	return operation{query: query, note: note, prepare: prepare}
}

func bulk(query, note string, prepare preparation) operation {
	return operation{query: query, note: note + " (bulk)", prepare: prepare, isBulk: true}
}

func by(userID int, variables vars) preparation {
	return func(w *world) (*apptest.Client, vars) { return w.as(userID), variables }
}

func (o operation) name() string {
	if strings.Contains(o.query, "{") {
		return o.note
	}
	return strings.TrimSuffix(o.query+", "+o.note, ", ")
}

// cost is the least of some tries, since other work on the machine only ever adds to it.
type cost struct {
	time       time.Duration
	statements int64
}

func (c cost) milliseconds() float64 { return c.time.Seconds() * 1000 }

func (w *world) measure(least *cost, run func()) {
	statements, began := w.App.DB.Statements(), time.Now()
	run()
	now := cost{time.Since(began), w.App.DB.Statements() - statements}
	if *least != (cost{}) {
		now = cost{min(now.time, least.time), min(now.statements, least.statements)}
	}
	*least = now
}

// result has the cost of a request, and of the work that it left for the worker.
type result struct{ cold, warm, after cost }

func (w *world) time(o operation) (r result) {
	document := w.web.document(o.query)
	isMutation := strings.HasPrefix(document, "mutation")
	tries := []*cost{&r.cold, &r.warm, &r.cold, &r.warm, &r.warm, &r.cold, &r.warm}
	if o.isBulk {
		tries = tries[:2]
	}
	for _, try := range tries {
		client, variables := o.prepare(w)
		send := client.Send
		if variables["file"] != nil {
			send = client.SendFiles
		}
		if isMutation {
			require.NoError(w.b, w.work())
		}
		if try == &r.cold {
			w.chill()
		}
		var response apptest.Response
		w.measure(try, func() { response = send(document, variables) })
		// A refusal or an empty page would be quick, and say nothing.
		if !assert.NotRegexp(w.b, `"errors":|"nodes":\[\]|^{"data":{"\w+":null`, response.Body, "%s at %d", o.name(), w.size) {
			break
		}
		if isMutation {
			w.measure(&r.after, func() { require.NoError(w.b, w.work()) })
		}
	}
	return r
}

func BenchmarkWide(b *testing.B) {
	web, operations := readWebApp(b), slices.Concat(reads, accountWrites, tweetWrites, socialWrites)
	web.requireAllDriven(b, operations)
	require.GreaterOrEqual(b, *tweets, 100_000, "the small community must fill a page")
	wanted := regexp.MustCompile(*only)
	for _, engine := range []string{"sqlite", "mysql"} {
		b.Run(engine, func(b *testing.B) {
			if engine == "mysql" && apptest.NewSite(b).Redis == nil {
				b.Skip("needs scripts/with-services")
			}
			small, large := newWorld(b, web, engine, *tweets/100), newWorld(b, web, engine, *tweets)
			fmt.Printf("\n%s at %d tweets. Times are in ms, and × is the growth from %d.\n\n", engine, large.size, small.size)
			fmt.Println("| Operation | Cold | × | Warm | × | Worker | × | Statements: cold, warm, worker | When small |")
			fmt.Println(strings.Repeat("| --- ", 9) + "|")
			for _, o := range operations {
				if wanted.MatchString(o.name()) {
					fmt.Println(row(o.name(), small.time(o), large.time(o)))
				}
			}
		})
	}
}

func row(name string, small, large result) string {
	grown := func(small, large cost) string {
		return fmt.Sprintf("%.1f | %.1f", large.milliseconds(), large.milliseconds()/cmp.Or(small.milliseconds(), 1))
	}
	statements := func(r result) string {
		return fmt.Sprintf("%d, %d, %d", r.cold.statements, r.warm.statements, r.after.statements)
	}
	return "| " + strings.Join([]string{
		name, grown(small.cold, large.cold), grown(small.warm, large.warm), grown(small.after, large.after),
		statements(large), statements(small),
	}, " | ") + " |"
}
