/** Measures and compares real runs, and stores the measurements. */
@NullMarked
package flowopt.profile;

import org.jspecify.annotations.NullMarked;
