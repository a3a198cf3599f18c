/** The SQL of the database steps, as far as the accelerator understands it. */
@NullMarked
package flowopt.accelerator.sql;

import org.jspecify.annotations.NullMarked;
