package match

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"log/slog"
	"maps"
	"slices"

	"entgo.io/ent/dialect/sql"

	"github.com/pharos-server/pharos/ent"
	entembedding "github.com/pharos-server/pharos/ent/embedding"
	"github.com/pharos-server/pharos/ent/predicate"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/embedding"
)

// textsPerWrite is how many texts are embedded before they are stored, and so the most work that a crash loses.
const textsPerWrite = 128

// Vectors are by the text that they stand for.
type Vectors map[string][]float32

func (v Vectors) blend(phrases []phrase) (sum blend) {
	for _, said := range phrases {
		sum = sum.plus(said.weight, v[said.text])
	}
	return sum
}

// usage is one text of one user. Each user has their own copy of a vector, so that it can go when their text does.
type usage struct{ userID, hash int64 }

func usageOf(userID int64, text string) usage {
	hash := sha256.Sum256([]byte(text))
	return usage{userID, int64(binary.BigEndian.Uint64(hash[:]))}
}

// usagesOf gives the text of each usage.
func usagesOf(texts map[int64][]string) map[usage]string {
	usages := map[usage]string{}
	for userID, theirs := range texts {
		for _, text := range theirs {
			usages[usageOf(userID, text)] = text
		}
	}
	return usages
}

// Embed gives the vectors of a few users' texts, and stores those that are not stored yet. If it may borrow, a text
// that another user has too is not embedded again. A request may not: its speed would tell who has written what.
func (m *Matcher) Embed(ctx context.Context, model embedding.Model, texts map[int64][]string, borrow bool) (Vectors, error) {
	known, missing := Vectors{}, usagesOf(texts)
	if len(missing) == 0 {
		return known, nil
	}
	rows, err := m.DB.Client.Embedding.Query().Where(storedFor(model, slices.Collect(maps.Keys(missing)))).All(ctx)
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		key := usage{row.UserID, row.TextHash}
		if text, wanted := missing[key]; wanted {
			known[text] = decodeVector(row.Vector)
			delete(missing, key)
		}
	}
	if borrow {
		if err := m.borrow(ctx, model, missing, known); err != nil {
			return nil, err
		}
	}
	for chunk := range slices.Chunk(slices.Collect(maps.Keys(missing)), textsPerWrite) {
		var fresh []string
		for _, key := range chunk {
			if text := missing[key]; known[text] == nil && !slices.Contains(fresh, text) {
				fresh = append(fresh, text)
			}
		}
		made, err := embedAccepted(ctx, model, fresh)
		if err != nil {
			return nil, modelFailure(err)
		}
		for i, text := range fresh {
			known[text] = made[i]
		}
		encoded := make(map[usage][]byte, len(chunk))
		for _, key := range chunk {
			if v := known[missing[key]]; v != nil {
				encoded[key] = appendVector(nil, v)
			}
		}
		if err := m.storeVectors(ctx, model, encoded); err != nil {
			return nil, err
		}
	}
	return known, nil
}

// embedAccepted gives nil for each text that the model refuses while it accepts others, as a service with a content
// filter may. One person's text must not hold up everyone's.
func embedAccepted(ctx context.Context, model embedding.Model, texts []string) ([][]float32, error) {
	made, refusal := model.Embed(ctx, texts)
	if refusal == nil || embedding.IsOutage(refusal) {
		return made, refusal
	}
	if _, err := model.Embed(ctx, []string{"hello"}); err != nil {
		return nil, refusal
	}
	if len(texts) == 1 {
		if made, refusal = model.Embed(ctx, texts); refusal != nil && !embedding.IsOutage(refusal) && ctx.Err() == nil {
			slog.WarnContext(ctx, "a text is left out of matching", "error", refusal)
			return [][]float32{nil}, nil
		}
		return made, refusal
	}
	first, err := embedAccepted(ctx, model, texts[:len(texts)/2])
	if err != nil {
		return nil, err
	}
	second, err := embedAccepted(ctx, model, texts[len(texts)/2:])
	return append(first, second...), err
}

// borrow adds to known the vectors that anyone has of these texts.
func (m *Matcher) borrow(ctx context.Context, model embedding.Model, usages map[usage]string, known Vectors) error {
	texts := map[int64]string{}
	for key, text := range usages {
		texts[key.hash] = text
	}
	return database.InChunks(slices.Collect(maps.Keys(texts)), func(hashes []int64) error {
		rows, err := m.DB.Client.Embedding.Query().Where(func(s *sql.Selector) {
			firsts := sql.Select(sql.Min(entembedding.FieldID)).From(sql.Table(entembedding.Table).As("alike")).
				Where(sql.And(sql.EQ(entembedding.FieldModel, model.Name()), sql.ExprP("text_hash IN "+database.Tuple(hashes...)))).
				GroupBy(entembedding.FieldTextHash)
			s.Where(sql.In(entembedding.FieldID, sql.Select().From(firsts.As("firsts"))))
		}).All(ctx)
		for _, row := range rows {
			known[texts[row.TextHash]] = decodeVector(row.Vector)
		}
		return err
	})
}

// storedFor matches the rows of these usages, and perhaps a few more.
func storedFor(model embedding.Model, usages []usage) predicate.Embedding {
	users, hashes := map[int64]bool{}, make([]int64, len(usages))
	for i, key := range usages {
		users[key.userID], hashes[i] = true, key.hash
	}
	theirs := entembedding.And(entembedding.UserIDIn(slices.Collect(maps.Keys(users))...), entembedding.Model(model.Name()))
	if len(users) > 1 || len(hashes) > database.ChunkSize {
		return theirs
	}
	return entembedding.And(theirs, entembedding.TextHashIn(hashes...))
}

func (m *Matcher) storeVectors(ctx context.Context, model embedding.Model, encoded map[usage][]byte) error {
	return m.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error {
		// A request and the worker may both have embedded the same text.
		present, err := keysOfVectors(ctx, tx, storedFor(model, slices.Collect(maps.Keys(encoded))))
		if err != nil {
			return err
		}
		for _, row := range present {
			delete(encoded, usage{row.UserID, row.TextHash})
		}
		var creates []*ent.EmbeddingCreate
		for key, v := range encoded {
			create := tx.Embedding.Create().SetUserID(key.userID).SetTextHash(key.hash)
			creates = append(creates, create.SetModel(model.Name()).SetVector(v))
		}
		return tx.Embedding.CreateBulk(creates...).Exec(ctx)
	})
}

// dropUnused deletes these users' vectors of other texts, and of other models.
func dropUnused(ctx context.Context, tx *changelog.Tx, model embedding.Model, texts map[int64][]string) error {
	rows, err := keysOfVectors(ctx, tx, entembedding.UserIDIn(slices.Collect(maps.Keys(texts))...))
	if err != nil {
		return err
	}
	used := usagesOf(texts)
	var unused []int64
	for _, row := range rows {
		if _, inUse := used[usage{row.UserID, row.TextHash}]; !inUse || row.Model != model.Name() {
			unused = append(unused, row.ID)
		}
	}
	return database.InChunks(unused, func(chunk []int64) error {
		_, err := tx.Embedding.Delete().Where(entembedding.IDIn(chunk...)).Exec(ctx)
		return err
	})
}

func keysOfVectors(ctx context.Context, tx *changelog.Tx, where predicate.Embedding) ([]*ent.Embedding, error) {
	return tx.Embedding.Query().Where(where).
		Select(entembedding.FieldUserID, entembedding.FieldTextHash, entembedding.FieldModel).All(ctx)
}
