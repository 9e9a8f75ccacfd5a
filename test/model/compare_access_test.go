package model_test

import (
	"slices"

	"github.com/pharos-server/pharos/test/model"
)

var canQueries = [...]string{
	model.View: `query($id: ID!, $subject: ID) { canViewTweet(tweetId: $id, userId: $subject) }`,
	model.Edit: `query($id: ID!, $subject: ID) { canEditTweet(tweetId: $id, userId: $subject) }`,
}

const explainQuery = `query($id: ID!, $subject: ID!, $right: AccessRight!) {
	explainAccess(tweetId: $id, userId: $subject, right: $right) {
		allowed reason source { id } groupId group { id } } }`

// accessCases are the answers that a full run must come across.
var accessCases = []string{
	"PUBLIC", "AUTHOR", "SOURCE_AUTHOR", "LISTED", "GROUP_MEMBER", "NOT_LISTED", "AUTHOR_ONLY", "CANNOT_VIEW",
	"HIDDEN", "REMOVED",
	"an author is told about someone else", "an author is refused another's list", "a group that its lister has left",
}

func (o observer) whetherCan(subject model.UserID, right model.Right, tweet *model.Tweet) question {
	allowed, outcome := o.world.CanAbout(o.viewer, subject, right, tweet.ID)
	isAuthor := o.world.Tweet(tweet.ID) != nil && o.viewer == tweet.Author
	aboutAnother := isAuthor && subject != model.Nobody && subject != o.viewer
	o.cover("an author is told about someone else", aboutAnother && outcome == model.OK)
	o.cover("an author is refused another's list", aboutAnother && outcome == model.Forbidden)
	vars := object{"id": tweet.ID, "subject": orNull(subject)}
	return question{query: canQueries[right], vars: vars, want: allowed, outcome: outcome}
}

func (o observer) why(subject model.UserID, right model.Right, tweet *model.Tweet) question {
	explanation, outcome := o.world.Explain(o.viewer, subject, right, tweet.ID)
	vars := object{"id": tweet.ID, "subject": subject, "right": right.String()}
	q := question{query: explainQuery, vars: vars, outcome: outcome}
	if explanation != nil {
		group := o.groupWithID(explanation.Group)
		o.cover(explanation.Reason, true)
		o.cover("a group that its lister has left", explanation.Group != 0 && group == nil)
		source := o.world.Visible(o.viewer, idOf(explanation.Source))
		q.want = object{
			"allowed": explanation.Allowed, "reason": explanation.Reason, "source": tweetWithID(source),
			"groupId": orNull(explanation.Group), "group": group,
		}
	}
	return q
}

// aboutAccess asks about the viewer's own rights and about someone else's. Those who can get no answer about others
// try only now and then.
func (o observer) aboutAccess(tweet *model.Tweet) (questions []question) {
	concerned := slices.ContainsFunc([]*model.Tweet{tweet, tweet.Source(model.View), tweet.Source(model.Edit)},
		func(deciding *model.Tweet) bool {
			return deciding != nil && (deciding.Author == o.viewer || deciding.Setter(model.View) == o.viewer)
		})
	for _, right := range model.Rights {
		questions = append(questions, o.whetherCan(maybe(o.dice, 20, o.viewer), right, tweet))
		if concerned || o.chance(10) {
			subject := pick(o.dice, o.cast)
			questions = append(questions, o.whetherCan(subject, right, tweet), o.why(subject, right, tweet))
		}
	}
	return questions
}

func (o observer) compareAccess(tweets []*model.Tweet) {
	o.ask(slices.Concat(each(tweets, o.aboutAccess)...)...)
}
