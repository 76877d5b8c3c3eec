package dev.orderproducer.cli;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.format.Format;
import dev.orderproducer.format.ReadOptions;
import dev.orderproducer.order.Refusal;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how to read files. */
final class InputOptions {
  /** The formats that each flag applies to. */
  private static final Map<String, Set<Format>> APPLIES_TO =
      Map.of(
          "--format", Set.of(Format.values()),
          "--key-separator", Set.of(Format.LINES),
          "--key-field", Set.of(Format.CSV),
          "--no-key", Set.of(Format.CSV));

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. Default: by the extension.")
  @Nullable Format format;

  @Option(
      names = "--key-field",
      paramLabel = "NAME",
      description = "The column that is each order's key.")
  @Nullable String keyField;

  @Option(names = "--no-key", description = "Send rows without a key.")
  boolean noKey;

  @Option(
      names = "--key-separator",
      paramLabel = "TEXT",
      description = "In lines, what ends the key. \\t is TAB. Default: no key.")
  @Nullable String keySeparator;

  ReadOptions toReadOptions(@Nullable String topic) {
    Usage.require(keyField == null || !noKey, "Give --key-field or --no-key, not both.");
    Usage.require(keyField == null || !keyField.isBlank(), "--key-field needs a name.");
    Usage.require(
        keySeparator == null || !keySeparator.isEmpty(), "--key-separator cannot be empty.");
    return new ReadOptions(
        topic,
        format,
        keySeparator == null ? null : keySeparator.replace("\\t", "\t"),
        keyField,
        noKey);
  }

  /** A flag that would do nothing is a sign that the input is not what the user thinks. */
  static void refuseIdleFlags(List<String> givenFlags, List<Format> formats) {
    for (String flag : givenFlags) {
      Set<Format> fitting = APPLIES_TO.get(flag);
      if (fitting != null && Collections.disjoint(fitting, formats)) {
        throw new Refusal(
            formats.isEmpty()
                ? flag + " applies to files; name one, or - for stdin."
                : flag
                    + " applies to "
                    + names(fitting, " and ")
                    + ", but the input is read as "
                    + names(formats, " and ")
                    + "; remove it or give --format.");
      }
    }
  }

  private static String names(Collection<Format> formats, String conjunction) {
    return formats.stream().sorted().distinct().map(Format::toString).collect(joining(conjunction));
  }
}
