package querylimit

import (
	"encoding/json"

	"github.com/vektah/gqlparser/v2/ast"
)

// bytesPerValue is added for each value, so that a long list of empty ones has a size too.
const bytesPerValue = 8

// argumentBytes measures what a field is given. A variable counts each time that it is used, as it is read each time.
func (m *meter) argumentBytes(arguments ast.ArgumentList) (size amount) {
	for _, argument := range arguments {
		size += m.literalBytes(argument.Value)
	}
	return size
}

func (m *meter) literalBytes(value *ast.Value) amount {
	if value.Kind == ast.Variable {
		size, known := m.variableBytes[value.Raw]
		if !known {
			size = valueBytes(m.variables[value.Raw])
			m.variableBytes[value.Raw] = size
		}
		return size
	}
	size := amount(bytesPerValue + len(value.Raw))
	for _, child := range value.Children {
		size += m.literalBytes(child.Value)
	}
	return size
}

func valueBytes(value any) amount {
	size := amount(bytesPerValue)
	switch value := value.(type) {
	case string:
		size += amount(len(value))
	case json.Number:
		size += amount(len(value))
	case []any:
		for _, item := range value {
			size += valueBytes(item)
		}
	case map[string]any:
		for key, item := range value {
			size += amount(len(key)) + valueBytes(item)
		}
	}
	return size
}
