/** The SWT dialog. It knows nothing of Spoon, and uses no API that Eclipse 4.6 lacks. */
@NullMarked
package flowopt.ui;

import org.jspecify.annotations.NullMarked;
