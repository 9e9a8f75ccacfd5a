package main

import (
	"fmt"

	"github.com/pharos-server/pharos/graph"
)

type schemaCommand struct{}

func (*schemaCommand) Run() error {
	_, err := fmt.Print(graph.SDL())
	return err
}
