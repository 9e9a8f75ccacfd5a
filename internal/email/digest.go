package email

import (
	"context"
	"sync"
	"time"

	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/audit"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/outbox"
)

const (
	digestKeywords = 10
	// digestHour is when on Monday the digest is due.
	digestHour = 8
	// digestPause keeps a double click from mailing everyone twice.
	digestPause = time.Hour
)

// Keyword is a word, and how many people used it.
type Keyword struct {
	Word  string
	Count int
}

// round is what is left of one digest's recipients.
type round struct {
	WeeksAgo    int
	AfterUserID int64
}

const digestJob outbox.Kind[round] = "queue digests"

// SendWeeklyDigest sends last week's, on one node, if that has not been done since Monday morning.
func (m *Mailer) SendWeeklyDigest(ctx context.Context) error {
	const task, lastWeek = "weekly digest", 1
	if due, err := m.Worker.IsDue(ctx, task); !due || err != nil {
		return err
	}
	keywords, err := m.keywordsOf(ctx, lastWeek)
	if err != nil {
		return err
	}
	return m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		now := time.Now().In(m.Zone)
		// The extra minute keeps a claim that is rounded down from falling due twice in one morning.
		mine, err := outbox.ClaimWithin(ctx, tx, task, nextDigest(now).Sub(now)+time.Minute)
		if !mine || len(keywords) == 0 || err != nil { // a new installation's first turn comes at once, with nothing to tell
			return err
		}
		return digestJob.Add(ctx, tx, round{WeeksAgo: lastWeek})
	})
}

func nextDigest(now time.Time) time.Time {
	year, month, day := now.Date()
	next := time.Date(year, month, day+int(time.Monday-now.Weekday()+7)%7, digestHour, 0, 0, 0, now.Location())
	if !next.After(now) {
		return next.AddDate(0, 0, 7)
	}
	return next
}

// SendDigest lets an administrator send one now. It reports false if the week has no keywords.
func (m *Mailer) SendDigest(ctx context.Context, viewer *access.Viewer, weeksAgo int) (bool, error) {
	if err := m.Accounts.RequireAdmin(ctx, viewer, "send the digest"); err != nil {
		return false, err
	}
	if weeksAgo != 0 && weeksAgo != 1 {
		return false, fault.BadInput("weeksAgo", "weeksAgo must be 0 for this week or 1 for last week, not %d", weeksAgo)
	}
	if keywords, err := m.keywordsOf(ctx, weeksAgo); len(keywords) == 0 || err != nil {
		return false, err
	}
	return changelog.WriteFor(ctx, m.Log, func(ctx context.Context, tx *changelog.Tx) (bool, error) {
		if mine, err := outbox.ClaimWithin(ctx, tx, "digest on demand", digestPause); err != nil {
			return false, err
		} else if !mine && m.IsThrottled {
			return false, fault.RateLimited(digestPause, "a digest can be sent once an hour")
		}
		if err := digestJob.Add(ctx, tx, round{WeeksAgo: weeksAgo}); err != nil {
			return false, err
		}
		return true, audit.Record(ctx, tx, audit.Act{Action: audit.DigestSent, ActorID: viewer.ID})
	})
}

func (m *Mailer) queueDigests(ctx context.Context, tx *changelog.Tx, r round) error {
	ids, err := tx.User.Query().Where(user.IDGT(r.AfterUserID)).Order(user.ByID()).Limit(database.ChunkSize).IDs(ctx)
	if err != nil {
		return err
	}
	drafts := make([]draft, len(ids))
	for i, id := range ids {
		drafts[i], r.AfterUserID = draft{kind: digest, userID: id, contents: contents{WeeksAgo: r.WeeksAgo}}, id
	}
	if err := m.store(ctx, tx, drafts); err != nil || len(ids) < database.ChunkSize {
		return err
	}
	return digestJob.Add(ctx, tx, r)
}

// keywordMemo spares a run of digests from counting words for each letter. Any commit outdates it, so the words of a
// tweet that was hidden a moment ago are not sent.
type keywordMemo struct {
	sync.Mutex
	key      memoKey
	keywords []Keyword
}

type memoKey struct {
	at       changelog.Stamp
	second   int64
	weeksAgo int
}

func (m *Mailer) keywordsOf(ctx context.Context, weeksAgo int) ([]Keyword, error) {
	m.keywords.Lock()
	defer m.keywords.Unlock()
	if key := (memoKey{m.Log.Now().Stamp, time.Now().Unix(), weeksAgo}); key != m.keywords.key {
		keywords, err := m.Keywords(ctx, weeksAgo, digestKeywords)
		if err != nil {
			return nil, err
		}
		m.keywords.key, m.keywords.keywords = key, keywords
	}
	return m.keywords.keywords, nil
}
