/**
 * The SWT dialogs: here, what they ask of an editor, and their texts. They know nothing of Spoon,
 * and use no API that Eclipse 4.6 lacks.
 */
@NullMarked
package flowopt.ui;

import org.jspecify.annotations.NullMarked;
