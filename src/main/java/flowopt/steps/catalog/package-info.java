/** Finds the declaration of a step type. */
@NullMarked
package flowopt.steps.catalog;

import org.jspecify.annotations.NullMarked;
