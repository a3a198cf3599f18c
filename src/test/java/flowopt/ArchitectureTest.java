package flowopt;

import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaAccess.Predicates.targetOwner;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasName.Predicates.name;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.Architectures.layeredArchitecture;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures.LayeredArchitecture;
import flowopt.analysis.Commutation;
import flowopt.analysis.Demand;
import flowopt.ktr.Element;
import flowopt.ktr.FlowEditor;
import flowopt.ktr.Step;
import flowopt.optimizer.Outcome;
import flowopt.optimizer.Pipeline;
import flowopt.optimizer.Response;
import flowopt.rewrite.Plan;
import flowopt.testing.OnePipeline;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("flowopt");

  /** Each may use those before it. */
  private static final List<String> LAYERS =
      List.of(
          "ktr",
          "accelerator",
          "steps",
          "analysis",
          "profile",
          "rewrite",
          "advice",
          "optimizer",
          "job",
          "report",
          "ui",
          "cli");

  @Test
  void dataFlowsOneWay() {
    LayeredArchitecture rule =
        layeredArchitecture().consideringOnlyDependenciesInLayers().withOptionalLayers(true);
    for (String layer : LAYERS) {
      rule = rule.layer(layer).definedBy("flowopt." + layer + "..");
    }
    for (int i = 1; i < LAYERS.size(); i++) {
      rule =
          rule.whereLayer(LAYERS.get(i))
              .mayOnlyAccessLayers(LAYERS.subList(0, i).toArray(String[]::new));
    }
    rule.whereLayer(LAYERS.get(0)).mayNotAccessAnyLayer().check(CLASSES);
    slices().matching("flowopt.(*)..").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void noInterfaceGoesAroundThePipeline() {
    OnePipeline.check(CLASSES);
    classes()
        .that()
        .haveNameMatching("flowopt.optimizer.(Tuner|Referee|Race|Bundle|JointMeasurement)")
        .should()
        .bePackagePrivate()
        .check(CLASSES);
    noClasses()
        .that()
        .doNotBelongToAnyOf(Pipeline.class)
        .should()
        .callConstructor(Response.class, Outcome.class)
        .check(CLASSES);
  }

  @Test
  void theMathematicsKnowsNothingOfFlows() {
    noClasses()
        .that()
        .resideInAnyPackage("flowopt.ordering..", "flowopt.adaptive..")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage(
            LAYERS.stream().map(layer -> "flowopt." + layer + "..").toArray(String[]::new))
        .check(CLASSES);
  }

  @Test
  void onlyTheDialogUsesSwtAndNothingUsesKettle() {
    noClasses().should().dependOnClassesThat().resideInAPackage("org.pentaho..").check(CLASSES);
    noClasses()
        .that()
        .resideOutsideOfPackage("flowopt.ui..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("org.eclipse..")
        .check(CLASSES);
  }

  @Test
  void rulesAndTheCheckSeeTypedStepsAndNoXml() {
    noClasses()
        .that()
        .resideInAnyPackage("flowopt.rewrite..", "flowopt.analysis.equivalence..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Element.class)
        .orShould()
        .accessTargetWhere(target(name("xml").or(name("withXml"))))
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("flowopt.rewrite..")
        .should()
        .accessTargetWhere(target(name("is").or(name("type"))).and(targetOwner(type(Step.class))))
        .check(CLASSES);
  }

  @Test
  void adviceSeesTypedStepsAndChangesNoFlow() {
    noClasses()
        .that()
        .resideInAPackage("flowopt.advice")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Element.class, FlowEditor.class)
        .orShould()
        .accessTargetWhere(target(name("is").or(name("type"))).and(targetOwner(type(Step.class))))
        .check(CLASSES);
  }

  /** A plan's constructor is private, and {@code Plan.next} holds the check. */
  @Test
  void noRuleMakesAPlanThatWasNotChecked() {
    noClasses()
        .that()
        .resideInAPackage("flowopt.rewrite..")
        .should()
        .accessTargetWhere(target(name("of")).and(targetOwner(type(Plan.class))))
        .check(CLASSES);
    noClasses()
        .that()
        .doNotBelongToAnyOf(Plan.class)
        .should()
        .accessTargetWhere(target(name("passed")).and(targetOwner(name("flowopt.rewrite.Checked"))))
        .check(CLASSES);
    noClasses()
        .that()
        .resideInAPackage("flowopt.analysis.equivalence..")
        .should()
        .dependOnClassesThat()
        .belongToAnyOf(Commutation.class, Demand.class)
        .check(CLASSES);
  }
}
