/** Starts real Kettle in a child JVM, and hands it the flows to run. */
@NullMarked
package flowopt.profile.engine;

import org.jspecify.annotations.NullMarked;
