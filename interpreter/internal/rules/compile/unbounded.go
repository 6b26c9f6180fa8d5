package compile

import (
	"cmp"
	"slices"

	"github.com/hulldown/hulldown/interpreter/internal/rules/program"
)

// The total of exploding dice has no upper bound, so exact odds cannot try each. This file finds, for each place
// that reads such a total, the ceiling above which its size makes no difference: see [program.Ceiling].
//
// It works inwards from a comparison, a `min` or the like, and hands each part a limit. The part must then be exact
// if it falls short of the limit, and may otherwise be anything from the limit to its true value. A total that no
// limit reaches gets no ceiling, and exact odds refuse it.

// A trend says what becomes of an expression as the exploding totals in it grow.
type trend int

const (
	steady  trend = 0 // it stops changing, or else is beyond this analysis
	rising  trend = 1
	falling trend = -1
)

func trendOf(e *program.Expr) trend {
	switch e.Op {
	case program.Rolled:
		if line := e.Roll(); line.Explodes && line.Hand {
			return rising
		}
	case program.Add:
		return jointTrend(trendOf(e.Args[0]), trendOf(e.Args[1]))
	case program.Subtract:
		return jointTrend(trendOf(e.Args[0]), -trendOf(e.Args[1]))
	case program.Choose:
		return jointTrend(trendOf(e.Args[1]), trendOf(e.Args[2]))
	case program.Multiply, program.DivideDown, program.DivideUp:
		if part, _ := scaled(e); part != nil {
			return trendOf(part)
		}
	case program.Max, program.Min:
		a := trendOf(e.Args[0])
		b := trendOf(e.Args[1])
		if a == b || a+b == favoured(e.Op) {
			return jointTrend(a, b)
		}
	default:
	}
	return steady
}

func jointTrend(a, b trend) trend { return max(falling, min(a+b, rising)) }

// favoured is the trend that a `max` or a `min` lets through.
func favoured(op program.Op) trend {
	if op == program.Max {
		return rising
	}
	return falling
}

// scaled splits a product or a quotient into a part and a positive constant, if it is of that form.
func scaled(e *program.Expr) (part, by *program.Expr) {
	part = e.Args[0]
	by = e.Args[1]
	if e.Op == program.Multiply && part.Op == program.Const {
		part, by = by, part
	}
	if by.Op != program.Const || by.Value <= 0 {
		return nil, nil
	}
	return part, by
}

// findCeilings marks every reading of an exploding total that exact odds can follow.
func (c *compiler) findCeilings() {
	for _, block := range c.program.Blocks {
		if !slices.ContainsFunc(block.Rolls, func(roll *program.Line) bool { return roll.Explodes }) {
			continue
		}
		for e := range program.All[*program.Expr](block) {
			limitParts(e)
		}
		for action := range program.All[*program.Action](block) {
			if action.Attribute != nil && trendOf(action.Operands[1]) == rising && c.isOnlyReported(action.Attribute) {
				action.Attribute.Unbounded = true
				limit(action.Operands[1], &program.Expr{Op: program.Listing, Type: number}, true)
			}
		}
	}
}

// limitParts hands out limits if an expression is steady because one part of it cuts another off.
func limitParts(e *program.Expr) {
	if !e.Op.Compares() && e.Op != program.Min && e.Op != program.Max && e.Op != program.OneOf {
		return
	}
	for i, part := range e.Args {
		t := trendOf(part)
		others := slices.Delete(slices.Clone(e.Args), i, i+1)
		if t == steady || len(others) == 0 || slices.ContainsFunc(others, func(other *program.Expr) bool {
			return trendOf(other) != steady || e.Op == program.OneOf && other.Op != program.Const
		}) {
			continue
		}
		furthest := others[0]
		for _, other := range others[1:] {
			if program.Value(t)*(other.Value-furthest.Value) > 0 {
				furthest = other
			}
		}
		if e.Op.Compares() || e.Op == program.OneOf {
			limit(part, derived(program.Add, furthest, &program.Expr{Type: number, Value: program.Value(t)}), false)
		} else if t != favoured(e.Op) {
			limit(part, furthest, false)
		}
	}
}

// limit hands a limit down to the exploding totals of an expression. If it is averaged, it must also keep its mean,
// so it can only go through steps that are linear beyond the limit.
func limit(e, to *program.Expr, averaged bool) {
	t := trendOf(e)
	if t == steady {
		return
	}
	switch args := e.Args; e.Op {
	case program.Rolled:
		e.Ceiling = &program.Ceiling{At: to, Averaged: averaged}
	case program.Add:
		limit(args[0], derived(program.Subtract, to, nearest(args[1])), averaged)
		limit(args[1], derived(program.Subtract, to, nearest(args[0])), averaged)
	case program.Subtract:
		limit(args[0], derived(program.Add, to, nearest(args[1])), averaged)
		limit(args[1], derived(program.Subtract, nearest(args[0]), to), averaged)
	case program.Choose:
		limit(args[1], to, averaged)
		limit(args[2], to, averaged)
	case program.Multiply:
		part, by := scaled(e)
		limit(part, derived(map[trend]program.Op{rising: program.DivideUp, falling: program.DivideDown}[t], to, by), averaged)
	case program.DivideDown, program.DivideUp:
		if !averaged {
			limit(args[0], derived(program.Multiply, to, args[1]), false)
		}
	case program.Min, program.Max:
		for i, part := range args {
			if other := args[1-i]; trendOf(other) == steady {
				limit(part, derived(e.Op, to, other), averaged)
			} else if !averaged {
				limit(part, to, false)
			}
		}
	default:
		panic("compile: `" + e.Span.Text() + "` has a trend that cannot be limited")
	}
}

// nearest gives an expression as it is if its exploding totals are as low as they can still be.
func nearest(e *program.Expr) *program.Expr {
	if trendOf(e) == steady {
		return e
	}
	lowered := &program.Expr{Op: e.Op, Slot: e.Slot, Block: e.Block, Type: e.Type, Span: e.Span}
	if e.Op == program.Rolled {
		lowered.Ceiling = &program.Ceiling{At: &program.Expr{Type: number, Value: -program.LargestNumber}}
	}
	for _, arg := range e.Args {
		lowered.Args = append(lowered.Args, nearest(arg))
	}
	return lowered
}

func derived(op program.Op, a, b *program.Expr) *program.Expr {
	return &program.Expr{Op: op, Type: number, Args: []*program.Expr{a, b}, Span: cmp.Or(a.Span, b.Span)}
}

// isOnlyReported reports whether nothing reads a whole-number state but measures that are the state itself, or its sum.
func (c *compiler) isOnlyReported(attribute *program.Attribute) bool {
	for _, line := range c.program.Lines {
		for e := range program.All[*program.Expr](line) {
			if e.Op == program.Read && e.Attribute == attribute && e != line.Measured() {
				return false
			}
		}
	}
	return attribute.Type == number
}
