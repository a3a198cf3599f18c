/** What the ordering algorithms share: tasks as numbers, the clock, and the rule for ties. */
@NullMarked
package flowopt.ordering.search;

import org.jspecify.annotations.NullMarked;
