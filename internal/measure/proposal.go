package measure

import (
	"approx/eval/elementary"
	"approx/eval/simd"
)

// proposal is a step function above a law's density. Drawing from it and
// rejecting what lies above the density gives exactly the law.
type proposal struct {
	height   *simd.Table // of t
	area     *simd.Table // under the steps, to the left of t
	quantile *simd.Table // the inverse of area
	total    float64     // the whole area
}

func newProposal(c chart, edges []float64) proposal {
	const unreachable = -45 // a uniform float64 cannot resolve panels below e^unreachable
	logDensity := make([]float64, len(edges))
	c.logDensity(logDensity, edges)
	var starts, heights, areas, slopes []float64
	area := 0.0
	for k := range len(edges) - 1 {
		top := max(logDensity[k], logDensity[k+1])
		height := elementary.Exp(top)
		next := area + float64(height*(edges[k+1]-edges[k]))
		if top > unreachable && next > area {
			starts, heights = append(starts, edges[k]), append(heights, height)
			areas, slopes = append(areas, area), append(slopes, 1/height)
			area = next
		}
	}
	return proposal{
		height:   simd.NewTable(starts, heights, make([]float64, len(starts))),
		area:     simd.NewTable(starts, areas, heights),
		quantile: simd.NewTable(areas, starts, slopes),
		total:    area,
	}
}
