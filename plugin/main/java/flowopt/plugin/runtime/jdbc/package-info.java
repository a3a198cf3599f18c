/**
 * The connection that an accelerated step talks to. It answers the step's lookups from a window
 * that it has read ahead, sends its writes in groups, and hands all else to the real connection.
 */
@NullMarked
package flowopt.plugin.runtime.jdbc;

import org.jspecify.annotations.NullMarked;
