package program

import (
	"reflect"
	"testing"
)

// fill gives every field that can lead to a part a fresh one, and collects those that it made.
func fill(v reflect.Value, depth int, made map[Node]bool) {
	switch kind := v.Kind(); {
	case v.Type() == reflect.TypeFor[Addend](): // it only refers to a measure, and to a part of its goal
	case kind == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() {
				fill(value, depth, made)
			}
		}
	case kind == reflect.Slice && depth > 0:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(v.Index(0), depth, made)
	case kind == reflect.Pointer && depth > 0:
		switch v.Interface().(type) {
		case *Line, *Action, *Expr: // a block is only ever referred to
			v.Set(reflect.New(v.Type().Elem()))
			made[v.Interface().(Node)] = true
			fill(v.Elem(), depth-1, made)
		case *Choice:
			v.Set(reflect.New(v.Type().Elem()))
			fill(v.Elem(), depth, made)
		}
	}
}

// A field that is added to a node, but not to Walk, fails here.
func TestWalkReachesEveryPart(t *testing.T) {
	block := &Block{}
	unseen := map[Node]bool{block: true}
	fill(reflect.ValueOf(block).Elem(), 4, unseen)
	for node := range All[Node](block) {
		if !unseen[node] {
			t.Errorf("a %T was visited twice", node)
		}
		delete(unseen, node)
	}
	for node := range unseen {
		t.Errorf("a %T was not visited", node)
	}
}

func TestWalkSkipsThePartsOfARefusedNode(t *testing.T) {
	sum := &Expr{Op: Add, Args: []*Expr{{}, {}}}
	visits := 0
	Walk(&Line{When: sum, Operands: []*Expr{{}}}, func(node Node) bool {
		visits++
		return node != sum
	})
	if visits != 3 {
		t.Errorf("got %d visits, want the line, its condition and its operand", visits)
	}
}
