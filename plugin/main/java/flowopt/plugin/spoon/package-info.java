/** Spoon's side of the dialog: the menus, the canvas, and changes that can be undone. */
@NullMarked
package flowopt.plugin.spoon;

import org.jspecify.annotations.NullMarked;
