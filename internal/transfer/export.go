package transfer

import (
	"bufio"
	"context"
	"database/sql"
	"fmt"
	"io"
	"maps"

	"github.com/go-json-experiment/json"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/media"
	"github.com/pharos-server/pharos/internal/platform/database"
)

// Exporter writes what Importer reads.
type Exporter struct {
	DB     *database.DB
	Door   *access.Door
	Images *media.Images
}

// object is a line. A key whose value is nil is left out.
type object = map[string]any

// export is one run, on one snapshot of the database.
type export struct {
	*Exporter
	db    *ent.Client
	out   *bufio.Writer
	lines int
	// owner is nil when everything is exported.
	owner *access.Viewer
	// hidden are the tweets that the owner has done something with, and may no longer view.
	hidden map[int64]bool
}

// Export writes the whole installation as it stood at one moment, in bounded memory, and counts the lines.
func (e *Exporter) Export(ctx context.Context, out io.Writer) (lines int, err error) {
	return e.run(ctx, out, nil)
}

// ExportOwn writes what is the viewer's own, and nothing that the API would not show them.
func (e *Exporter) ExportOwn(ctx context.Context, viewer *access.Viewer, out io.Writer) error {
	if err := viewer.SignedIn(); err != nil {
		return err
	}
	_, err := e.run(ctx, out, viewer)
	return err
}

func (e *Exporter) run(ctx context.Context, out io.Writer, owner *access.Viewer) (int, error) {
	tx, err := e.DB.Client.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return 0, err
	}
	defer tx.Rollback() //nolint:errcheck // it wrote nothing
	x := &export{Exporter: e, db: tx.Client(), out: bufio.NewWriterSize(out, 64<<10), owner: owner}
	steps := []func(context.Context) error{
		x.findHidden, x.sheets(userSheet, holdSheet), x.groups, x.images, x.tweets, x.sheets(laterSheets...),
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return x.lines, err
		}
	}
	return x.lines, x.out.Flush()
}

func (x *export) write(kind string, line object) error {
	maps.DeleteFunc(line, func(_ string, value any) bool { return value == nil })
	encoded, err := json.Marshal(line, json.Deterministic(true))
	if err != nil {
		return err
	}
	x.lines++
	_, err = fmt.Fprintf(x.out, `{"type":%q,%s`+"\n", kind, encoded[1:])
	return err
}

// owned is an SQL condition for the rows to export, given the column that says whose each is.
func (x *export) owned(column string) string {
	if x.owner == nil {
		return "TRUE"
	}
	return fmt.Sprint(column, " = ", x.owner.ID)
}

// inChunks visits the ids of a table's owned rows, in ascending order.
func (x *export) inChunks(ctx context.Context, table, ownerColumn string, visit func(ids []int64) error) error {
	for last := int64(0); ; {
		ids, err := database.IDs(ctx, x.db, fmt.Sprintf("SELECT id FROM `%s` WHERE id > %d AND %s ORDER BY id LIMIT %d",
			table, last, x.owned(ownerColumn), database.ChunkSize))
		if len(ids) == 0 || err != nil {
			return err
		}
		if err := visit(ids); err != nil {
			return err
		}
		last = ids[len(ids)-1]
	}
}

func (x *export) findHidden(ctx context.Context) error {
	if x.owner == nil {
		return nil
	}
	x.hidden = map[int64]bool{}
	seqs, err := database.IDs(ctx, x.db, fmt.Sprintf(
		"SELECT tweet_id FROM engagements WHERE user_id = %d UNION SELECT bowl_id FROM pushes WHERE user_id = %[1]d "+
			"UNION SELECT root_id FROM conversation_mutes WHERE user_id = %[1]d", x.owner.ID))
	if err != nil {
		return err
	}
	return database.InChunks(seqs, func(chunk []int64) error {
		tweets, err := x.Door.InThread(ctx, x.owner, chunk)
		for i, tweet := range tweets {
			if tweet == nil {
				x.hidden[chunk[i]] = true
			}
		}
		return err
	})
}

// unlessZero is nil for a value that a line can leave out.
func unlessZero[T comparable](value T) any {
	if value == *new(T) {
		return nil
	}
	return value
}

func unlessEmpty[T any](values []T) any {
	if len(values) == 0 {
		return nil
	}
	return values
}
