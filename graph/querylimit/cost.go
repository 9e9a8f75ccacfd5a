package querylimit

import "github.com/vektah/gqlparser/v2/ast"

// cost returns the cost of a valid operation. A field counts even if it is skipped, repeated or on another type.
func (prices priceList) cost(operation *ast.OperationDefinition, variables map[string]any) amount {
	m := meter{
		prices: prices, variables: variables,
		fragments: map[*ast.FragmentDefinition]subtotal{}, variableBytes: map[string]amount{},
	}
	return m.selections(operation.SelectionSet).total(AssumedListSize)
}

// subtotal is the cost of selections on one object. It leaves the length of the object's paged list open, so that one
// figure for a fragment serves wherever that is spread.
type subtotal struct {
	fixed   amount
	perItem amount
}

func (s subtotal) plus(other subtotal) subtotal {
	return subtotal{fixed: s.fixed.plus(other.fixed), perItem: s.perItem.plus(other.perItem)}
}

func (s subtotal) total(pageLength amount) amount {
	return s.fixed.plus(s.perItem.times(pageLength))
}

// meter adds up the cost of one operation, visiting each fragment once.
type meter struct {
	prices        priceList
	variables     map[string]any
	fragments     map[*ast.FragmentDefinition]subtotal
	variableBytes map[string]amount
}

func (m *meter) selections(set ast.SelectionSet) subtotal {
	var sum subtotal
	for _, selection := range set {
		switch selection := selection.(type) {
		case *ast.Field:
			sum = sum.plus(m.field(selection))
		case *ast.InlineFragment:
			sum = sum.plus(m.selections(selection.SelectionSet))
		case *ast.FragmentSpread:
			sum = sum.plus(m.fragment(selection.Definition))
		}
	}
	return sum
}

func (m *meter) fragment(fragment *ast.FragmentDefinition) subtotal {
	cost, known := m.fragments[fragment]
	if !known {
		cost = m.selections(fragment.SelectionSet)
		m.fragments[fragment] = cost
	}
	return cost
}

func (m *meter) field(field *ast.Field) subtotal {
	p := m.prices[field.Definition]
	if p == nil {
		p = &plainPrice // __typename is in no type's list of fields.
	}
	below := m.selections(field.SelectionSet)
	args := arguments{given: field.Arguments, variables: m.variables}

	// A row that was asked for is fetched even if nothing is selected from it, so it costs at least 1.
	var cost amount
	rows, bounded := args.rows(p)
	switch {
	case !bounded:
		rows = p.length
		cost = below.total(p.pageLength).times(rows)
	case p.returnsPage:
		below.perItem = max(below.perItem, 1)
		cost = below.total(rows)
	default:
		cost = max(below.total(p.pageLength), 1).times(rows)
	}
	if page, given := args.integer(p.page); given && page > 0 {
		cost = cost.plus(min(amount(page).times(rows), MaxSkipped))
	}

	own := p.weight.plus(m.argumentBytes(field.Arguments) / 1024 * CostPerKB)
	if p.paged {
		return subtotal{fixed: own, perItem: cost}
	}
	return subtotal{fixed: own.plus(cost)}
}
