package dev.orderproducer.settings;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.wording.Quoted;
import java.util.List;
import java.util.stream.Stream;

/** Command lines that messages offer for pasting into a shell. They reach this run's cluster. */
public final class SuggestedCommands {
  private final List<String> connection;

  /** The flags for the connection are printed, so they must hold no secret. */
  SuggestedCommands(List<String> connection) {
    this.connection = connection;
  }

  public String fence(String transactionalId) {
    return transactionalId.startsWith("-")
        ? of("fence") + " -- " + Quoted.forShell(transactionalId)
        : of("fence", transactionalId);
  }

  public String forget(String loadId, List<String> flags) {
    return of(Stream.concat(Stream.of("forget"), flags.stream()).toArray(String[]::new))
        + (loadId.startsWith("-") ? " -- " : " ")
        + Quoted.forShell(loadId);
  }

  public String of(String... arguments) {
    return Stream.concat(Stream.of(arguments), connection.stream())
        .map(Quoted::forShell)
        .collect(joining(" ", "order-producer ", ""));
  }
}
