/** What every layer shares: the two kinds of failure, and safe file access. */
@NullMarked
package flowopt;

import org.jspecify.annotations.NullMarked;
