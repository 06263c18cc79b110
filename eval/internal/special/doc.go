// Package special holds the gamma function and the Bessel functions, in each kind of number that a program uses.
//
// One method serves for each: Stirling's series for gamma, and the three-term recurrence for J_n. It runs in
// double-double with a bound on its error, which gives both the value at a constant and the enclosures. The
// versions for batches repeat it in plain floats. They are far quicker, and no proof rests on them.
//
// DLMF is the NIST Digital Library of Mathematical Functions.
package special
