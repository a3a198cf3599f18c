package flowopt.testing;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaAccess;
import com.tngtech.archunit.core.domain.JavaClasses;

/** The rule, for both modules, that an interface gets a rewritten flow from the pipeline alone. */
public final class OnePipeline {
  private static final String[] INTERFACES = {"flowopt.cli..", "flowopt.ui..", "flowopt.plugin.."};

  /**
   * What analyses a flow without its site, makes a plan, takes one out of an outcome, or runs a
   * stage.
   */
  private static final String STAGES =
      String.join(
          "|",
          "flowopt.rewrite.(Planner|Rewiring|Rule|Attempt|tune.\\w+|trim.\\w+)\\..*",
          "flowopt.analysis.Knowledge.of\\(.*",
          "flowopt.optimizer.Outcome.best\\(\\)",
          "flowopt.profile.measure.Profiler.<init>.*",
          "flowopt.profile.(Stopwatch|Verifier)\\..*");

  private OnePipeline() {}

  /** The command verify compares two of the user's files, and writes none. */
  public static void check(JavaClasses classes) {
    noClasses()
        .that()
        .resideInAnyPackage(INTERFACES)
        .and()
        .doNotHaveSimpleName("VerifyCommand")
        .should()
        .accessTargetWhere(
            DescribedPredicate.<JavaAccess<?>>describe(
                "it is a stage of the pipeline",
                access -> access.getTarget().getFullName().matches(STAGES)))
        .check(classes);
  }
}
