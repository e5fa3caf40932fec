//go:build linux

package bench

import "testing"

// bill sums the input of every request, summaries included, with cached tokens at a tenth of the price.
func (w *workload) bill(b *testing.B) (billed, cachedShare float64) {
	stage, _ := w.run(b)
	var input, cached float64
	for _, request := range stage.Model.Requests() {
		input, cached = input+float64(request.PromptTokens), cached+float64(request.CachedTokens)
	}
	return input - cached*0.9, cached / input
}

// BenchmarkCost measures what the context costs. A script does the work, so it says nothing of a model's skill.
func BenchmarkCost(b *testing.B) {
	var baseline float64
	for _, variant := range []struct {
		name     string
		compress bool
		settings []string
	}{
		{name: "savings off", settings: []string{"context.savings=off"}},
		{name: "never compresses"},
		{name: "compresses", compress: true},
	} {
		b.Run(variant.name, func(b *testing.B) {
			for b.Loop() {
				work := workload{tasks: 20, window: 200_000, compress: variant.compress, settings: variant.settings}
				billed, cachedShare := work.bill(b)
				if baseline == 0 {
					baseline = billed
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(billed/1e3, "billed-ktokens")
				b.ReportMetric(billed/baseline, "of-baseline")
				b.ReportMetric(100*cachedShare, "cached-%")
				b.ReportMetric(float64(work.rereads), "rereads")
			}
		})
	}
}
