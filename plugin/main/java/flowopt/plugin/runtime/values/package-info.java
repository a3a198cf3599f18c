/** Converts and compares plain values fast, and asks Kettle about all others. */
@NullMarked
package flowopt.plugin.runtime.values;

import org.jspecify.annotations.NullMarked;
