package dev.orderproducer.cli;

import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

/**
 * The whole command line. Reading the commands' flags would slow every short run that only sends.
 */
@Command(
    subcommands = {
      ConsumeCommand.class,
      StatusCommand.class,
      LoadsCommand.class,
      ForgetCommand.class,
      FenceCommand.class
    })
final class AllCommands extends ProduceCommand {
  /** Whether an argument may name one of them, or ask for the help that lists them. */
  static boolean mayBeNeededBy(List<String> args) {
    return args.stream().anyMatch(arg -> arg.matches("(?s)-\\w*h.*|--help.*"))
        || Stream.of(AllCommands.class.getAnnotation(Command.class).subcommands())
            .anyMatch(command -> args.contains(command.getAnnotation(Command.class).name()));
  }
}
