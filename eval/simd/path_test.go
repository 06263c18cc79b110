package simd

import (
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"testing"
)

func (p path) String() string {
	if p == neon && runtime.GOARCH == "arm64" {
		return "neon"
	}
	return [...]string{portable: "portable", avx2: "avx2", avx512: "avx512"}[p]
}

// on runs f with one path active.
func on(p path, f func()) {
	defer func(before path) { active = before }(active)
	active = p
	f()
}

// eachPath runs a subtest for every path that this processor has.
func eachPath(t *testing.T, test func(*testing.T)) {
	t.Helper()
	for p := range bestPath() + 1 {
		on(p, func() { t.Run(p.String(), test) })
	}
}

// lengths reaches every mix of whole blocks and tails.
func lengths() []int {
	all := []int{127, 128, 135, 255, 512}
	for n := range 71 {
		all = append(all, n)
	}
	return all
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func normals(r *rand.Rand, n int) []float64 {
	x := make([]float64, n)
	for i := range x {
		x[i] = r.NormFloat64()
	}
	return x
}

// edges holds the numbers at which functions tend to go wrong, with both signs.
func edges() []float64 {
	x := []float64{
		0, 5e-324, 1e-310, 0x1p-1022, 1e-200, 1e-17, 1e-8, math.Nextafter(0.5, 0), 0.5, math.Nextafter(1, 0), 1,
		math.Nextafter(1, 2), 1.5, 2, 2.5, 3, math.Pi / 2, math.Pi, 6, 19, 38.4, 40, 709.5, 709.79, 710.4, 710.5, 745, 746,
		reducible, math.Nextafter(reducible, 1e300), 0x1p52 + 1, 0x1p53, 1e22, 1e305, math.MaxFloat64, math.Inf(1), math.NaN(),
	}
	for _, v := range x {
		x = append(x, -v)
	}
	return x
}

// mixed returns ordinary numbers with edges and arbitrary bit patterns among them.
func mixed(r *rand.Rand, n int) []float64 {
	x, special := normals(r, n), edges()
	for i := range x {
		switch r.IntN(12) {
		case 0:
			x[i] = special[r.IntN(len(special))]
		case 1:
			x[i] = math.Float64frombits(r.Uint64())
		case 2, 3:
			x[i] *= 100
		}
	}
	return x
}

// identical allows NaNs to differ, and nothing else.
func identical(a, b float64) bool {
	return math.Float64bits(a) == math.Float64bits(b) || math.IsNaN(a) && math.IsNaN(b)
}

func wantIdentical(t *testing.T, name string, got, want []float64) {
	t.Helper()
	for i := range want {
		if !identical(got[i], want[i]) {
			t.Fatalf("%s: element %d of %d is %v, want %v", name, i, len(want), got[i], want[i])
		}
	}
}

// written returns what f puts in a copy of start, and checks that it writes nowhere nearby.
func written(t *testing.T, start []float64, f func(dst []float64)) []float64 {
	t.Helper()
	fence := slices.Repeat([]float64{12345}, 9)
	buffer := slices.Concat(fence, start, fence)
	dst := buffer[len(fence):][:len(start)]
	f(dst)
	wantIdentical(t, "around dst", slices.Concat(buffer[:len(fence)], buffer[len(fence)+len(dst):]), slices.Repeat(fence, 2))
	return dst
}

func TestGODEBUGSwitchesPathsOff(t *testing.T) {
	const wanted = "SIMD_TEST_PATH"
	if want := os.Getenv(wanted); want != "" {
		if got := strconv.Itoa(int(active)); got != want {
			t.Fatalf("path %s is active, want %s", got, want)
		}
		return
	}
	if bestPath() == portable || runtime.GOARCH != "amd64" {
		t.Skip("there is no vector path to switch off")
	}
	for feature, want := range map[string]path{"avx512f": avx2, "avx2": portable, "fma": portable} {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "GODEBUG=cpu."+feature+"=off", wanted+"="+strconv.Itoa(int(want)))
		if output, err := child.CombinedOutput(); err != nil {
			t.Errorf("without %s: %v\n%s", feature, err, output)
		}
	}
}

func TestKernelsDoNotAllocate(t *testing.T) {
	r, random := seeded(), NewRandom(0, 0)
	dst, x := make([]float64, 203), mixed(r, 203)
	kernels, l, table := allElementwise(), randomLayer(r, 5, 3, len(x)), randomTable(r, "even", 100)
	eachPath(t, func(t *testing.T) {
		allocations := testing.AllocsPerRun(10, func() {
			for _, k := range kernels {
				k.run(dst, x, x, x)
			}
			Dense(l.base, len(x), l.out, l.bias, l.weights, l.in)
			Clenshaw(dst, x, l.weights)
			table.Eval(dst, x)
			random.Uniform(dst, 0, 1)
			Reduce(dst)
		})
		if allocations != 0 {
			t.Errorf("%v allocations, want none", allocations)
		}
	})
}
