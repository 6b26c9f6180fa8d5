package figures

import (
	"math"
	"math/big"

	"github.com/hulldown/hulldown/interpreter"
)

// Minus subtracts figures. Two sums of the same terms may round differently, so floats that agree to ten digits are equal.
func Minus(a, b interpreter.Figure) interpreter.Figure {
	if a.Exact != nil && b.Exact != nil {
		exact := new(big.Rat).Sub(a.Exact, b.Exact)
		nearest, _ := exact.Float64()
		return interpreter.Figure{Float: nearest, Exact: exact}
	}
	const agreement, underflow = 1e-10, 1e-290
	if difference := a.Float - b.Float; math.Abs(difference) > agreement*max(math.Abs(a.Float), math.Abs(b.Float))+underflow {
		return interpreter.Figure{Float: difference}
	}
	return interpreter.Figure{}
}
