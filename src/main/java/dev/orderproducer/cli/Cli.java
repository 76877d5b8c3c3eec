package dev.orderproducer.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.cli.options.FlagTypes;
import dev.orderproducer.cli.options.Usage;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.ParseResult;

/**
 * Parses the arguments, runs the command, and is the one place where an exception becomes an exit
 * code.
 */
public final class Cli {
  private final Streams streams;
  private final Shutdown shutdown;

  public Cli(Streams streams, Shutdown shutdown) {
    this.streams = streams;
    this.shutdown = shutdown;
  }

  public int run(String... args) {
    ProduceCommand top =
        AllCommands.mayBeNeededBy(List.of(args)) ? new AllCommands() : new ProduceCommand();
    CommandLine commandLine = commandLine(top);
    ParseResult parsed = commandLine.parseArgs(args);
    Context context = new Context(streams, shutdown, top.common);
    Action action =
        parsed.hasSubcommand() ? (Action) parsed.subcommand().commandSpec().userObject() : top;
    try (context) {
      try {
        if (top.common.help && !parsed.originalArgs().contains("--help")) {
          HelpSections.shorten(commandLine);
        }
        if (CommandLine.printHelpIfRequested(parsed)) {
          return ExitCode.OK;
        }
        Usage.check(parsed);
        return action.run(context);
      } catch (RuntimeException | Error e) {
        return action.fail(context, e);
      }
    }
  }

  private CommandLine commandLine(ProduceCommand top) {
    CommandLine commandLine =
        new CommandLine(top)
            .setExpandAtFiles(false)
            .setAllowSubcommandsAsOptionParameters(true)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .registerConverter(Duration.class, FlagTypes::duration)
            .setOut(new PrintWriter(new OutputStreamWriter(streams.out(), UTF_8), true));
    HelpSections.arrange(commandLine);
    // Parsing goes on after an error, so that -o json is known wherever it stands.
    commandLine.getCommandSpec().parser().collectErrors(true);
    commandLine
        .getSubcommands()
        .values()
        .forEach(command -> command.getCommandSpec().parser().collectErrors(true));
    return commandLine;
  }
}
