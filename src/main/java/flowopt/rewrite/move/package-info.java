/** Rules that move steps: within a chain, into a join or a union, and into a branch. */
@NullMarked
package flowopt.rewrite.move;

import org.jspecify.annotations.NullMarked;
