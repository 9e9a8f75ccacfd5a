package main

import (
	"fmt"
	"go/types"

	"github.com/99designs/gqlgen/codegen"
	"github.com/99designs/gqlgen/codegen/config"
	"github.com/99designs/gqlgen/codegen/templates"
)

func goType(t types.Type) string { return templates.CurrentImports.LookupType(t) }

// read is the code that sets v to a field's value.
func read(field *codegen.Field) (string, error) {
	if field.Object.Root {
		return fmt.Sprintf("v := object.(%s)", goType(field.TypeReference.GO)), nil
	}
	obj := fmt.Sprintf("obj := object.(%s)\n", goType(field.Object.Reference()))
	switch {
	case field.HasDirectives() || field.IsBatch() || field.HasHaser:
	case field.IsResolver:
		call := fmt.Sprintf("resolver%s.%s(%s)", field.Object.Name, field.GoFieldName, field.CallArgs())
		return obj + "ctx := fc.Ctx\nv := direct.Must(" + call + ")", nil
	case field.IsVariable():
		return obj + "v := obj." + field.GoFieldName, nil
	case field.IsMethod() && field.NoErr && field.CallArgs() == "":
		return obj + "v := obj." + field.GoFieldName + "()", nil
	}
	return "", fmt.Errorf("%s.%s is bound in a way that package direct does not know yet", field.Object.Name, field.Name)
}

// write is the code that writes v.
func write(t *config.TypeReference) string {
	var code string
	switch {
	case t.IsSlice():
		list := "Objects"
		if t.Definition.IsLeafType() {
			list = "Values"
		}
		code = fmt.Sprintf("direct.%s(w, fc, v, func(w *direct.Writer, fc *direct.Selected, v %s) {\n%s\n})",
			list, goType(t.Elem().GO), write(t.Elem()))
		if t.GQL.NonNull {
			return code // a nil slice is an empty list
		}
	case t.Definition.IsLeafType():
		code = writeScalar(t)
	case t.IsNilable():
		code = "w.Object(fc, v)"
	default:
		code = "w.Object(fc, &v)"
	}
	if t.IsNilable() {
		return fmt.Sprintf("if v == nil {\nw.Null(%t)\nreturn\n}\n%s", t.GQL.NonNull, code)
	}
	return code
}

// writeScalar stands in for the common marshallers, and leaves the rest to gqlgen.
func writeScalar(t *config.TypeReference) string {
	value := "v"
	if t.IsPtr() {
		value = "*v"
	}
	if t.Marshaler != nil && !t.HasEnumValues() {
		switch t.Marshaler.Name() {
		case "MarshalString", "MarshalID":
			return "w.String(string(" + value + "))"
		case "MarshalInt", "MarshalInt64":
			return "w.Int(int64(" + value + "))"
		case "MarshalNumberID":
			return "w.NumberID(" + value + ")"
		case "MarshalBoolean":
			return "w.Bool(" + value + ")"
		case "MarshalUUID":
			return fmt.Sprintf("w.UUID(%s, %t)", value, t.GQL.NonNull)
		}
	}
	return "ec." + t.MarshalFunc() + "(fc.Ctx, nil, v).MarshalGQL(w)"
}
