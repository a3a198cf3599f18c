/** Prepares a run on a sample: which steps may run, and how much each source reads. */
@NullMarked
package flowopt.profile.sample;

import org.jspecify.annotations.NullMarked;
