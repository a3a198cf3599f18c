/** What the accelerator decides without Kettle: the mark, the steps it takes, and its pace. */
@NullMarked
package flowopt.accelerator;

import org.jspecify.annotations.NullMarked;
