package search

import (
	"context"
	"fmt"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/user"
	"github.com/pharos-server/pharos/ent/userterm"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

const (
	// maxTermRunes is how much of a word or hashtag is compared.
	maxTermRunes = 120
	// maxUserTerms bounds the rows of one user. Names come first, then whole hashtags, then the words in those.
	maxUserTerms = 400
)

// IndexUsers makes users findable by their names and hashtags as now stored.
func (s *Search) IndexUsers(ctx context.Context, tx *changelog.Tx, ids []int64) error {
	rows, err := tx.User.Query().Where(user.IDIn(ids...)).Order(user.ByID()).
		Select(user.FieldUserName, user.FieldFirstName, user.FieldLastName).All(ctx)
	if err != nil {
		return err
	}
	abouts, err := s.Accounts.AboutsWithin(ctx, tx, ids)
	if err != nil {
		return err
	}
	if _, err := tx.UserTerm.Delete().Where(userterm.UserIDIn(ids...)).Exec(ctx); err != nil {
		return err
	}
	hashtags := make(map[int64][]string, len(ids))
	for i, id := range ids {
		hashtags[id] = abouts[i].Hashtags
	}
	var values []any
	for _, row := range rows {
		for _, term := range termsOfUser(row, hashtags[row.ID]) {
			values = append(values, term, row.ID)
		}
	}
	tx.InsertValues("user_terms (term, user_id)", values...)
	return nil
}

// ReindexUsers is IndexUsers for everyone, in short writes.
func (s *Search) ReindexUsers(ctx context.Context) error {
	for done := int64(0); ; {
		ids, err := database.IDs(ctx, s.DB.Client,
			fmt.Sprintf("SELECT id FROM users WHERE id > %d ORDER BY id LIMIT %d", done, database.ChunkSize))
		if len(ids) == 0 || err != nil {
			return err
		}
		err = s.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error { return s.IndexUsers(ctx, tx, ids) })
		if err != nil {
			return err
		}
		done = ids[len(ids)-1]
	}
}

func termsOfUser(row *ent.User, hashtags []string) []string {
	first, last := text.OrEmpty(row.FirstName), text.OrEmpty(row.LastName)
	terms := slices.Concat(wordStarts(row.UserName), wordStarts(first), wordStarts(last))
	if text.IsUnspaced(first) && text.IsUnspaced(last) {
		terms = append(terms, wordStarts(last+first)...) // 王小明
	}
	for _, hashtag := range hashtags {
		terms = append(terms, hashtagTerm(hashtag))
	}
	for _, hashtag := range hashtags {
		terms = append(terms, wordStarts(hashtag)...)
	}
	terms = terms[:min(len(terms), maxUserTerms)]
	slices.Sort(terms)
	return slices.Compact(terms)
}

// wordStarts gives the words of a text. In an unspaced script, one may start at any character.
func wordStarts(s string) (terms []string) {
	rest := ""
	for _, word := range slices.Backward(text.Words(s)) {
		rest = clip(word.Text + rest)
		if terms = append(terms, rest); !word.Joined {
			rest = ""
		}
	}
	return terms
}

func hashtagTerm(hashtag string) string { return clip("#" + text.HashtagKey(hashtag)) }

func clip(term string) string {
	if len(term) <= maxTermRunes {
		return term
	}
	runes := []rune(term)
	return string(runes[:min(len(runes), maxTermRunes)])
}
