package querylimit

import (
	"github.com/99designs/gqlgen/graphql/errcode"
	"github.com/vektah/gqlparser/v2/ast"
	"github.com/vektah/gqlparser/v2/gqlerror"
)

// bytesPerUnit makes a long literal count for more, since validation may compare or print it at every visit.
const bytesPerUnit = 100

// checkShape measures a document that is not yet validated, as if every fragment were written out where it is spread.
//
// That size bounds the work of the validator, which walks a fragment again for each definition that reaches it, and
// of gqlgen, which merges the selections of repeated fields without removing duplicates. gqlgen also searches the
// fields so far for each one that it collects, and only aliases can make those many.
func checkShape(doc *ast.QueryDocument) *gqlerror.Error {
	s := newSurvey(doc.Fragments)
	var whole shape
	for _, operation := range doc.Operations {
		whole.add(s.operation(operation))
	}
	for _, fragment := range doc.Fragments {
		whole.add(s.fragment(fragment))
	}

	switch {
	case s.cycle != nil:
		err := gqlerror.ErrorPosf(s.cycle.Position, "Cannot spread fragment %q within itself.", s.cycle.Name)
		errcode.Set(err, errcode.ValidationFailed)
		return err
	case whole.depth > MaxDepth:
		return refuse("the query is %d fields deep, over the limit of %d; fetch the deeper fields in another query",
			whole.depth, MaxDepth)
	case s.aliases > MaxAliases:
		return refuse("the query has %d aliases, over the limit of %d; split it", s.aliases, MaxAliases)
	case whole.size > MaxExpandedSize:
		return refuse("with its fragments written out the query has %s parts, over the limit of %d; "+
			"spread fewer fragments, or send only the operation to run", whole.size, MaxExpandedSize)
	}
	return nil
}

// shape describes selections with their fragments written out.
type shape struct {
	size  amount
	width amount // The fields at the top level.
	depth int
}

func (s *shape) add(sibling shape) {
	s.size = s.size.plus(sibling.size)
	s.width = s.width.plus(sibling.width)
	s.depth = max(s.depth, sibling.depth)
}

// survey visits each part of a document once.
type survey struct {
	byName map[string]*ast.FragmentDefinition
	// shapes holds nil for a fragment that is still being measured.
	shapes  map[*ast.FragmentDefinition]*shape
	aliases int
	cycle   *ast.FragmentDefinition
}

func newSurvey(fragments ast.FragmentDefinitionList) *survey {
	s := &survey{
		byName: make(map[string]*ast.FragmentDefinition, len(fragments)),
		shapes: make(map[*ast.FragmentDefinition]*shape, len(fragments)),
	}
	for _, fragment := range fragments {
		// Of two with one name, the validator follows the first.
		if s.byName[fragment.Name] == nil {
			s.byName[fragment.Name] = fragment
		}
	}
	return s
}

func (s *survey) operation(operation *ast.OperationDefinition) shape {
	measured := s.selections(operation.SelectionSet)
	measured.size = measured.size.plus(directivesSize(operation.Directives))
	return measured
}

func (s *survey) fragment(fragment *ast.FragmentDefinition) shape {
	if known, seen := s.shapes[fragment]; known != nil {
		return *known
	} else if seen {
		s.cycle = fragment
		return shape{}
	}
	s.shapes[fragment] = nil
	measured := s.selections(fragment.SelectionSet)
	measured.size = measured.size.plus(directivesSize(fragment.Directives))
	s.shapes[fragment] = &measured
	return measured
}

func (s *survey) selections(set ast.SelectionSet) shape {
	var sum shape
	for _, selection := range set {
		switch selection := selection.(type) {
		case *ast.Field:
			sum.add(s.field(selection))
		case *ast.InlineFragment:
			sum.add(included(s.selections(selection.SelectionSet), selection.Directives))
		case *ast.FragmentSpread:
			var body shape // An unknown fragment is for validation to report.
			if fragment := s.byName[selection.Name]; fragment != nil {
				body = s.fragment(fragment)
			}
			sum.add(included(body, selection.Directives))
		}
	}
	return sum
}

func (s *survey) field(field *ast.Field) shape {
	if field.Alias != field.Name {
		s.aliases++
	}
	below := s.selections(field.SelectionSet)
	own := 1 + argumentsSize(field.Arguments) + directivesSize(field.Directives)
	return shape{size: below.size.plus(own), width: 1, depth: below.depth + 1}
}

// included is a fragment's shape where it is used. Its top fields count again, as gqlgen collects them again.
func included(body shape, directives ast.DirectiveList) shape {
	body.size = body.size.plus(body.width).plus(1 + directivesSize(directives))
	return body
}

func directivesSize(directives ast.DirectiveList) (size amount) {
	for _, directive := range directives {
		size += 1 + argumentsSize(directive.Arguments)
	}
	return size
}

func argumentsSize(arguments ast.ArgumentList) (size amount) {
	for _, argument := range arguments {
		size += valueSize(argument.Value)
	}
	return size
}

func valueSize(value *ast.Value) amount {
	size := amount(1 + len(value.Raw)/bytesPerUnit)
	for _, child := range value.Children {
		size += valueSize(child.Value)
	}
	return size
}
