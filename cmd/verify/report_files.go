package main

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"approx/internal/report"
	"approx/verify/batch"
	"approx/verify/plot"
)

// reportFile is a report that a flag sends to a file.
type reportFile struct {
	flag, help string
	sort       fileSort
	// start returns its writer, and asks the run for whatever that needs.
	start func(options *batch.Options, save func([]byte) error) report.Writer
	path  string
}

type reportFiles []reportFile

func (files *reportFiles) declare(cmd *cobra.Command) {
	*files = reportFiles{
		{flag: "html", sort: htmlPage, help: "also write a page with plots to `FILE`", start: func(o *batch.Options, save func([]byte) error) report.Writer {
			o.Check = new(plot.Gallery).Run
			return report.NewHTML(save)
		}},
		{flag: "junit", sort: junitReport, help: "also write JUnit XML to `FILE`", start: func(_ *batch.Options, save func([]byte) error) report.Writer {
			return report.NewJUnit(save)
		}},
		{flag: "markdown", sort: markdownReport, help: "also write a summary in Markdown to `FILE`", start: func(_ *batch.Options, save func([]byte) error) report.Writer {
			return report.NewMarkdown(report.MarkdownLimit, save)
		}},
	}
	for i, f := range *files {
		cmd.Flags().StringVar(&(*files)[i].path, f.flag, "", f.help)
	}
}

// validate catches a flag that took a spec for its file, as in `--html a.yaml b.yaml`, and two flags with one file.
func (files reportFiles) validate() error {
	for i, f := range files {
		extension := strings.ToLower(filepath.Ext(f.path))
		if extension == ".yaml" || extension == ".yml" {
			return fmt.Errorf("--%s %s would write a report in place of a spec: name the report's file after --%[1]s", f.flag, f.path)
		}
		for _, earlier := range files[:i] {
			if f.path != "" && (filepath.Clean(f.path) == filepath.Clean(earlier.path) || sameFile(f.path, earlier.path)) {
				return fmt.Errorf("--%s and --%s both name %s: give each its own file", earlier.flag, f.flag, f.path)
			}
		}
	}
	return nil
}

// writers returns the reports that were asked for on a run over these specs, and adjusts its options.
func (files reportFiles) writers(specs []string, options *batch.Options) (writers report.Writers, err error) {
	var out *outputs
	for _, f := range files {
		if f.path == "" {
			continue
		}
		if out == nil {
			out = new(outputs)
			out.protectReads(&options.Settings)
			for _, spec := range specs {
				out.protect(spec, options.Path(spec))
			}
		}
		err = out.check(f.path, f.sort)
		if err != nil {
			return nil, fmt.Errorf("--%s: %w", f.flag, err)
		}
		writers = append(writers, f.start(options, func(data []byte) error { return out.write(f.path, f.sort, data) }))
	}
	return writers, nil
}
