/** Runs that nobody watches: the job entry, the run hook and the recorder. */
@NullMarked
package flowopt.plugin.kitchen;

import org.jspecify.annotations.NullMarked;
