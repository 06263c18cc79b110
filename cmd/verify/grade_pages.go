package main

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"approx/internal/grade/mark"
	"approx/internal/grade/page"
	"approx/internal/grade/submission"
)

// gradePages is where the grade command writes HTML. Either place may be empty.
type gradePages struct {
	feedback, class string
	out             outputs
}

// checkPlaces keeps pages out of the submissions, where they could replace a student's
// files and would be taken for a student next time.
func (p *gradePages) checkPlaces(submissions string) error {
	for _, place := range []string{p.feedback, p.class} {
		if place == "" {
			continue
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

// checkFiles refuses, before any work is done, a page that would replace something else.
func (p *gradePages) checkFiles(work *submission.Class) error {
	var students []mark.Student
	for _, s := range work.Students {
		students = append(students, mark.Student{ID: s.ID})
	}
	info, err := os.Stat(p.feedback)
	if err == nil && !info.IsDir() {
		return fmt.Errorf("--feedback %s is a file: name a folder", p.feedback)
	}
	for _, path := range p.feedbackPaths(students) {
		if filepath.Clean(p.class) == path {
			return fmt.Errorf("--html %s is also a student's feedback page: choose another name", path)
		}
		err := p.out.check(path, htmlPage)
		if err != nil {
			return err
		}
	}
	if p.class == "" {
		return nil
	}
	return p.out.check(p.class, htmlPage)
}

// feedbackPaths returns the path of each student's page, or none if no feedback is wanted.
func (p *gradePages) feedbackPaths(students []mark.Student) (paths []string) {
	if p.feedback == "" {
		return nil
	}
	for _, name := range page.FileNames(students) {
		paths = append(paths, filepath.Join(p.feedback, name))
	}
	return paths
}

func (p *gradePages) write(ctx context.Context, class mark.Class) error {
	const writers = 8 // each spends most of its time waiting for the disk
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(writers)
	var links []string
	for i, path := range p.feedbackPaths(class.Students) {
		links = append(links, linkBetween(p.class, path))
		group.Go(func() error {
			if groupCtx.Err() != nil {
				return groupCtx.Err()
			}
			html, err := page.Feedback(class.Title, class.Students[i])
			if err != nil {
				return err
			}
			return p.out.write(path, htmlPage, html)
		})
	}
	err := group.Wait()
	if err != nil || p.class == "" {
		return err
	}
	html, err := page.Class(class, links)
	if err != nil {
		return fmt.Errorf("%s: %w", p.class, err)
	}
	return p.out.write(p.class, htmlPage, html)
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
