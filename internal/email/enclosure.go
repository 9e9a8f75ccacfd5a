package email

import (
	"context"
	"encoding/json"
	"errors"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/mail"
)

// contents are what a letter says that cannot be looked up when it is sent. They are stored encrypted, for a token's sake.
type contents struct {
	Title, Text    string
	Address, Token string
	WeeksAgo       int
}

func (m *Mailer) enclose(ctx context.Context, tx *changelog.Tx, c contents) (int64, error) {
	encoded, err := json.Marshal(c)
	if err != nil {
		return 0, err
	}
	row, err := tx.Enclosure.Create().SetSealed(m.sealer.Seal(nil, nil, encoded, nil)).Save(ctx)
	if err != nil {
		return 0, err
	}
	return row.ID, nil
}

func (m *Mailer) open(ctx context.Context, enclosureID int64) (c contents, err error) {
	if enclosureID == 0 {
		return c, nil
	}
	row, err := m.DB.Client.Enclosure.Get(ctx, enclosureID)
	if ent.IsNotFound(err) {
		return c, errMoot // its letter was withdrawn just now
	} else if err != nil {
		return c, err
	}
	encoded, err := m.sealer.Open(nil, nil, row.Sealed, nil)
	if err != nil {
		return c, &mail.Refusal{Cause: errors.New("it was queued under another PHAROS_JWT_SECRET"), Permanent: true}
	}
	err = json.Unmarshal(encoded, &c)
	return c, err
}

// dropEnclosures deletes those that only these deleted letters had.
func dropEnclosures(ctx context.Context, tx *changelog.Tx, deleted []*ent.Letter) error {
	var ids []int64
	for _, row := range deleted {
		if row.EnclosureID != 0 {
			ids = append(ids, row.EnclosureID)
		}
	}
	if len(ids) == 0 {
		return nil
	}
	_, err := tx.ExecContext(ctx, "DELETE FROM enclosures WHERE id IN "+database.Tuple(ids...)+
		" AND (SELECT 1 FROM letters WHERE enclosure_id = enclosures.id LIMIT 1) IS NULL")
	return err
}
