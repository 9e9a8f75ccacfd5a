schema: ../schema.graphql
operations: [operations.graphql]
generated: generated.go
package: main
# Otherwise a value that you leave out is sent as "" or 0, and not as null.
optional: pointer
bindings:
  Timestamp: { type: int64 }
  Date: { type: string }
  CategoryName: { type: string }
