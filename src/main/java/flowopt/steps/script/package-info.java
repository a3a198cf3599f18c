/**
 * Works out what the code of a JavaScript step does to a row, without running it. {@link
 * flowopt.steps.script.Reach} checks that the code stays inside the step, and an abstract
 * interpreter then follows every path, tracking the kinds of value that each variable may hold.
 *
 * <p>This guards against mistakes, not against code that was written to deceive it.
 */
@NullMarked
package flowopt.steps.script;

import org.jspecify.annotations.NullMarked;
