/** The vocabulary in which a step type says what it reads, writes, drops and can throw. */
@NullMarked
package flowopt.steps;

import org.jspecify.annotations.NullMarked;
