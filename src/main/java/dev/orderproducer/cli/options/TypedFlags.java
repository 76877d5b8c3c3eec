package dev.orderproducer.cli.options;

import dev.orderproducer.input.Format;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.settings.ClientSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/** Gathers the flags of a command line for the {@link LoadFlag table of flags}. */
public final class TypedFlags {
  private TypedFlags() {}

  public static Flags of(ParseResult parsed, ReadOptions read, ClientSettings settings) {
    Map<String, List<String>> typed = new HashMap<>();
    for (OptionSpec option : parsed.matchedOptions()) {
      typed.put(
          option.longestName(),
          option.negatable()
              ? List.of(String.valueOf(option.<Object>getValue()))
              : option.originalStringValues());
    }
    // Only an envelope can name a topic of its own.
    if (read.format() != Format.ENVELOPE) {
      typed.put(LoadFlag.TOPIC.flag, List.of(read.topicOrDefault()));
    }
    for (String property : List.of("partitioner", "partitioner.class")) {
      settings.property(property).ifPresent(value -> typed.put("-X " + property, List.of(value)));
    }
    return Flags.of(typed);
  }
}
