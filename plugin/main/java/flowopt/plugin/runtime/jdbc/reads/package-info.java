/** Answers the lookups of a step from a window of keys that was fetched in one request. */
@NullMarked
package flowopt.plugin.runtime.jdbc.reads;

import org.jspecify.annotations.NullMarked;
