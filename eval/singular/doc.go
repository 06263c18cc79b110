// Package singular bounds a function of one quantity on a stretch that holds a singular point or lies
// next to one, where intervals and Taylor models give nothing finite.
//
// It takes three steps:
//
//  1. Find the points: those where a denominator, the base of a power, or the argument of a logarithm or
//     a guard reaches its critical value. A point is known exactly, as 1/3 or π is, or else it is
//     enclosed, with a proof that some node has a known value there, as x² is 2 at √2.
//  2. Give each point the part of the stretch that is nearest to it.
//  3. On each side of each point, expand every node in powers and logarithms of the distance from the
//     point (package expansion), and read off the range or the integral.
//
// An expansion holds about any point. If step 1 misses one, or picks one that is not singular, the answer
// is loose or absent but not wrong.
package singular
