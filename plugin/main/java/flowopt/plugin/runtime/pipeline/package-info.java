/**
 * How an operator stands in for a step. It runs on the step's own thread, inside the step's call
 * for a row, and returns from that call whenever Kettle's own code should handle the next row.
 */
@NullMarked
package flowopt.plugin.runtime.pipeline;

import org.jspecify.annotations.NullMarked;
