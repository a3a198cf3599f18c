/** What the adaptive steps share: their settings, their dialogs and their life in a run. */
@NullMarked
package flowopt.plugin.steps;

import org.jspecify.annotations.NullMarked;
