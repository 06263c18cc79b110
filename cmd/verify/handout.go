package main

import (
	"cmp"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"approx/internal/grade"
)

func newHandoutCommand() *cobra.Command {
	var dir, page string
	cmd := &cobra.Command{
		Use:   "handout ASSIGNMENT -o DIR",
		Short: "Write the students' copy of an assignment, and starter files",
		Long: `Write the students' copy of an assignment, and starter files.

The copy has no hidden lines, solutions or comments. Students grade their own answers with it.
A read-me, a worked answer and the rows of data come with it.
So does index.html, in which they can answer in a browser, if playground.html is beside verify.
In DIR it replaces only files that an earlier handout of this assignment wrote, and that nobody has changed.`,
		Args: takes(1, "one assignment, as in `verify handout homework.yaml -o handout`"),
		RunE: func(cmd *cobra.Command, args []string) error {
			return writeHandout(cmd, args[0], dir, cmp.Or(page, findPlayground()))
		},
	}
	cmd.Flags().StringVarP(&dir, "output", "o", "", "write the files in `DIR`")
	cmd.Flags().StringVar(&page, "playground", "", "make index.html from the playground in `FILE`")
	cobra.CheckErr(cmd.MarkFlagFilename("playground", "html"))
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	cobra.CheckErr(cmd.MarkFlagDirname("output"))
	return cmd
}

func writeHandout(cmd *cobra.Command, file, dir, playgroundPath string) error {
	a, warnings, err := loadAssignment(cmd, file, grade.Options{})
	if err != nil {
		return err
	}
	printDiagnostics(cmd, "warning: ", warnings)
	if sameFile(filepath.Clean(dir), filepath.Dir(file)) {
		return fmt.Errorf("%s holds the assignment itself, which students must not get and which would be overwritten: choose a new folder", dir)
	}
	files, err := a.Handout()
	if err != nil {
		return err
	}
	if playgroundPath != "" {
		page, err := handoutPage(playgroundPath, files)
		if err != nil {
			return err
		}
		files = append(files, page)
	}
	folder, err := readHandoutFolder(dir, files[0].Name)
	if err != nil {
		return err
	}
	err = folder.replace(cmd.OutOrStdout(), files, a.Inputs())
	if err == nil && playgroundPath == "" {
		cmd.PrintErrln(howToGetPage)
	}
	return err
}
