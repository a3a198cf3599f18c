/** A transformation in Kettle's memory: its exact XML, and another that stands in for it. */
@NullMarked
package flowopt.plugin.memory;

import org.jspecify.annotations.NullMarked;
