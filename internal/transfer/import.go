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

// loader is one try at one write.
type loader struct {
	*Importer
	// update applies a line that differs from what is stored, and updated counts those.
	update  bool
	updated int
}

// Summary counts lines.
type Summary struct {
	Added, Updated int
	// Present are those that were stored already, just as they are.
	Present int
}

// LineError is a line that cannot be loaded. Every line before it is stored, and nothing of it or of any after it.
type LineError struct {
	Number int
	Cause  error
}

func (e *LineError) Error() string { return fmt.Sprintf("line %d: %v", e.Number, e.Cause) }
func (e *LineError) Unwrap() error { return e.Cause }

// Import loads a file in bounded memory, stopping at its first bad line. One that differs from what is stored is bad.
func (im *Importer) Import(ctx context.Context, file io.Reader) (Summary, error) {
	return im.run(ctx, file, false)
}

// Update is Import, but applies the lines that differ.
func (im *Importer) Update(ctx context.Context, file io.Reader) (Summary, error) {
	return im.run(ctx, file, true)
}

func (im *Importer) run(ctx context.Context, file io.Reader, update bool) (summary Summary, err error) {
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
			if err := im.write(context.WithoutCancel(ctx), batch, update, &summary); err != nil {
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
func (im *Importer) write(ctx context.Context, batch []line, update bool, summary *Summary) error {
	done, err := changelog.WriteFor(ctx, im.Log, func(ctx context.Context, tx *changelog.Tx) (Summary, error) {
		try := &loader{Importer: im, update: update}
		added, err := try.load(ctx, tx, batch)
		return Summary{Added: added, Updated: try.updated}, err
	})
	if err == nil {
		summary.Added += done.Added
		summary.Updated += done.Updated
		summary.Present += len(batch) - done.Added - done.Updated
		return nil
	}
	if refusal := fault.As(err); refusal == nil || refusal.Code == fault.CodeUnavailable {
		return fmt.Errorf("storing lines %d to %d: %w", batch[0].number, batch[len(batch)-1].number, err)
	}
	if len(batch) == 1 {
		return &LineError{Number: batch[0].number, Cause: err}
	}
	if err := im.write(ctx, batch[:len(batch)/2], update, summary); err != nil {
		return err
	}
	return im.write(ctx, batch[len(batch)/2:], update, summary)
}

// load stores each run of lines of one type together.
func (im *loader) load(ctx context.Context, tx *changelog.Tx, batch []line) (added int, err error) {
	for len(batch) > 0 {
		var n int
		switch batch[0].entry.(type) {
		case userEntry:
			n, err = im.loadUsers(ctx, tx, takeRun[userEntry](&batch))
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
		case cardLine:
			n, err = im.loadCards(ctx, tx, takeRun[cardLine](&batch))
		case *imageEntry:
			n, err = im.loadImages(ctx, tx, takeRun[*imageEntry](&batch))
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
