package main

import "testing"

// BenchmarkStartUp runs the whole process on the README's first fight, which is so small that loading is most of it.
func BenchmarkStartUp(b *testing.B) {
	asProcess(buildBinary(b), "../../testdata/examples/who-wins.yaml")(b)
}
