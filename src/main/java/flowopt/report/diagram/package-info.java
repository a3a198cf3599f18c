/** A plan as a picture, for any pen: the dialog, Spoon's canvas and SVG. */
@NullMarked
package flowopt.report.diagram;

import org.jspecify.annotations.NullMarked;
