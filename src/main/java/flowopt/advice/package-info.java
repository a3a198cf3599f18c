/**
 * What only the user can mend. Each {@link flowopt.advice.Rule} is one file, and {@link
 * flowopt.advice.Advisor} lists them. Nothing here changes a flow.
 */
@NullMarked
package flowopt.advice;

import org.jspecify.annotations.NullMarked;
