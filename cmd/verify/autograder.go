package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"approx/internal/grade"
	"approx/internal/grade/autograder"
	"approx/internal/report"
)

// packing is the autograder command's flags.
type packing struct{ zip, binary string }

func newAutograderCommand() *cobra.Command {
	var p packing
	cmd := &cobra.Command{
		Use:   "autograder ASSIGNMENT -o ZIP",
		Short: "Pack an assignment and verify into a Gradescope autograder",
		Long: `Pack an assignment and verify into a Gradescope autograder, which needs no network.

The zip holds the hidden lines, so keep it from students. It holds no solutions.`,
		Args: takes(1, "one assignment, as in `verify autograder homework.yaml -o autograder.zip`"),
		RunE: p.execute,
	}
	cmd.Flags().StringVarP(&p.zip, "output", "o", "", "write the autograder to `ZIP`")
	cmd.Flags().StringVar(&p.binary, "binary", "", "pack this `FILE`, a verify for Linux on amd64 (default: the running one)")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	return cmd
}

func (p *packing) execute(cmd *cobra.Command, args []string) error {
	a, warnings, err := loadAssignment(cmd, args[0], grade.Options{})
	if err != nil {
		return err
	}
	printDiagnostics(cmd, "warning: ", warnings)
	binary, err := p.readBinary(cmd)
	if err != nil {
		return err
	}
	archive, err := autograder.Zip(a, binary)
	if err != nil {
		return err
	}
	out := outputs{inputs: append(a.Inputs(), p.binary)}
	err = out.write(p.zip, autograderZip, archive)
	if err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "wrote %s: upload it under Configure Autograder\n", report.Clean(p.zip))
	return err
}

func (p *packing) readBinary(cmd *cobra.Command) (binary []byte, err error) {
	if p.binary == "" {
		p.binary, err = os.Executable()
		if err != nil {
			return nil, err
		}
	}
	binary, err = os.ReadFile(p.binary)
	if err != nil {
		return nil, err
	}
	static, err := autograder.CheckBinary(binary)
	if err != nil {
		return nil, fmt.Errorf("%s cannot go in the autograder: %w", p.binary, err)
	}
	if !static {
		cmd.PrintErrln("note: this verify uses the C library. Gradescope's default image has it; for a static one,", autograder.HowToBuild)
	}
	return binary, nil
}
