// Package embedding turns texts into vectors, with a model that runs in process or with a standalone service.
package embedding

import "context"

// Settings say where vectors come from. With none set, the default model is downloaded when it is first needed.
type Settings struct {
	// URL is that of an OpenAI-style service, and Model and Key are sent to it.
	URL, Model, Key string
	// Folder holds a model's files, so that nothing is downloaded.
	Folder string
	// Downloads is the folder under which a downloaded model is kept.
	Downloads string
}

// Model is safe for concurrent use.
type Model interface {
	// Name differs between any two models whose vectors must not be mixed.
	Name() string
	// Embed gives each text a vector of length 1.
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}
