/** The commands. */
@NullMarked
package flowopt.cli;

import org.jspecify.annotations.NullMarked;
