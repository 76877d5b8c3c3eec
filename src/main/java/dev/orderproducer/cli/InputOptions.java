package dev.orderproducer.cli;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.format.Format;
import dev.orderproducer.format.ReadOptions;
import dev.orderproducer.order.Refusal;
import java.nio.charset.Charset;
import java.util.ArrayList;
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
          "--format",
          Set.of(Format.values()),
          "--key-separator",
          Set.of(Format.LINES),
          "--encoding",
          Set.of(Format.values()),
          "--key-field",
          Set.of(Format.CSV, Format.JSON),
          "--no-key",
          Set.of(Format.CSV, Format.JSON),
          "--delimiter",
          Set.of(Format.CSV),
          "--skip-lines",
          Set.of(Format.CSV),
          "--preserve",
          Set.of(Format.ENVELOPE));

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. Default: by the extension.")
  @Nullable Format format;

  @Option(
      names = "--key-field",
      paramLabel = "NAME",
      description = "The column, field or JSON Pointer that is each order's key.")
  @Nullable String keyField;

  @Option(names = "--no-key", description = "Send rows or objects without a key.")
  boolean noKey;

  @Option(
      names = "--key-separator",
      paramLabel = "TEXT",
      description = "In lines, what ends the key. \\t is TAB. Default: no key.")
  @Nullable String keySeparator;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "Such as windows-1252 or UTF-16. Default: UTF-8.")
  String encoding = "UTF-8";

  @Option(
      names = "--delimiter",
      paramLabel = "CHAR",
      description = "In CSV, what separates cells. Default: as the header shows.")
  @Nullable String delimiter;

  @Option(
      names = "--skip-lines",
      paramLabel = "N",
      description = "In CSV, ignore the first N lines.")
  int skipLines;

  @Option(
      names = "--preserve",
      paramLabel = "FIELD",
      split = ",",
      description = "Keep envelopes' partition, timestamp, or both.")
  List<ReadOptions.Preserved> preserve = new ArrayList<>();

  ReadOptions toReadOptions(@Nullable String topic) {
    Usage.require(keyField == null || !noKey, "Give --key-field or --no-key, not both.");
    Usage.require(keyField == null || !keyField.isBlank(), "--key-field needs a name.");
    Usage.require(
        keySeparator == null || !keySeparator.isEmpty(), "--key-separator cannot be empty.");
    Usage.require(skipLines >= 0, "--skip-lines cannot be negative.");
    return new ReadOptions(
        topic,
        format,
        charset(),
        keySeparator == null ? null : withTabs(keySeparator),
        keyField,
        noKey,
        delimiter(),
        skipLines,
        Set.copyOf(preserve));
  }

  private Charset charset() {
    try {
      return Charset.forName(encoding);
    } catch (IllegalArgumentException e) {
      throw new Refusal(
          "--encoding " + encoding + " is unknown; try UTF-8, windows-1252, ISO-8859-1 or UTF-16.");
    }
  }

  private @Nullable Character delimiter() {
    if (delimiter == null) {
      return null;
    }
    String text = withTabs(delimiter);
    Usage.require(
        text.length() == 1 && !text.matches("[\"\r\n]"),
        "--delimiter takes one character, or \\t; not a quote or a line end.");
    return text.charAt(0);
  }

  private static String withTabs(String text) {
    return text.replace("\\t", "\t");
  }

  /** A flag that would do nothing is a sign that the input is not what the user thinks. */
  static void refuseIdleFlags(List<String> givenFlags, List<Format> formats) {
    for (String flag : givenFlags) {
      Set<Format> fitting = APPLIES_TO.get(flag);
      if (fitting != null && Collections.disjoint(fitting, formats)) {
        throw new Refusal(
            formats.isEmpty()
                ? flag + " applies to files; name one, or - for stdin."
                : String.format(
                    "%s applies to %s, but the input is read as %s; remove it or give --format.",
                    flag, names(fitting), names(formats)));
      }
    }
  }

  private static String names(Collection<Format> formats) {
    return formats.stream().sorted().distinct().map(Format::toString).collect(joining(" and "));
  }
}
