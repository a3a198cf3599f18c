/** A job with all that it calls: its tree, its variables, and what its runs took. */
@NullMarked
package flowopt.job;

import org.jspecify.annotations.NullMarked;
