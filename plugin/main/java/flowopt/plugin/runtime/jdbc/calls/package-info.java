/** Calls of JDBC as data: stand-ins for its interfaces, and the parameters that a step sets. */
@NullMarked
package flowopt.plugin.runtime.jdbc.calls;

import org.jspecify.annotations.NullMarked;
