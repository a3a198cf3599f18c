/** Runs two plans on the same input, and compares what their targets would get. */
@NullMarked
package flowopt.profile.check;

import org.jspecify.annotations.NullMarked;
