package bench

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"
)

const connections = 32

type object = map[string]any

// call is one request, and the test of its answer.
type call struct {
	body    []byte
	isRight func(answer []byte) bool
	// caller, if set, makes the call in the viewer's place.
	caller int
}

func checked(body []byte, isRight func(answer []byte) bool) call {
	return call{body: body, isRight: isRight}
}

// work makes the call of a viewer.
type work func(viewer int) call

func operation(query string, variables object) []byte {
	body, err := json.Marshal(object{"query": query, "variables": variables})
	if err != nil {
		panic(err)
	}
	return body
}

// driver sends calls as signed-in viewers.
type driver struct {
	client *http.Client
	tokens []string
}

func newDriver(tokens []string) driver {
	return driver{client: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: connections}}, tokens: tokens}
}

func (d driver) send(url string, viewer int, body []byte, answer *bytes.Buffer) error {
	request, err := http.NewRequest(http.MethodPost, url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Authorization", "Bearer "+d.tokens[viewer])
	response, err := d.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	answer.Reset()
	_, err = io.Copy(answer, response.Body)
	return err
}

type measurement struct {
	cpuEach   time.Duration
	perSecond float64
	p99       time.Duration
}

// run sends so many calls, the nth as viewer(n), and checks every answer.
func (d driver) run(b *testing.B, s server, calls int, viewer func(n int) int, next work) measurement {
	latencies := make([]time.Duration, calls)
	var sent atomic.Int64
	var senders errgroup.Group
	cpu, started := s.cpu(b), time.Now()
	for range connections {
		senders.Go(func() error {
			var answer bytes.Buffer
			for n := int(sent.Add(1)) - 1; n < calls; n = int(sent.Add(1)) - 1 {
				who := viewer(n)
				c, began := next(who), time.Now()
				if err := d.send(s.url, cmp.Or(c.caller, who), c.body, &answer); err != nil {
					return err
				}
				latencies[n] = time.Since(began)
				if !bytes.HasPrefix(answer.Bytes(), []byte(`{"data":`)) || !c.isRight(answer.Bytes()) {
					return fmt.Errorf("wrong answer for user %d to %s: %.600s", who, c.body, &answer)
				}
			}
			return nil
		})
	}
	require.NoError(b, senders.Wait())
	elapsed := time.Since(started)
	slices.Sort(latencies)
	return measurement{
		cpuEach:   (s.cpu(b) - cpu) / time.Duration(calls),
		perSecond: float64(calls) / elapsed.Seconds(),
		p99:       latencies[calls*99/100],
	}
}

func (m measurement) report(b *testing.B, bare time.Duration) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(m.cpuEach.Nanoseconds())/1e3, "cpu-µs/op")
	b.ReportMetric(float64(m.cpuEach)/float64(bare), "×net/http")
	b.ReportMetric(m.perSecond, "req/s")
	b.ReportMetric(float64(m.p99.Microseconds())/1e3, "p99-ms")
}
