package storybook

import (
	"context"
	"slices"

	"github.com/pharos-server/pharos/ent"
	"github.com/pharos-server/pharos/ent/answer"
	"github.com/pharos-server/pharos/internal/access"
	"github.com/pharos-server/pharos/internal/fault"
	"github.com/pharos-server/pharos/internal/platform/changelog"
	"github.com/pharos-server/pharos/internal/platform/database"
	"github.com/pharos-server/pharos/internal/text"
)

const maxAnswerLength = 2000

// QuestionKey is a value of the enum of that name. It is stored.
type QuestionKey string

// Question is one question, with one person's answer.
type Question struct {
	Key    QuestionKey
	Prompt string
	Answer *string
	// AboutGoal says that the answer tells where the person is going, rather than where they are.
	AboutGoal bool
}

// Questionnaire is all the questions, with one person's answers.
type Questionnaire struct{ Questions []*Question }

// IsDone reports whether every question is answered.
func (q Questionnaire) IsDone() bool {
	return !slices.ContainsFunc(q.Questions, func(question *Question) bool { return question.Answer == nil })
}

func (q Questionnaire) find(key QuestionKey) *Question {
	if n := slices.IndexFunc(q.Questions, func(question *Question) bool { return question.Key == key }); n >= 0 {
		return q.Questions[n]
	}
	return nil
}

func unanswered() Questionnaire {
	return Questionnaire{Questions: []*Question{
		{Key: "DIRECTION", Prompt: "Which way would you like your career to go?", AboutGoal: true},
		{Key: "FIELD", Prompt: "Within that, which field or role draws you most?", AboutGoal: true},
		{Key: "MOTIVE", Prompt: "What made you want this?"},
		{Key: "GROWTH", Prompt: "How would you like to grow as a person along the way?"},
	}}
}

// Answer is what someone says to one question. Blank text takes their answer back.
type Answer struct {
	Question QuestionKey
	Text     *string
}

// Clean checks the answer and trims it.
func (a Answer) Clean() (_ Answer, err error) {
	if unanswered().find(a.Question) == nil {
		return a, fault.BadInput("question", "question must be DIRECTION, FIELD, MOTIVE or GROWTH")
	}
	a.Text, err = text.OptionalBody("text", a.Text, maxAnswerLength)
	return a, err
}

// Questionnaires is the store of answers, which only their owner reads.
type Questionnaires struct {
	DB  *database.DB
	Log *changelog.Log
	// Changed is called within each write that changes these users' answers.
	Changed func(tx *changelog.Tx, userIDs []int64)
}

// Own gives the viewer's questionnaire.
func (q *Questionnaires) Own(ctx context.Context, viewer *access.Viewer) (*Questionnaire, error) {
	all, err := QuestionnairesOf(ctx, q.DB.Client, []int64{viewer.ID})
	return new(all[viewer.ID]), err
}

// QuestionnairesOf has an entry for each of up to database.ChunkSize users.
func QuestionnairesOf(ctx context.Context, db *ent.Client, userIDs []int64) (map[int64]Questionnaire, error) {
	all := make(map[int64]Questionnaire, len(userIDs))
	for _, id := range userIDs {
		all[id] = unanswered()
	}
	rows, err := db.Answer.Query().Where(answer.UserIDIn(userIDs...)).All(ctx)
	for _, row := range rows {
		all[row.UserID].find(QuestionKey(row.Question)).Answer = &row.Text
	}
	return all, err
}

// Answer sets some of the viewer's answers.
func (q *Questionnaires) Answer(ctx context.Context, viewer *access.Viewer, answers []*Answer) (*Questionnaire, error) {
	if err := viewer.SignedIn(); err != nil {
		return nil, err
	}
	var clean []Answer
	for _, given := range answers {
		next, err := given.Clean()
		if err != nil {
			return nil, err
		}
		if slices.ContainsFunc(clean, func(earlier Answer) bool { return earlier.Question == next.Question }) {
			return nil, fault.BadInput("answers", "answers has %s twice", next.Question)
		}
		clean = append(clean, next)
	}
	err := q.Log.Write(ctx, func(ctx context.Context, tx *changelog.Tx) error { return q.Store(ctx, tx, viewer.ID, clean...) })
	if err != nil {
		return nil, err
	}
	return q.Own(ctx, viewer)
}

// Store sets clean answers within a write.
func (q *Questionnaires) Store(ctx context.Context, tx *changelog.Tx, userID int64, answers ...Answer) error {
	for _, a := range answers {
		if _, err := tx.Answer.Delete().Where(answer.UserID(userID), answer.Question(string(a.Question))).Exec(ctx); err != nil {
			return err
		}
		if a.Text == nil {
			continue
		}
		if err := tx.Answer.Create().SetUserID(userID).SetQuestion(string(a.Question)).SetText(*a.Text).Exec(ctx); err != nil {
			return err
		}
	}
	q.Changed(tx, []int64{userID})
	return nil
}
