// Package bound makes rigorous enclosures of programs: intervals that hold their exact values.
//
// A large network is simple on a small region, because most of its ReLUs and steps go one way there.
// [Program.Specialise] drops those, folds the affine steps together and turns sums of ReLUs of one argument
// into tables. Whatever it rounds or drops goes into error terms of the shorter program.
//
// An [Analyser] then encloses what is left on a [Cell], node by node, with both an interval and a Taylor model,
// and keeps the better. [Program.Enclose] does the same at a single point, with about twice the digits.
package bound
