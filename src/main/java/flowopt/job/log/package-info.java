/** Reads the runs of a job from Kitchen's log. */
@NullMarked
package flowopt.job.log;

import org.jspecify.annotations.NullMarked;
