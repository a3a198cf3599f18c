/** Rules that take away work which changes nothing. */
@NullMarked
package flowopt.rewrite.trim;

import org.jspecify.annotations.NullMarked;
