package bench

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const oddCount, oddKind = 10_000, 6

// holdings are what the commands are timed on.
var holdings = []struct {
	name string
	fill func(write func(object))
}{
	{"tweets-10k", inProportion(10_000)},
	{"tweets-100k", inProportion(100_000)},
	{"tweets-1m", inProportion(1_000_000)},
	{"blocks", odd(func(n int, write func(object)) { write(object{"type": "block", "userId": 1, "otherId": n + 1}) })},
	{"groups", odd(func(n int, write func(object)) {
		write(object{"type": "group", "id": n, "name": "One of many", "creatorId": 1, "userIds": []int{1, n + 1}})
	})},
	{"chain", odd(func(n int, write func(object)) {
		line := oddTweet(n, "And another thing")
		if n > 1 {
			line["parentTweetId"] = extremeID(oddKind, n-1)
		}
		write(line)
	})},
	{"edited", odd(func(n int, write func(object)) {
		line := oddTweet(n, "On second thoughts")
		line["version"], line["lastEditorId"] = 2, n
		write(line)
		write(object{"type": "revision", "tweetId": line["id"], "version": 1, "editorId": n, "createTime": 1, "content": "At first"})
	})},
	{"notifications", odd(func(n int, write func(object)) {
		write(object{
			"type": "notification", "id": n, "userId": 1, "kind": "FOLLOWED", "subject": n + 1, "actorId": n + 1, "actorCount": 1,
			"createTime": time.Now().Unix(),
		})
	})},
	{"long-texts", odd(func(n int, write func(object)) {
		if n > oddCount/10 {
			return
		}
		var text strings.Builder
		for random := rand.New(rand.NewPCG(5, uint64(n))); text.Len() < 19_000; {
			fmt.Fprintf(&text, "%s word%d. ", sentence(random), random.IntN(50_000))
		}
		write(oddTweet(n, text.String()))
	})},
	{"images", odd(func(n int, write func(object)) {
		if n <= oddCount/10 {
			line := oddTweet(n, "Look")
			line["imageIds"] = writeImages(&post{id: extremeID(oddKind, n), author: n}, 1, write)
			write(line)
		}
	})},
}

// inProportion is the standard community's users and groups, with a like and a follow for every two tweets.
func inProportion(tweets int) func(func(object)) {
	return func(write func(object)) {
		random, c := rand.New(rand.NewPCG(6, 7)), &community{}
		c.writeTweets(random, shape{tweets: tweets, restricted: 0.3}, write)
		for range tweets / 2 {
			write(object{"type": "like", "userId": 1 + random.IntN(userCount), "tweetId": c.posts[random.IntN(tweets)].id})
		}
		for n := range tweets / 2 {
			write(object{"type": "follow", "followerId": 1 + n%userCount, "followeeId": userCount + 1 + random.IntN(quietCount)})
		}
	}
}

// odd has so many users, and some lines for each.
func odd(lines func(n int, write func(object))) func(func(object)) {
	return func(write func(object)) {
		for id := 1; id <= oddCount+1; id++ {
			write(object{"type": "user", "id": id, "userName": fmt.Sprint("user", id)})
		}
		for n := 1; n <= oddCount; n++ {
			lines(n, write)
		}
	}
}

func oddTweet(n int, content string) object {
	return object{"type": "tweet", "id": extremeID(oddKind, n), "authorId": n, "content": content}
}

// BenchmarkCommands checks each command by an export of what it leaves, which must be the same as the first.
func BenchmarkCommands(b *testing.B) {
	binary := build(b)
	onEachBackEnd(b, func(b *testing.B, backEnd string) {
		for _, h := range holdings {
			b.Run(h.name, func(b *testing.B) {
				fresh := func(b *testing.B) installation { return install(b, binary, backEnd) }
				measureCommands(b, fresh, writeLines(b, h.fill))
			})
		}
	})
}

func measureCommands(b *testing.B, fresh func(*testing.B) installation, file string) {
	site, folder := fresh(b), b.TempDir()
	site.load(b, file)
	exported, copied := filepath.Join(folder, "export"), filepath.Join(folder, "backup")
	out, err := os.Create(exported)
	require.NoError(b, err)
	defer out.Close()
	want := sha256.New()
	export := site.timed(b, io.MultiWriter(out, want), "export")
	thenCompare := func(b *testing.B, site installation, args ...string) figures {
		cost, got := site.timed(b, io.Discard, args...), sha256.New()
		site.timed(b, got, "export")
		require.Equal(b, want.Sum(nil), got.Sum(nil), "the export differs")
		return cost
	}

	measureOnce(b, "export", func(*testing.B) figures { return export })
	measureOnce(b, "import", func(b *testing.B) figures { return thenCompare(b, fresh(b), "import", exported) })
	// This comes before the backup, which thus has the search index to copy unless reindex is left out.
	measureOnce(b, "reindex", func(b *testing.B) figures { return thenCompare(b, site, "reindex") })
	backup := site.timed(b, io.Discard, "backup", copied)
	measureOnce(b, "backup", func(*testing.B) figures { return backup })
	measureOnce(b, "restore", func(b *testing.B) figures { return thenCompare(b, fresh(b), "restore", copied) })
}

// timed runs a command to its end.
func (i installation) timed(b *testing.B, out io.Writer, args ...string) figures {
	var complaints bytes.Buffer
	command, stores := i.command(args...), server{pids: i.helpers}
	command.Stdout, command.Stderr = out, &complaints
	before, began := stores.exactCPU(b), time.Now()
	require.NoError(b, command.Start())
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	for peak := uint64(0); ; {
		select {
		case err := <-ended:
			require.NoError(b, err, complaints.String())
			cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime() + stores.exactCPU(b) - before
			return figures{"s": time.Since(began).Seconds(), "cpu-s": cpu.Seconds(), "peak-MB": float64(peak >> 20)}
		case <-time.After(10 * time.Millisecond):
			peak = max(peak, peakMemory(command.Process.Pid))
		}
	}
}
