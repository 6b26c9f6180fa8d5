package markov

import (
	"iter"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/hulldown/hulldown/internal/thorough"
	"github.com/hulldown/hulldown/interpreter/internal/odds/chance"
)

// A toy is a game in which each option tosses a coin between two places. The places past its states are ends.
type toy struct {
	aims    []Aim
	options [][][2]int // by state
}

var toyPayoffs = []int64{-2, -1, 0, 1, 3}

// randomToy favours certain moves and few ends, which make for ties and stalls.
func randomToy(random *rand.Rand) (g toy) {
	states := 1 + random.IntN(6)
	place := func() int {
		if random.IntN(4) == 0 {
			return states + random.IntN(len(toyPayoffs))
		}
		return random.IntN(states)
	}
	for range states {
		aim := Aim(random.IntN(3) - 1)
		options := make([][2]int, 1+int(aim*aim)*(1+random.IntN(5)/4))
		for i := range options {
			first := place()
			options[i] = [2]int{first, []int{first, place()}[random.IntN(2)]}
		}
		g.aims = append(g.aims, aim)
		g.options = append(g.options, options)
	}
	return g
}

func playToy[W any](toy toy, numbers chance.Field[W], player *Player[W]) (values []float64, picks []int32) {
	g := &Game[W]{}
	g.Clear()
	for state, options := range toy.options {
		for _, places := range options {
			var gain, exits int64
			for _, place := range places {
				if end := place - len(toy.aims); end >= 0 {
					gain += toyPayoffs[end]
					exits++
				} else {
					g.Options.Targets = append(g.Options.Targets, int32(place))
					g.Options.Chances = append(g.Options.Chances, numbers.Ratio(1, 2))
				}
			}
			g.EndOption(chance.WeightOf(numbers, big.NewRat(gain, 2)), numbers.Ratio(exits, 2), exits > 0)
		}
		g.EndState(toy.aims[state], 0)
	}
	player.Solver = Solver[W]{Numbers: numbers, Meter: unmetered{}}
	player.Tolerance = 1e-12
	player.Play(g)
	for i := range g.Values {
		values = append(values, numbers.Figure(&g.Values[i]).Float)
	}
	return values, g.Picks
}

// values squares the matrix of some picks until every play that will end has done so.
func (g toy) values(picks []int32) []float64 {
	const most = 6
	var moves [most][most]float64
	values := make([]float64, len(picks))
	for state, pick := range picks {
		for _, place := range g.options[state][pick] {
			if end := place - len(picks); end >= 0 {
				values[state] += float64(toyPayoffs[end]) / 2
			} else {
				moves[state][place] += 0.5
			}
		}
	}
	for range 16 {
		var squared [most][most]float64
		var later [most]float64
		for from := range picks {
			for via := range picks {
				later[from] += moves[from][via] * values[via]
				for to := range picks {
					squared[from][to] += moves[from][via] * moves[via][to]
				}
			}
		}
		moves = squared
		for state := range values {
			values[state] += later[state]
		}
	}
	return values
}

// strategies yields some picks with those of one player changed in every way.
func (g toy) strategies(picks []int32, player Aim) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		own := slices.Clone(picks)
		var vary func(state int)
		vary = func(state int) {
			switch {
			case state == len(own):
				yield(own)
			case g.aims[state] != player:
				vary(state + 1)
			default:
				for option := range g.options[state] {
					own[state] = int32(option)
					vary(state + 1)
				}
			}
		}
		vary(0)
	}
}

// bestReply gives the most that a player can get from each state, against the other's picks.
func (g toy) bestReply(picks []int32, player Aim) []float64 {
	best := g.values(picks)
	for reply := range g.strategies(picks, player) {
		for state, value := range g.values(reply) {
			if (value-best[state])*float64(player) > 0 {
				best[state] = value
			}
		}
	}
	return best
}

// If neither player can better the values by any strategy, they are those of the game and the picks are the best.
func TestNoStrategyBeatsBestPlay(t *testing.T) {
	var floats Player[float64]
	var fractions Player[*big.Rat]
	keeper := Player[float64]{KeepsPicks: true}
	isNear := func(a, b float64) bool { return math.Abs(a-b) < 1e-9 }
	for seed := range uint64(thorough.Cases(t, 20_000)) {
		g := randomToy(rand.New(rand.NewPCG(seed, 0)))
		values, picks := playToy(g, chance.Floats{}, &floats)
		if seed%2 == 1 {
			values, picks = playToy(g, chance.Rationals{}, &fractions)
		}
		// A player that keeps its picks makes no guess, and so has all the iterating to do.
		if unguessed, _ := playToy(g, chance.Floats{}, &keeper); !slices.EqualFunc(unguessed, values, isNear) {
			t.Fatalf("seed %d: %+v has the values %v, and %v with no guess", seed, g, values, unguessed)
		}
		for _, player := range []Aim{Lower, Raise} {
			for state, best := range g.bestReply(picks, player) {
				if !isNear(best, values[state]) {
					t.Fatalf("seed %d: %+v has the values %v by the picks %v, but player %d gets %v from state %d",
						seed, g, values, picks, player, best, state)
				}
			}
		}
	}
}
