/** Lookups, joins and merges. */
@NullMarked
package flowopt.steps.combine;

import org.jspecify.annotations.NullMarked;
