package dev.orderproducer.cli.options;

import dev.orderproducer.lifecycle.RefusalException;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.MutuallyExclusiveArgsException;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** Checks on the arguments that every command shares. */
public final class Usage {
  private Usage() {}

  public static void check(ParseResult parsed) {
    // Java puts U+FFFD in place of each byte that the locale's encoding cannot read.
    List<String> files = parsed.matchedPositionalValue(0, List.of());
    // A feed refuses such a file by itself, and goes on with its others.
    boolean hasOtherFiles =
        parsed.hasMatchedOption("--per-file")
            && files.stream().anyMatch(name -> !name.contains("\uFFFD"));
    for (int i = 0; i < parsed.originalArgs().size(); i++) {
      String argument = parsed.originalArgs().get(i);
      if (argument.contains("\uFFFD") && !(hasOtherFiles && files.contains(argument))) {
        throw new RefusalException(
            "Argument "
                + (i + 1)
                + " is not text in this locale and would be damaged; set LC_ALL=C.UTF-8, or put the"
                + " orders in a file.");
      }
    }
    for (ParseResult part = parsed; part != null; part = part.subcommand()) {
      if (!part.errors().isEmpty()) {
        throw new RefusalException(describe(part.errors().get(0)) + "; see --help.");
      }
    }
    if (parsed.hasSubcommand()) {
      refuseProducingArguments(parsed);
    }
  }

  /** Before another command's name they would be ignored, and it would read the wrong topic. */
  private static void refuseProducingArguments(ParseResult parsed) {
    String command = parsed.subcommand().commandSpec().name();
    for (ArgSpec argument : parsed.matchedArgs()) {
      if (argument.scopeType() != ScopeType.INHERIT) {
        String name = argument instanceof OptionSpec option ? option.longestName() : "A file";
        throw new RefusalException(
            String.format(
                "%s cannot stand before %s; only connection and output flags can. A file of that"
                    + " name is ./%s.",
                name, command, command));
      }
    }
  }

  /** Never quotes what follows an equals sign, which may be a password. */
  private static String describe(Exception error) {
    if (error instanceof MutuallyExclusiveArgsException) {
      return "Give one or the other, not both: "
          + String.valueOf(error.getMessage())
              .replaceAll("^Error: |=[A-Z]+| are mutually exclusive.*", "");
    }
    if (error instanceof OverwrittenOptionException twice
        && twice.getOverwritten() instanceof OptionSpec option) {
      return option.longestName() + " should be specified only once";
    }
    String message = String.valueOf(error.getMessage());
    if (error instanceof UnmatchedArgumentException unmatched
        && !unmatched.getUnmatched().isEmpty()) {
      message =
          (unmatched.isUnknownOption() ? "Unknown option '" : "Unexpected argument '")
              + unmatched.getUnmatched().get(0)
              + "'";
    }
    return message.replaceAll("(?s)('[^'=]*=).*", "$1...'");
  }

  public static void require(boolean condition, String otherwise) {
    if (!condition) {
      throw new RefusalException(otherwise);
    }
  }

  /** Splits at the first equals sign. */
  public static Map.Entry<String, String> pair(String form, String argument) {
    int split = argument.indexOf('=');
    require(split > 0, "Write " + form + ", with an equals sign and something before it.");
    return Map.entry(argument.substring(0, split), argument.substring(split + 1));
  }
}
