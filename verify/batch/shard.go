package batch

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Shard is the Index-th of Count equal shares of a run's files, from 1. The zero Shard is all of them.
type Shard struct{ Index, Count int }

// Set reads "I/N". With String and Type, it makes a Shard a flag's value.
func (s *Shard) Set(text string) error {
	index, count, _ := strings.Cut(text, "/")
	s.Index, _ = strconv.Atoi(index)
	s.Count, _ = strconv.Atoi(count)
	if s.Index < 1 || s.Index > s.Count {
		return errors.New("want I/N with I from 1 to N, such as 2/4")
	}
	return nil
}

func (s *Shard) String() string {
	if s.Count == 0 {
		return ""
	}
	return fmt.Sprintf("%d/%d", s.Index, s.Count)
}

// Type names the value in help.
func (*Shard) Type() string { return "I/N" }

// of deals the sources out in turn.
func (s Shard) of(sources []Source) (share []Source) {
	for i, source := range sources {
		if s.Count == 0 || i%s.Count == s.Index-1 {
			share = append(share, source)
		}
	}
	return share
}
