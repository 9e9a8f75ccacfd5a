package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/account"
	"github.com/pharos-server/pharos/internal/config"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/platform/embedding"
	"github.com/pharos-server/pharos/internal/storybook"
	"github.com/pharos-server/pharos/internal/text"
)

// The weights of what an asker has told, beside their latest career footprint at 1 and their goal at 1.
const (
	roleWeight, introductionWeight, interestsWeight = 0.3, 0.15, 0.15
	// A holiday that came after someone's last job says little of where they are.
	earlierFootprintWeight, lifeFootprintWeight = 0.1, 0.1
	// Answers about the goal count towards it, and the others towards the present.
	goalAnswerWeight, presentAnswerWeight = 0.15, 0.05
)

// phrase is a text that counts towards a vector.
type phrase struct {
	text   string
	weight float64
}

// person is all of one user's that is embedded.
type person struct {
	id      int64
	about   account.About
	answers storybook.Questionnaire
	// career is up to two footprints of that kind, the latest first, and life the latest of another kind. They are
	// published and have happened, and may be restricted.
	career, life []*access.Row
	// public is in life order, and empty if they have opted out.
	public []*access.Row
}

func footprintPhrases(weights config.MatchWeights, footprint *access.Row) []phrase {
	return []phrase{
		{text.OrEmpty(footprint.Title), weights.Title},
		{hashtagWords(footprint.Hashtags), weights.Hashtags},
		{strings.TrimSpace(footprint.Content), weights.Content},
	}
}

func hashtagWords(hashtags []string) string {
	words := make([]string, len(hashtags))
	for i, hashtag := range hashtags {
		words[i] = strings.TrimPrefix(hashtag, "#")
	}
	return strings.Join(words, ", ")
}

// told is what the profile and the answers say of where the person is, and of where they are going.
func (p *person) told() (present, goal []phrase) {
	present = []phrase{
		{text.OrEmpty(p.about.LifeRole), roleWeight},
		{text.OrEmpty(p.about.Introduction), introductionWeight},
		{hashtagWords(p.about.Hashtags), interestsWeight},
	}
	for _, question := range p.answers.Questions {
		if question.AboutGoal {
			goal = append(goal, phrase{text.OrEmpty(question.Answer), goalAnswerWeight})
		} else {
			present = append(present, phrase{text.OrEmpty(question.Answer), presentAnswerWeight})
		}
	}
	return present, goal
}

// texts lists what must be embedded for the person.
func (p *person) texts(weights config.MatchWeights) (texts []string) {
	present, goal := p.told()
	phrases := slices.Concat(present, goal)
	for _, footprint := range slices.Concat(p.career, p.life, p.public) {
		phrases = append(phrases, footprintPhrases(weights, footprint)...)
	}
	for _, said := range phrases {
		if said.text != "" {
			texts = append(texts, said.text)
		}
	}
	return texts
}

// story has a step for each public footprint with any words. With fewer than two there is no path, and no story.
func (p *person) story(weights config.MatchWeights, known Vectors) (steps []step) {
	for _, footprint := range p.public {
		if v := known.blend(footprintPhrases(weights, footprint)).unit(); v != nil {
			steps = append(steps, step{edition{Seq: footprint.Seq, Version: int64(footprint.Version), ID: footprint.ID}, v})
		}
	}
	if len(steps) < 2 {
		return nil
	}
	return steps
}

// wishOf reads an asker afresh. What the worker has yet to embed of theirs is embedded now, and kept.
func (m *Matcher) wishOf(ctx context.Context, model embedding.Model, userID int64, goal string) (wish, error) {
	askers, err := m.people(ctx, []int64{userID}, false)
	if err != nil {
		return wish{}, err
	}
	asker := askers[0]
	known, err := m.Embed(ctx, model, map[int64][]string{userID: asker.texts(m.Weights)}, false)
	if err != nil {
		return wish{}, err
	}
	waiting, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	wanted, err := model.Embed(waiting, []string{goal})
	if err != nil {
		return wish{}, modelFailure(err)
	}
	ofPresent, ofGoal := asker.told()
	present := known.blend(ofPresent)
	add := func(footprints []*access.Row, weights ...float64) {
		for i, footprint := range footprints {
			present = present.plus(weights[i], known.blend(footprintPhrases(m.Weights, footprint)).unit())
		}
	}
	add(asker.career, 1, earlierFootprintWeight)
	add(asker.life, lifeFootprintWeight)
	return wish{present: present.unit(), goal: known.blend(ofGoal).plus(1, wanted[0]).unit()}, nil
}

// people reads a few users, in order, with their public footprints if asked.
func (m *Matcher) people(ctx context.Context, ids []int64, withPublic bool) ([]*person, error) {
	abouts, err := m.Accounts.Abouts(ctx, ids...)
	if err != nil {
		return nil, err
	}
	answers, err := storybook.QuestionnairesOf(ctx, m.DB.Client, ids)
	if err != nil {
		return nil, err
	}
	happened := fmt.Sprint("occur_at <= ", time.Now().Unix())
	career, err := latestFootprints(ctx, m.DB.Client, ids, happened+" AND footprint_kind = 'CAREER'", 2)
	if err != nil {
		return nil, err
	}
	life, err := latestFootprints(ctx, m.DB.Client, ids, happened+" AND footprint_kind <> 'CAREER'", 1)
	if err != nil {
		return nil, err
	}
	var public map[int64][]*access.Row
	if withPublic {
		if public, err = latestFootprints(ctx, m.DB.Client, ids, access.PublicRootSQL, maxSteps); err != nil {
			return nil, err
		}
	}
	people := make([]*person, len(ids))
	for i, id := range ids {
		people[i] = &person{id: id, about: abouts[i], answers: answers[id], career: career[id], life: life[id]}
		if !abouts[i].OptedOut {
			people[i].public = public[id]
			slices.Reverse(people[i].public)
		}
	}
	return people, nil
}

// latestFootprints gives each author's latest published footprints that meet an SQL condition, the latest first.
func latestFootprints(
	ctx context.Context, db *ent.Client, authors []int64, condition string, most int,
) (map[int64][]*access.Row, error) {
	scans := make([]string, len(authors))
	for i, id := range authors {
		scans[i] = fmt.Sprintf("SELECT id FROM (SELECT id FROM tweets WHERE author_id = %d AND occur_at IS NOT NULL "+
			"AND NOT is_draft AND %s ORDER BY occur_at DESC, id DESC LIMIT %d) AS scanned", id, condition, most)
	}
	seqs, err := database.IDs(ctx, db, strings.Join(scans, " UNION ALL "))
	if len(seqs) == 0 || err != nil {
		return nil, err
	}
	byAuthor := map[int64][]*access.Row{}
	err = database.InChunks(seqs, func(chunk []int64) error {
		rows, err := access.LoadUnchecked(ctx, db, chunk)
		for _, row := range rows {
			if row.Footprint != nil { // it may have just become a placeholder
				byAuthor[row.AuthorID] = append(byAuthor[row.AuthorID], row)
			}
		}
		return err
	})
	for _, footprints := range byAuthor {
		slices.SortFunc(footprints, func(a, b *access.Row) int {
			return cmp.Or(cmp.Compare(b.Footprint.OccurAt, a.Footprint.OccurAt), cmp.Compare(b.Seq, a.Seq))
		})
	}
	return byAuthor, err
}
