package main

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"approx/internal/atomicfile"
	"approx/internal/grade/mark"
	"approx/internal/grade/page"
)

// gradePages is where the grade command writes HTML. Either place may be empty.
type gradePages struct {
	feedback, class string
	inputs          []string
}

// checkPlaces keeps pages out of the submissions, where they could replace a student's
// files and would be taken for a student next time.
func (p gradePages) checkPlaces(submissions string) error {
	for _, place := range []string{p.feedback, p.class} {
		if place == "" {
			continue
		} else if err := refuseInput(place, p.inputs); err != nil {
			return err
		}
		dir, err := filepath.Abs(place)
		for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if sameFile(dir, submissions) {
				return fmt.Errorf("%s lies among the submissions: choose a place outside %s", place, submissions)
			}
		}
	}
	return nil
}

func (p gradePages) write(ctx context.Context, class mark.Class) error {
	var links []string
	if p.feedback != "" {
		if err := os.MkdirAll(p.feedback, 0o777); err != nil {
			return err
		}
		for i, name := range page.FileNames(class.Students) {
			path := filepath.Join(p.feedback, name)
			html, err := page.Feedback(class.Title, class.Students[i])
			if err = cmp.Or(err, ctx.Err(), refuseInput(path, p.inputs)); err != nil {
				return err
			}
			if err := os.WriteFile(path, html, 0o666); err != nil {
				return err
			}
			links = append(links, linkBetween(p.class, path))
		}
	}
	if p.class == "" {
		return nil
	}
	html, err := page.Class(class, links)
	if err == nil {
		err = atomicfile.Write(p.class, html)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", p.class, err)
	}
	return nil
}

// linkBetween returns the relative address of one file from another, or "" if it has none.
func linkBetween(from, to string) string {
	from, fromErr := filepath.Abs(from)
	to, toErr := filepath.Abs(to)
	path, err := filepath.Rel(filepath.Dir(from), to)
	if cmp.Or(fromErr, toErr, err) != nil {
		return ""
	}
	return (&url.URL{Path: filepath.ToSlash(path)}).String()
}
