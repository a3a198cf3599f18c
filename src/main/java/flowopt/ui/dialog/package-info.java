/** The windows and their pages. */
@NullMarked
package flowopt.ui.dialog;

import org.jspecify.annotations.NullMarked;
