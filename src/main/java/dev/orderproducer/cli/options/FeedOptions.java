package dev.orderproducer.cli.options;

import dev.orderproducer.check.CheckOptions;
import dev.orderproducer.input.FileEnd;
import dev.orderproducer.input.FileOrders;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.plan.feed.FeedFlags;
import dev.orderproducer.plan.feed.OncePer;
import dev.orderproducer.schema.SchemaFlags;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags for a load that is run again and again as its files come. */
public final class FeedOptions {
  @Option(
      names = "--per-file",
      description =
          "Give each file a checkpoint of its own, so that each order of a folder is sent once.")
  public boolean perFile;

  @Option(
      names = "--growing",
      description = "The files are still being appended to. Send their whole lines.")
  public boolean growing;

  @Option(
      names = "--once-per",
      paramLabel = "key|order|file",
      description =
          "With --per-file, what is sent once: each key, each key with its value, or each file."
              + " Default: a key that comes again refuses its file.")
  @Nullable Unit oncePer;

  /** The values that {@code --once-per} takes. */
  enum Unit {
    KEY,
    ORDER,
    FILE
  }

  public FileEnd fileEnd(boolean isLoad, List<String> files) {
    Usage.require(
        !(perFile || growing) || (isLoad && !files.isEmpty()),
        (perFile ? "--per-file" : "--growing") + " needs --load-id and files.");
    return growing ? FileEnd.GROWING : isLoad ? FileEnd.SETTLED : FileEnd.ANY;
  }

  public Optional<FeedFlags> toFeedFlags(
      ReadOptions read, SchemaFlags schemas, CheckOptions check, List<String> files) {
    Usage.require(perFile || oncePer == null, "--once-per needs --per-file.");
    if (!perFile) {
      return Optional.empty();
    }
    Usage.require(check.expect() == null, "Give --expect or --per-file, not both.");
    Usage.require(
        !files.contains(FileOrders.STDIN),
        "--per-file knows a file by its name too, and stdin has none; save it first.");
    SortedMap<String, String> flags = read.stored();
    flags.putAll(schemas.stored());
    Usage.require(
        read.givesKeys() || oncePer == null || oncePer == Unit.FILE,
        "--once-per key and --once-per order need keys; give --key-field or --key-separator.");
    OncePer unlessGiven = read.givesKeys() ? OncePer.UNSAID : OncePer.FILE;
    return Optional.of(
        new FeedFlags(
            flags,
            oncePer == null ? unlessGiven : OncePer.valueOf(oncePer.name()),
            growing,
            read.givesKeys()));
  }
}
