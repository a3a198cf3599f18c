/** Rules that take away work which changes nothing. */
@NullMarked
package flowopt.rewrite.remove;

import org.jspecify.annotations.NullMarked;
