package bert

import (
	"cmp"
	"fmt"

	"github.com/gomlx/compute"
	"github.com/gomlx/compute/dtypes"
	"github.com/gomlx/compute/shapes"
)

// graph describes BERT's layers to the back end. It keeps the first error and adds nothing after it, so that the
// layers read as plain arithmetic.
type graph struct {
	settings
	main    compute.Function
	weights *weights
	err     error
}

// compile makes a function from the tokens' input vectors, and a mask of which may attend to which, to their outputs.
func compile(backend compute.Backend, s settings, w *weights) (compute.Executable, error) {
	builder := backend.Builder("bert")
	g := &graph{settings: s, main: builder.Main(), weights: w}
	const some = shapes.DynamicDim
	x := g.keep(g.main.Parameter("inputs", shapes.MakeDynamic(dtypes.Float32, []int{some, s.Width}, []string{"tokens", ""}), nil))
	mask := g.keep(g.main.Parameter("mask", shapes.MakeDynamic(dtypes.Bool, []int{some, some}, []string{"tokens", "tokens"}), nil))

	x = g.normalise("embeddings", x)
	for n := 0; n < s.Layers && g.err == nil; n++ {
		layer := fmt.Sprint("encoder.layer.", n)
		x = g.addBack(layer+".attention.output", x, g.attend(layer+".attention.self", x, mask))
		x = g.addBack(layer+".output", x, g.dense(layer+".intermediate.dense", x, compute.ActivationGelu))
	}
	if g.err != nil {
		return nil, g.err
	}
	if err := g.main.Return([]compute.Value{x}, nil); err != nil {
		return nil, err
	}
	return builder.Compile()
}

func (g *graph) keep(value compute.Value, err error) compute.Value {
	g.err = cmp.Or(g.err, err)
	return value
}

func (g *graph) constant(name string) compute.Value {
	values, shape, err := g.weights.whole(name)
	if err != nil {
		return g.keep(nil, err)
	}
	return g.keep(g.main.Constant(values, shape...))
}

func (g *graph) dense(name string, x compute.Value, activation compute.ActivationType) compute.Value {
	weight, bias := g.constant(name+".weight"), g.constant(name+".bias")
	if g.err != nil {
		return nil
	}
	return g.keep(g.main.FusedDense(x, weight, bias, compute.DenseConfig{
		Activation: compute.ActivationConfig{Type: activation}, WeightLayout: compute.DenseLayoutOutputsInput,
	}))
}

func (g *graph) normalise(name string, x compute.Value) compute.Value {
	weight, bias := g.constant(name+".LayerNorm.weight"), g.constant(name+".LayerNorm.bias")
	if g.err != nil {
		return nil
	}
	return g.keep(g.main.FusedLayerNorm(x, weight, bias, compute.FusedLayerNormConfig{Axes: []int{1}, Epsilon: g.Epsilon}))
}

// addBack projects what a step has found onto the step's input.
func (g *graph) addBack(name string, input, found compute.Value) compute.Value {
	projected := g.dense(name+".dense", found, compute.ActivationNone)
	if g.err != nil {
		return nil
	}
	return g.normalise(name, g.keep(g.main.Add(input, projected)))
}

func (g *graph) attend(name string, x, mask compute.Value) compute.Value {
	byHead := func(part string) compute.Value {
		return g.reshape(g.dense(name+part, x, compute.ActivationNone),
			dimension{Static: 1}, dimension{Name: "tokens"}, dimension{Static: g.Heads}, dimension{Static: g.Width / g.Heads})
	}
	query, key, value := byHead(".query"), byHead(".key"), byHead(".value")
	if g.err != nil {
		return nil
	}
	found, _, err := g.main.FusedScaledDotProductAttention(query, key, value,
		compute.AttentionAxesLayoutBSHD, &compute.ScaledDotProductAttentionConfig{Mask: mask})
	return g.reshape(g.keep(found, err), dimension{Name: "tokens"}, dimension{Static: g.Width})
}

type dimension = compute.DynamicDimensionSpec

func (g *graph) reshape(x compute.Value, dimensions ...dimension) compute.Value {
	if g.err != nil {
		return nil
	}
	return g.keep(g.main.DynamicReshape(x, dimensions...))
}
