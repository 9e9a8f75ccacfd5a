// Command generate runs gqlgen, and also writes each field's code for package direct. Run it from the repository's root.
package main

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"path/filepath"
	"text/template"

	"github.com/99designs/gqlgen/api"
	"github.com/99designs/gqlgen/codegen"
	"github.com/99designs/gqlgen/codegen/config"
	"github.com/99designs/gqlgen/codegen/templates"
)

//go:embed direct.gotpl
var directTemplate string

func main() {
	log.SetOutput(io.Discard) // gqlgen would tell of every field that has a resolver
	settings, err := config.LoadConfigFromDefaultLocations()
	if err == nil {
		err = api.Generate(settings, api.AddPlugin(directPlugin{}))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

type directPlugin struct{}

func (directPlugin) Name() string { return "direct" }

func (directPlugin) GenerateCode(data *codegen.Data) error {
	if len(data.Interfaces) > 0 {
		return errors.New("package direct does not know interfaces or unions yet")
	}
	return templates.Render(templates.Options{
		PackageName: data.Config.Exec.Package, Filename: filepath.Join(data.Config.Exec.Dir(), "direct.go"),
		Template: directTemplate, Data: data, GeneratedHeader: true, Packages: data.Config.Packages,
		Funcs: template.FuncMap{"read": read, "write": write},
	})
}
