/** Controls that know nothing of a dialog: tables, cards, diagrams and their colours. */
@NullMarked
package flowopt.ui.widgets;

import org.jspecify.annotations.NullMarked;
