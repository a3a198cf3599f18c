/** Puts the writes of a step off, and sends them in groups. */
@NullMarked
package flowopt.plugin.runtime.jdbc.writes;

import org.jspecify.annotations.NullMarked;
