// There is no Go here. This file keeps `go vet ./...` and the like out of node_modules, which has some.
module audit
