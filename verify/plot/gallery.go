package plot

import (
	"context"
	"strings"
	"sync/atomic"

	"approx/internal/parallel"
	"approx/verify/result"
)

const (
	// shelf is how many bytes of plots a page takes for specs that pass, and again for the others.
	shelf = 12 << 20
	// mostExamples is how many architectures of a spec get plots of their own on a page.
	mostExamples = 6
)

// Gallery draws the plots for one web page, until it has as many as a browser
// can bear. The zero Gallery is ready, and it is safe to share.
type Gallery struct{ passing, others atomic.Int64 }

// Illustrate gives r its plots, or a caption that says why it has none, and lets go of its models.
func (g *Gallery) Illustrate(ctx context.Context, r *result.Result) {
	used := &g.others
	if r.Status == result.Pass {
		used = &g.passing
	}
	if used.Load() < shelf {
		illustrate(ctx, r, false)
	} else if len(r.Cases) > 0 {
		release(r)
		r.Plots = []result.Plot{{Caption: "No plots, since the page is full: `verify plot` draws them."}}
	}
	for _, p := range r.Plots {
		for _, image := range p.Images {
			used.Add(int64(len(image.SVG)))
		}
	}
}

// Answer gives the run of a student's answer its plots, and lets go of its
// models. The plots state no verdict, since that is for the rubric to give.
func Answer(ctx context.Context, r *result.Result) { illustrate(ctx, r, true) }

func illustrate(ctx context.Context, r *result.Result, isAnswer bool) {
	defer release(r)
	err := parallel.Protect(func() error {
		f, err := Cases(ctx, r, mostExamples, View{Draft: isAnswer, Units: isAnswer, KeepRing: isAnswer}) // a class has thousands
		if err != nil {
			return err
		}
		f = Sweep(r).Above(f)
		for i := 0; i < len(f.rows) && isAnswer; i++ {
			f.rows[i].Remark = ""
		}
		r.Plots, err = f.Plots()
		return err
	})
	if err != nil {
		cause, _, _ := strings.Cut(err.Error(), "\n") // a stack trace is not for a student's page
		r.Plots = []result.Plot{{Caption: "No plots: " + cause}}
	}
}

func release(r *result.Result) {
	for i := range r.Cases {
		r.Cases[i].Subject = nil
	}
}
