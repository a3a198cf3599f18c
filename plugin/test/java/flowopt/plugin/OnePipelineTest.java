package flowopt.plugin;

import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import flowopt.testing.OnePipeline;
import org.junit.jupiter.api.Test;

class OnePipelineTest {
  @Test
  void neitherKitchenNorSpoonGoesAroundThePipeline() {
    OnePipeline.check(
        new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("flowopt.plugin.kitchen", "flowopt.plugin.spoon"));
  }
}
