package querylimit

import (
	"strings"

	"github.com/vektah/gqlparser/v2/gqlerror"
	"github.com/vektah/gqlparser/v2/validator"
	"github.com/vektah/gqlparser/v2/validator/rules"
)

const (
	// maxOverlapComparisons bounds the search for the conflicting fields of an invalid document.
	maxOverlapComparisons = 100_000
	// maxMessageBytes cuts short a message that quotes a large literal.
	maxMessageBytes = 1_000
)

// boundedRules returns the standard rules, with bounds on their work and output, for one validation.
func boundedRules() *rules.Rules {
	set := rules.NewDefaultRules()
	overlap := rules.NewOverlappingFieldsCanBeMergedRule(rules.OverlappingFieldsCanBeMergedLimits{
		MaxComparisons: maxOverlapComparisons,
		MaxConflicts:   MaxErrors,
	})
	set.ReplaceRule(overlap.Name, overlap.RuleFunc)
	// This rule checks a whole literal in one step, so MaxErrors could not stop its suggestions.
	set.ReplaceRule(rules.ValuesOfCorrectTypeRule.Name, rules.ValuesOfCorrectTypeRuleWithoutSuggestions.RuleFunc)

	budget := errorBudget(MaxErrors)
	for name, rule := range set.GetInner() {
		set.ReplaceRule(name, budget.limit(rule))
	}
	return set
}

// errorBudget is the number of errors that the rules of one validation may still report.
type errorBudget int

func (b *errorBudget) limit(rule validator.RuleFunc) validator.RuleFunc {
	return func(observers *validator.Events, addError validator.AddErrFunc) {
		rule(observers, func(options ...validator.ErrorOption) {
			if *b == 0 {
				return
			}
			addError(append(options, shorten)...)
			if *b--; *b == 0 {
				// The walk cannot be stopped, but with no observers the rest of it costs next to nothing.
				*observers = validator.Events{}
			}
		})
	}
}

func shorten(err *gqlerror.Error) {
	if len(err.Message) > maxMessageBytes {
		err.Message = strings.ToValidUTF8(err.Message[:maxMessageBytes], "") + "…"
	}
}
