package grammar_test

import (
	"reflect"
	"testing"

	"github.com/hulldown/hulldown/grammar"
)

// fill gives every field that can lead to a node a fresh one, and collects those that it made.
func fill(v reflect.Value, depth int, made map[grammar.Node]bool) {
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		for _, value := range v.Fields() {
			fill(value, depth, made)
		}
	case kind == reflect.Slice && depth > 0:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), depth, made)
	case kind == reflect.Pointer && depth > 0 && v.Type() != reflect.TypeFor[*grammar.Source]():
		v.Set(reflect.New(v.Type().Elem()))
		if node, ok := v.Interface().(grammar.Node); ok {
			made[node] = true
		}
		fill(v.Elem(), depth-1, made)
	}
}

// A field that is added to a node, but not to Walk, fails here.
func TestWalkReachesEveryNodeOnce(t *testing.T) {
	file := &grammar.File{}
	unseen := map[grammar.Node]bool{file: true}
	fill(reflect.ValueOf(file).Elem(), 6, unseen)
	grammar.Walk(file, func(node grammar.Node) bool {
		if !unseen[node] {
			t.Errorf("a %T was visited twice", node)
		}
		delete(unseen, node)
		return true
	})
	for node := range unseen {
		t.Errorf("a %T was not visited", node)
	}
}

func TestWalkSkipsThePartsOfARefusedNode(t *testing.T) {
	var names []string
	grammar.Walk(parse(t, "value v { a: f(hidden) + b for x in list when c }"), func(node grammar.Node) bool {
		e, isExpr := node.(*grammar.Expr)
		if isExpr && e.Shape == grammar.NameExpr {
			names = append(names, e.Text)
		}
		return !isExpr || e.Shape != grammar.CallExpr
	})
	if want := []string{"list", "b", "c"}; !reflect.DeepEqual(names, want) {
		t.Errorf("got %v, want %v", names, want)
	}
}
