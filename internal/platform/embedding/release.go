package embedding

import "github.com/pharos-server/pharos/internal/platform/embedding/bert"

// DefaultModel names the model that is downloaded, and its folder under [Settings.Downloads].
const DefaultModel = "paraphrase-multilingual-MiniLM-L12-v2"

// release is one revision of a model on Hugging Face.
type release struct {
	owner, name, revision string
	files                 []pinnedFile
}

type pinnedFile struct {
	name string
	size int64
	// sum is the SHA-256.
	sum string
}

var defaultRelease = release{
	owner: "sentence-transformers", name: DefaultModel, revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
	files: []pinnedFile{
		{bert.ConfigFile, 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"},
		{bert.TokenizerFile, 9_081_518, "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8"},
		{bert.WeightsFile, 470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"},
	},
}
