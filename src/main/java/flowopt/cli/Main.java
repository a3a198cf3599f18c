package flowopt.cli;

import flowopt.BadInputException;
import flowopt.RunFailedException;
import flowopt.Version;
import flowopt.Writes;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ScopeType;

/**
 * The {@code flowopt} command: results to standard output, progress and errors to standard error.
 */
@Command(
    name = "flowopt",
    version = "flowopt " + Version.NUMBER,
    mixinStandardHelpOptions = true,
    scope = ScopeType.INHERIT,
    description = "Makes a Kettle transformation faster without changing what it writes.",
    subcommands = {
      OptimizeCommand.class,
      ExplainCommand.class,
      ScanCommand.class,
      ProfileCommand.class,
      VerifyCommand.class,
      InstallCommand.class,
      SolveCommand.class,
      CommandLine.HelpCommand.class,
    })
public final class Main {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int UNCHECKED = 3;

  private static final String NOT_PRINTED =
      "standard output cannot be written; check the disk or the pipe that it goes to";
  private static final String UNREADABLE_LETTERS =
      "an argument or the current folder has letters that this locale lacks;"
          + " set LC_ALL to a locale of their encoding";

  private Main() {}

  public static void main(String[] args) {
    // System.out would hide a failed write.
    OutputStream stdout = new FileOutputStream(FileDescriptor.out);
    PrintWriter out = new PrintWriter(new OutputStreamWriter(stdout, StandardCharsets.UTF_8));
    PrintWriter err = new PrintWriter(new OutputStreamWriter(System.err, StandardCharsets.UTF_8));
    System.exit(run(out, err, args));
  }

  /** Runs one command and returns its exit code. */
  public static int run(PrintWriter out, PrintWriter err, String... args) {
    // Java puts U+FFFD for the bytes that the locale has no letter for.
    if ((String.join("", args) + System.getProperty("user.dir")).indexOf('\uFFFD') >= 0) {
      return fail(err, UNREADABLE_LETTERS, BAD_INPUT);
    }
    int code =
        new CommandLine(new Main())
            .setOut(out)
            .setErr(err)
            .setExpandAtFiles(false)
            .setParameterExceptionHandler(
                (e, given) ->
                    fail(
                        err,
                        e.getMessage()
                            + "; see '"
                            + e.getCommandLine().getCommandSpec().qualifiedName()
                            + " --help'",
                        BAD_INPUT))
            .setExecutionExceptionHandler(
                (e, command, parsed) -> {
                  if (e instanceof BadInputException) {
                    return fail(err, String.valueOf(e.getMessage()), BAD_INPUT);
                  }
                  if (e instanceof RunFailedException) {
                    return fail(err, String.valueOf(e.getMessage()), FAILED);
                  }
                  throw e;
                })
            .execute(args);
    err.flush();
    return out.checkError() && code != BAD_INPUT ? fail(err, NOT_PRINTED, BAD_INPUT) : code;
  }

  /** A command's files count only once its result is printed too. */
  static int finish(PrintWriter out, Writes writes) {
    if (out.checkError()) {
      throw new BadInputException(NOT_PRINTED);
    }
    writes.keep();
    return DONE;
  }

  private static int fail(PrintWriter err, String message, int code) {
    err.println("flowopt: " + message.replaceAll("\\s*\\R\\s*", " "));
    err.flush();
    return code;
  }
}
