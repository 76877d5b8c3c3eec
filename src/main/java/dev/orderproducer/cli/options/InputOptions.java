package dev.orderproducer.cli.options;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.input.CsvOptions;
import dev.orderproducer.input.FooterOptions;
import dev.orderproducer.input.Format;
import dev.orderproducer.input.KeyField;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.Shaping;
import dev.orderproducer.lifecycle.RefusalException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Option;

/** The flags that say how to read files. */
public final class InputOptions {
  /** The formats that each flag applies to. */
  private static final Map<String, Set<Format>> APPLIES_TO =
      Map.ofEntries(
          Map.entry("--format", Set.of(Format.values())),
          Map.entry("--encoding", Set.of(Format.values())),
          Map.entry("--key-separator", Set.of(Format.LINES)),
          Map.entry("--key-field", Set.of(Format.CSV, Format.JSON)),
          Map.entry("--no-key", Set.of(Format.CSV, Format.JSON)),
          Map.entry("--delimiter", Set.of(Format.CSV)),
          Map.entry("--quote", Set.of(Format.CSV)),
          Map.entry("--columns", Set.of(Format.CSV)),
          Map.entry("--skip-lines", Set.of(Format.LINES, Format.CSV)),
          Map.entry("--footer", Set.of(Format.CSV)),
          Map.entry("--skip-footer", Set.of(Format.CSV)),
          Map.entry("--trim", Set.of(Format.CSV)),
          Map.entry("--tombstones", Set.of(Format.LINES, Format.CSV, Format.JSON)),
          Map.entry("--timestamp-field", Set.of(Format.CSV, Format.JSON)),
          Map.entry("--preserve", Set.of(Format.ENVELOPE)));

