package interpreter

import "github.com/hulldown/hulldown/interpreter/internal/rules/layer"

// ShowOptions choose a part of a ruleset. The zero ShowOptions choose all of it.
type ShowOptions struct {
	Block   string // only this block, named as `amend` takes it
	Changes bool   // only what overlays changed
}

// Show writes the ruleset as one rule file, with each changed line marked with its origin.
// The whole of it loads again and means the same.
func (r *Ruleset) Show(options ShowOptions) (string, error) {
	return r.flat.Print(layer.PrintOptions(options))
}
