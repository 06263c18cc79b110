package main

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"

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

func (p *gradePages) isZip() bool { return strings.EqualFold(filepath.Ext(p.feedback), ".zip") }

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
	switch {
	case p.isZip() && filepath.Clean(p.class) == filepath.Clean(p.feedback):
		return fmt.Errorf("--html and --feedback both name %s: choose another name", p.class)
	case p.isZip():
		err = p.out.check(p.feedback, feedbackZip)
		if err != nil {
			return err
		}
	case err == nil && !info.IsDir():
		return fmt.Errorf("--feedback %s is a file: name a folder, or a .zip", p.feedback)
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

// feedbackPaths returns the path of each student's page, or none unless they go in a folder.
func (p *gradePages) feedbackPaths(students []mark.Student) (paths []string) {
	if p.feedback == "" || p.isZip() {
		return nil
	}
	for _, name := range page.FileNames(students) {
		paths = append(paths, filepath.Join(p.feedback, name))
	}
	return paths
}

// write writes the staff's page from class, and the students' from shown.
func (p *gradePages) write(ctx context.Context, class, shown mark.Class) error {
	err := p.writeFeedback(ctx, shown)
	if err != nil || p.class == "" {
		return err
	}
	var links []string
	for _, path := range p.feedbackPaths(class.Students) {
		links = append(links, linkBetween(p.class, path))
	}
	html, err := page.Class(class, links)
	if err != nil {
		return fmt.Errorf("%s: %w", p.class, err)
	}
	return p.out.write(p.class, htmlPage, html)
}

func (p *gradePages) writeFeedback(ctx context.Context, class mark.Class) error {
	if p.feedback == "" {
		return nil
	}
	const writers = 8 // each spends most of its time waiting for the disk
	group, groupCtx := errgroup.WithContext(ctx)
	group.SetLimit(writers)
	paths := p.feedbackPaths(class.Students)
	zipped := make([][]byte, len(class.Students))
	for i, s := range class.Students {
		group.Go(func() error {
			if groupCtx.Err() != nil {
				return groupCtx.Err()
			}
			html, err := page.Feedback(class.Title, s)
			if err != nil || p.isZip() {
				zipped[i] = html
				return err
			}
			return p.out.write(paths[i], htmlPage, html)
		})
	}
	err := group.Wait()
	if err != nil || !p.isZip() {
		return err
	}
	archive, err := page.Archive(page.UploadNames(class.Students), zipped)
	if err != nil {
		return fmt.Errorf("%s: %w", p.feedback, err)
	}
	return p.out.write(p.feedback, feedbackZip, archive)
}

// undeliverable says whose pages in the zip no platform's bulk upload will hand back.
func (p *gradePages) undeliverable(class mark.Class) (notes []string) {
	if !p.isZip() {
		return nil
	}
	for _, s := range class.Students {
		if s.FeedbackPrefix == "" {
			notes = append(notes, fmt.Sprintf("%s handed in no file through Canvas or Moodle, so you must send that page yourself", s.Label()))
		}
	}
	if len(notes) == len(class.Students) {
		return []string{"the submissions are no download from Canvas or Moodle, so the pages in " + p.feedback + " are named by ID, and no bulk upload takes them"}
	}
	return notes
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
