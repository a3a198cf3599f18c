package flowopt.advice;

import flowopt.ktr.Step;
import java.util.List;

/** Looks for one kind of problem. It sees typed steps and no XML. */
interface Rule {
  /** Called for each step that runs. */
  List<Advice> at(Subject subject, Step step);
}
