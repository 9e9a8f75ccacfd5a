//go:build linux

package chaos

import (
	"flag"
	"log"
	"math/rand/v2"
	"net/http"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

var (
	form  = flag.String("chaos", "", "run the faults: short or full")
	given = flag.String("binary", "", "the absolute path of a pharos to check, in place of one built from this tree")
	seed  = flag.Uint64("seed", 1, "decides the order of the faults, and each client's choices")
)

func TestMain(m *testing.M) {
	if address := os.Getenv(embedderVariable); address != "" {
		log.Fatal(http.ListenAndServe(address, http.HandlerFunc(embed)))
	}
	var err error
	if binaries, err = os.MkdirTemp("", "pharos-chaos-"); err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(binaries)
	m.Run()
}

// begin skips the test unless it was asked for, and gives how long each fault lasts at least.
func begin(t *testing.T) time.Duration {
	switch *form {
	case "":
		t.Skip("run `make chaos` or `make chaos-short`")
	case "full":
		return 12 * time.Second // past the ten after which MySQL hangs up on a frozen writer
	case "short":
	default:
		t.Fatal("-chaos must be short or full")
	}
	return time.Second
}

func TestFullStack(t *testing.T) {
	hold := begin(t)
	w := startWorkload(fullStack(t, build(t)))
	faults := []fault{w.rollBack()}
	short := []string{
		"kill node", "freeze worker", "kill MySQL", "freeze Redis", "kill MinIO", "freeze RabbitMQ", "kill embedding", "kill Qdrant",
	}
	for _, name := range []string{"node", "worker", "mailer", "MySQL", "Redis", "MinIO", "RabbitMQ", "SMTP", "embedding", "Qdrant"} {
		if part := w.parts[name]; part != nil {
			for _, f := range []fault{kill(part), freeze(part)} {
				if *form == "full" || slices.Contains(short, f.name) {
					faults = append(faults, f)
				}
			}
		}
	}
	rand.New(rand.NewPCG(*seed, 0)).Shuffle(len(faults), func(i, j int) { faults[i], faults[j] = faults[j], faults[i] })

	t.Logf("seed %d", *seed)
	calm := w.suffer(fault{name: "no fault", begin: func() {}, end: func() {}}, hold)
	for _, f := range faults {
		if during := w.suffer(f, hold); f.name == "freeze Redis" && *form == "full" {
			const redisTimeout = 100 * time.Millisecond
			assert.Less(t, during.read(50), calm.read(50)+redisTimeout, "each request waits for a frozen Redis")
		}
	}
	w.audit()
}

func TestEmbedded(t *testing.T) {
	begin(t)
	binary, mounted := build(t), false
	t.Run("tmpfs", func(t *testing.T) {
		d, err := smallDisk(t)
		if err != nil {
			t.Skipf("cannot mount a small disk: %v", err)
		}
		mounted = true
		breakEmbedded(t, binary, d)
	})
	if !mounted || *form == "full" {
		t.Run("file-size limit", func(t *testing.T) { breakEmbedded(t, binary, limitedDisk(t)) })
	}
}

func breakEmbedded(t *testing.T, binary string, d disk) {
	w := startWorkload(embedded(t, binary, d.dir))
	node := w.nodes[0]
	crash := fault{name: "kill the server", begin: node.kill, end: node.restart, silent: true}
	full := fault{
		name: "fill the disk", begin: func() { d.fill(node) }, end: func() { d.free(node) }, breaks: []kind{write, upload},
	}
	both := full
	both.name, both.begin = "kill it on a full disk", func() {
		d.fill(node)
		w.awaitRefusals(full.breaks, 0)
		node.kill()
		node.restart()
		d.fill(node)
	}
	faults := []fault{crash, full, both}
	if *form == "full" {
		faults = append(faults, slices.Repeat([]fault{crash}, 7)...)
	}
	for _, f := range faults {
		w.suffer(f, 0)
	}
	w.audit()
}

// The same workload and check, on two nodes that share a SQLite file, must fail a build that skips the barrier. Events
// are found by reading the log, so subscriptions have no such leak to show.
func TestTheCheckCatchesABuildWithNoBarrier(t *testing.T) {
	begin(t)
	s := embedded(t, build(t, "chaos_nobarrier"), t.TempDir())
	s.serve("other node", "--no-worker")
	w := startWorkload(s)
	for _, path := range paths {
		await(t, "a leak by "+string(path), func() bool { return len(w.check().leaks[path]) > 0 })
	}
	w.stop()
	for path, leaks := range w.check().leaks {
		t.Logf("%d leaks by %s, such as %s", len(leaks), path, leaks[0])
	}
}
