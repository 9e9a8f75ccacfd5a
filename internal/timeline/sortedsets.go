package timeline

import (
	"context"
	"encoding/binary"
	"fmt"

	"github.com/redis/go-redis/v9"

	"github.com/pharos-server/pharos/internal/platform/cache"
	"github.com/pharos-server/pharos/internal/platform/changelog"
)

// replaceSet is one script so that nobody reads half a set.
const replaceSet = `redis.call('DEL', KEYS[1])
redis.call('ZADD', KEYS[1], unpack(ARGV, 2))
redis.call('EXPIRE', KEYS[1], ARGV[1])`

// sortedSets keeps the head and the time chunks of a list in Redis. The score is an entry's time and the member its
// place, big-endian, which orders tweets within a second and tells a link from its source's own entry.
// The stamp is a member that sorts above them all.
type sortedSets struct{}

// redisKey is empty for a segment that starts in mid-second: only its own reader is likely to want that.
func redisKey(s segment) string {
	switch {
	case s.below == top:
		return fmt.Sprintf("pharos:timeline:%x:head", int64(s.list))
	case s.below.Seq == 0 && s.past:
		return fmt.Sprintf("pharos:timeline:%x:%d", int64(s.list), s.below.Time)
	default:
		return ""
	}
}

func (sortedSets) Get(ctx context.Context, pipe redis.Pipeliner, s segment) cache.Answer[[]Place] {
	key := redisKey(s)
	if key == "" {
		return func() ([]Place, changelog.Stamp, bool) { return nil, changelog.Stamp{}, false }
	}
	reply := pipe.ZRevRange(ctx, key, 0, -1)
	pipe.Expire(ctx, key, cache.DefaultExpiry)
	return func() (entries []Place, stamp changelog.Stamp, found bool) {
		members := reply.Val()
		if len(members) < 2 || !decodeMember(members[0], &stamp) {
			return nil, stamp, false
		}
		entries = make([]Place, len(members)-1)
		for i, member := range members[1:] {
			if !decodeMember(member, &entries[i]) {
				return nil, stamp, false
			}
		}
		return entries, stamp, true
	}
}

func (sortedSets) Set(ctx context.Context, pipe redis.Pipeliner, s segment, entries []Place, stamp changelog.Stamp) {
	key := redisKey(s)
	if key == "" {
		return
	}
	args := append(make([]any, 0, 3+2*len(entries)), int(cache.DefaultExpiry.Seconds()), "+inf", encodeMember(stamp))
	for _, entry := range entries {
		args = append(args, entry.Time, encodeMember(entry))
	}
	pipe.Eval(ctx, replaceSet, []string{key}, args...)
}

func encodeMember(numbers any) []byte {
	encoded, _ := binary.Append(nil, binary.BigEndian, numbers) // cannot fail on whole numbers
	return encoded
}

func decodeMember(member string, numbers any) bool {
	_, err := binary.Decode([]byte(member), binary.BigEndian, numbers)
	return err == nil
}
