package layer

import (
	"path"
	"slices"

	"github.com/hulldown/hulldown/grammar"
)

// wholeBlock is the line by which the first release's list says that a ruleset replaced or removed a block.
const wholeBlock = "*"

// outrank settles the clashes that the first release would not have had. In such a block, the user's files
// are layered as if they used every built-in file. It reports whether there are any.
func outrank(own, builtIn []*file, disputes []dispute) bool {
	settled := map[string]bool{}
	for _, d := range disputes {
		if recent, seen := settled[d.key]; recent || !seen {
			settled[d.key] = d.isRecent()
		}
	}
	found := false
	for _, f := range own {
		above := *f
		for _, other := range builtIn {
			above.view.addAll(&other.view)
		}
		f.onTop = map[string]*file{}
		for key, recent := range settled {
			if recent {
				f.onTop[key], found = &above, true
			}
		}
	}
	return found
}

// isRecent reports whether a dispute is between a user's file and a built-in edit that the first release did not have.
func (d dispute) isRecent() bool {
	shipped, own := d.sides[0], d.sides[1]
	if own.by.builtIn {
		shipped, own = own, shipped
	}
	if !shipped.by.builtIn || own.by.builtIn || own.isWhole() && own.verb == grammar.Add {
		return false
	}
	// A ruleset's parts are in a folder of its name.
	released := slices.Concat(firstRelease()[shipped.by.path], firstRelease()[path.Dir(shipped.by.path)+extension])
	switch {
	case own.isWhole():
		return !slices.Contains(released, name{block: d.key})
	case shipped.isWhole() || shipped.change == nil:
		return !slices.Contains(released, name{block: d.key, part: wholeBlock})
	}
	return !slices.Contains(released, name{block: d.key, part: shipped.change.Line})
}

// isWhole reports whether the operation declares, replaces or removes a whole block.
func (o *operation) isWhole() bool {
	return o.verb != grammar.Amend && o.by != origin && (o.change == nil || o.change.Line == "")
}
