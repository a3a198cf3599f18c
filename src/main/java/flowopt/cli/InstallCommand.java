package flowopt.cli;

import flowopt.BadInputException;
import flowopt.CodeLocation;
import flowopt.profile.engine.Pdi;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "install",
    description = "Puts the plugin into the PDI folder, as plugins/flowopt, or upgrades it there.")
final class InstallCommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  @Option(names = "--pdi", paramLabel = "DIR", description = RunOptions.PDI_HELP)
  private @Nullable Path pdi;

  @Override
  public Integer call() {
    Installer installer = new Installer(ownFolder(), Pdi.require(pdi).home().resolve("plugins"));
    spec.commandLine().getOut().println(installer.install());
    return Main.DONE;
  }

  /** The unpacked zip that this command runs from. */
  private static Path ownFolder() {
    Path jar = CodeLocation.of(Main.class);
    if (!jar.endsWith(Installer.CORE_JAR)) {
      throw new BadInputException(jar + ": is not part of an unpacked zip; run ./flowopt install");
    }
    return jar.resolve("../..").normalize();
  }
}
