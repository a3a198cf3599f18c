/** The settings that advice is about, read as Kettle reads them. Only here does advice see XML. */
@NullMarked
package flowopt.advice.settings;

import org.jspecify.annotations.NullMarked;
