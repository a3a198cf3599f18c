/**
 * Ordering filters while the rows flow, and the windowed multiway join built on it, after Babu,
 * Motwani, Munagala, Nishizawa and Widom, "Adaptive Ordering of Pipelined Stream Filters" (2004).
 * The clock and the seed are given from outside. Nothing here is shared between threads.
 */
@NullMarked
package flowopt.adaptive;

import org.jspecify.annotations.NullMarked;
