package limits

import "math"

const (
	mostSamples    = 256
	itemsPerSample = 16  // so that sampling adds little to the work that it predicts
	samplingWork   = 3e7 // additions, about a tenth of a second
)

// TotalAtLeast predicts the work of so many items from that of a few, spread evenly over them.
// It errs low, so that it can refuse a job: it is exact where all items cost the same, takes off
// three standard errors where they differ, and is 0 where they are too few to sample.
func TotalAtLeast(items int, workOf func(item int) int64) float64 {
	var count, sum, sumOfSquares, position float64
	for int(count) < min(mostSamples, items/itemsPerSample) && (sum < samplingWork || count < 4) {
		_, position = math.Modf(position + math.Phi) // any run of these steps is evenly spread
		work := float64(workOf(int(position * float64(items))))
		count++
		sum += work
		sumOfSquares += float64(work * work)
	}
	if count < 4 {
		return 0
	}
	mean := sum / count
	variance := max(sumOfSquares/count-float64(mean*mean), 0)
	return float64(items) * max(mean-float64(3*math.Sqrt(variance/(count-1))), 0)
}
