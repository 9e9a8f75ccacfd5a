// Package transfer moves a community in and out as JSON Lines.
package transfer

import (
	"context"
	"fmt"
	"io"

	"golang.org/x/sync/errgroup"

	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/group"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/social"
	"github.com/pharos-server/pharos/internal/storybook"
	"github.com/pharos-server/pharos/internal/tweet"
)

// Importer loads files. Values pass the API's own checks. Rights are not checked: the operator speaks for everyone.
type Importer struct {
	Log            *changelog.Log
	Door           *access.Door
	Accounts       *account.Accounts
	Groups         *group.Groups
	Tweets         *tweet.Tweets
	Follows        *social.Follows
	Engagements    *social.Engagements
	Images         *media.Images
	Bowls          *storybook.Bowls
	Cards          *storybook.Cards
	Questionnaires *storybook.Questionnaires
}

const neverChanged = "an import changes nothing that is stored"

// Summary counts lines.
type Summary struct {
	Added int
	// Present are those that were stored already, and were left as they are.
	Present int
}

// LineError is a line that cannot be loaded. Every line before it is stored, and nothing of it or of any after it.
type LineError struct {
	Number int
	Cause  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Number, e.Cause) }
func (e *LineError) Unwrap() error { return e.Cause }

// Import loads a file in bounded memory, stopping at its first bad line.
func (im *Importer) Import(ctx context.Context, file io.Reader) (summary Summary, err error) {
	batches := make(chan []line, 1)
	var unreadable error
	work, ctx := errgroup.WithContext(ctx)
	work.Go(func() error {
		defer close(batches)
		// An error here must not stop the writer, which has earlier lines still to load.
		unreadable = readBatches(ctx, file, batches)
		return nil
	})
	work.Go(func() error {
		for batch := range batches {
			if err := im.storeBytes(ctx, batch); err != nil {
				return err
			}
			// Only the reader heeds an interruption. A commit that was cut off might have landed, and go uncounted.
			if err := im.write(context.WithoutCancel(ctx), batch, &summary); err != nil {
				return err
			}
		}
		return nil
	})
	if err := work.Wait(); err != nil {
		return summary, err
	}
	return summary, unreadable
}

// write stores a batch in one transaction. If that is refused it halves the batch, until the bad line stands alone.
func (im *Importer) write(ctx context.Context, batch []line, summary *Summary) error {
	added, err := changelog.WriteFor(ctx, im.Log, func(ctx context.Context, tx *changelog.Tx) (int, error) {
		return im.load(ctx, tx, batch)
	})
	if err == nil {
		summary.Added += added
		summary.Present += len(batch) - added
		return nil
	}
	if refusal := fault.As(err); refusal == nil || refusal.Code == fault.CodeUnavailable {
		return fmt.Errorf("storing lines %d to %d: %w", batch[0].number, batch[len(batch)-1].number, err)
	}
	if len(batch) == 1 {
		return &LineError{Number: batch[0].number, Cause: err}
	}
	if err := im.write(ctx, batch[:len(batch)/2], summary); err != nil {
		return err
	}
	return im.write(ctx, batch[len(batch)/2:], summary)
}

// load stores each run of lines of one type together.
func (im *Importer) load(ctx context.Context, tx *changelog.Tx, batch []line) (added int, err error) {
	for len(batch) > 0 {
		var n int
		switch batch[0].entry.(type) {
		case account.NewUser:
			n, err = im.loadUsers(ctx, tx, takeRun[account.NewUser](&batch))
		case groupEntry:
			n, err = im.loadGroups(ctx, tx, takeRun[groupEntry](&batch))
		case tweetEntry:
			n, err = im.loadTweets(ctx, tx, takeRun[tweetEntry](&batch))
		case social.Follow:
			n, err = im.loadFollows(ctx, tx, takeRun[social.Follow](&batch))
		case deedEntry:
			n, err = im.loadDeeds(ctx, tx, takeRun[deedEntry](&batch))
		case answerEntry:
			n, err = im.loadAnswers(ctx, tx, takeRun[answerEntry](&batch))
		case storybook.Card:
			n, err = im.loadCards(ctx, tx, takeRun[storybook.Card](&batch))
		case media.Copy:
			n, err = im.loadImages(ctx, tx, takeRun[media.Copy](&batch))
		case revisionEntry:
			n, err = im.loadRevisions(ctx, tx, takeRun[revisionEntry](&batch))
		case nestingLine:
			n, err = im.loadNestings(ctx, tx, takeRun[nestingLine](&batch))
		case social.Shun:
			n, err = im.loadShuns(ctx, tx, takeRun[social.Shun](&batch))
		case rowEntry:
			n, err = im.loadRows(ctx, tx, takeRun[rowEntry](&batch))
		default:
			err = fmt.Errorf("no loader for %T", batch[0].entry)
		}
		if err != nil {
			return 0, err
		}
		added += n
	}
	// Naming each of so many changes would cost more log than the caches are worth.
	if added > 100 {
		tx.Touch(changelog.Everything)
	}
	return added, nil
}

// takeRun removes the entries of one type from the start of the lines.
func takeRun[E any](lines *[]line) (run []E) {
	for _, l := range *lines {
		entry, same := l.entry.(E)
		if !same {
			break
		}
		run = append(run, entry)
	}
	*lines = (*lines)[len(run):]
	return run
}

func each[E, V any](entries []E, pick func(E) V) []V {
	values := make([]V, len(entries))
	for i, entry := range entries {
		values[i] = pick(entry)
	}
	return values
}