  /** These apply to CSV, and to every input or none. */
  private static final Set<String> SHAPING = Set.of("--rename", "--set", "--null", "--group-into");

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "One of ${COMPLETION-CANDIDATES}. Default: by the extension.")
  @Nullable Format format;

  @ArgGroup KeyChoice key = new KeyChoice();

  static final class KeyChoice {
    @Option(
        names = "--key-field",
        paramLabel = "NAME",
        converter = FlagTypes.Name.class,
        description =
            "The column, field or JSON Pointer that is each order's key. Several make a JSON"
                + " object.")
    List<String> fields = new ArrayList<>();

    @Option(names = "--no-key", description = "Send rows or objects without a key.")
    boolean none;
  }

  @Option(
      names = "--key-separator",
      converter = FlagTypes.Separator.class,
      paramLabel = "TEXT",
      description = "In lines, what ends the key. \\t is TAB. Default: no key.")
  @Nullable String keySeparator;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      converter = FlagTypes.Encoding.class,
      description = "Such as windows-1252. Default: as a byte order mark says, or UTF-8.")
  @Nullable Charset encoding;

  @Option(
      names = "--delimiter",
      converter = FlagTypes.Delimiter.class,
      paramLabel = "CHAR",
      description = "In CSV, what separates cells. Default: as the header shows.")
  @Nullable Character delimiter;

  @Option(
      names = "--skip-lines",
      converter = FlagTypes.NotNegative.class,
      paramLabel = "N",
      description = "In lines and CSV, ignore the first N lines of each file.")
  long skipLines;

  @Option(
      names = "--footer",
      paramLabel = "TEXT",
      converter = FlagTypes.Name.class,
      description = "In CSV, how a row of the footer starts. Each file must have it. Repeatable.")
  List<String> footer = new ArrayList<>();

  @Option(
      names = "--skip-footer",
      paramLabel = "N",
      converter = FlagTypes.NotNegative.class,
      description = "In CSV, ignore the last N rows that are not blank.")
  @Nullable Long skipFooter;

  @Option(
      names = "--columns",
      paramLabel = "NAME,...",
      description = "The columns of a CSV file that has no header.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--quote",
      paramLabel = "CHAR|none",
      converter = FlagTypes.Quote.class,
      description = "In CSV, what quotes a cell. Default: \".")
  @Nullable Character quote;

  @Option(
      names = "--trim",
      negatable = true,
      description = "In CSV, take outer spaces and tabs off. Default: as the header shows.")
  @Nullable Boolean trim;

  @Option(
      names = "--preserve",
      paramLabel = "FIELD",
      split = ",",
      description = "Keep envelopes' partition, timestamp, or both.")
  List<ReadOptions.Preserved> preserve = new ArrayList<>();

  @Option(
      names = "--timestamp-field",
      paramLabel = "NAME",
      converter = FlagTypes.Name.class,
      description = "The column, field or JSON Pointer that is each order's timestamp.")
  @Nullable String timestampField;

  @Option(
      names = "--tombstones",
      description = "Delete each order's key. In lines, the whole line is the key.")
  boolean tombstones;

  public ReadOptions toReadOptions(@Nullable String topic, Shaping shaping, FeedOptions feed) {
    Usage.require(
        footer.isEmpty() || skipFooter == null, "Give --footer or --skip-footer, not both.");
    Usage.require(
        footer.isEmpty() || !feed.growing,
        "Give --footer or --growing, not both: a file that grows has no last row yet.");
    Usage.require(
        !tombstones || !key.none,
        "Give --tombstones or --no-key, not both: a tombstone deletes a key.");
    Usage.require(
        !tombstones || format != Format.ENVELOPE,
        "--tombstones does not apply to envelopes; give each of them a value of null.");
    Usage.require(
        timestampField == null || !preserve.contains(ReadOptions.Preserved.TIMESTAMP),
        "Give --timestamp-field or --preserve timestamp, not both.");
    Usage.require(
        shaping.group() == null || !key.none,
        "--group-into finds an order's rows by their key; give --key-field.");
    Usage.require(
        key.fields.stream().map(field -> new KeyField(field).nameInKey()).distinct().count()
            == key.fields.size(),
        "Each --key-field needs a name of its own, since the key is an object of them.");
    Usage.require(
        delimiter == null || !delimiter.equals(quote), "--delimiter and --quote must differ.");
    // An empty name at the end stands for the cell after a last separator.
    List<String> names =
        columns.stream()
            .flatMap(list -> Stream.of(list.split(",", -1)))
            .map(String::strip)
            .toList();
    Usage.require(
        names.isEmpty() || !names.stream().allMatch(String::isBlank), "--columns needs names.");
    return new ReadOptions(
        topic,
        format,
        encoding,
        keySeparator,
        List.copyOf(key.fields),
        key.none,
        new CsvOptions(
            delimiter,
            quote,
            (int) Math.min(Integer.MAX_VALUE, skipLines),
            names,
            new FooterOptions(
                skipFooter, footer.stream().map(String::strip).toList(), feed.perFile),
            trim,
            shaping),
        Set.copyOf(preserve),
        timestampField,
        tombstones);
  }

  /** A flag that would do nothing is a sign that the input is not what the user thinks. */
  public static void refuseIdleFlags(
      List<String> givenFlags, List<Format> formats, ReadOptions read) {
    boolean listsKeys = read.tombstones() && formats.contains(Format.LINES);
    Usage.require(
        !listsKeys || read.keyFields().size() <= 1,
        "A list in lines has keys of one field; give the keys as CSV or JSON.");
    Usage.require(
        read.timestampField() == null || !formats.contains(Format.LINES),
        "--timestamp-field applies to csv and json, but lines have no fields; give the right"
            + " --format, or remove the flag.");
    for (String flag : givenFlags) {
      // A list of keys may be given to the command of their table.
      if (listsKeys && flag.equals("--key-field")) {
        continue;
      }
      Set<Format> fitting = SHAPING.contains(flag) ? Set.of(Format.CSV) : APPLIES_TO.get(flag);
      if (fitting != null && Collections.disjoint(fitting, formats)) {
        throw new RefusalException(
            formats.isEmpty()
                ? flag + " applies to files; name one, or - for stdin."
                : String.format(
                    "%s applies to %s, but the input is read as %s; give the right --format, or if"
                        + " that is the right one, remove the flag.",
                    flag, names(fitting), names(formats)));
      }
      Usage.require(
          !SHAPING.contains(flag) || formats.stream().allMatch(Format.CSV::equals),
          flag + " would pass over the inputs that are not CSV; give those a run of their own.");
    }
  }

  private static String names(Collection<Format> formats) {
    return formats.stream().sorted().distinct().map(Format::toString).collect(joining(" and "));
  }
}
