package dev.orderproducer.cli.options;

import dev.orderproducer.check.CheckOptions;
import dev.orderproducer.input.FileEnd;
import dev.orderproducer.input.FileOrders;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.plan.Job;
import dev.orderproducer.schema.SchemaFlags;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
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
  boolean growing;

  public FileEnd fileEnd(boolean isLoad, List<String> files) {
    Usage.require(
        !(perFile || growing) || (isLoad && !files.isEmpty()),
        (perFile ? "--per-file" : "--growing") + " needs --load-id and files.");
    return growing ? FileEnd.GROWING : isLoad ? FileEnd.SETTLED : FileEnd.ANY;
  }

  public Optional<Job.PerFile> toPerFile(
      ReadOptions read, SchemaFlags schemas, CheckOptions check, List<String> files) {
    if (!perFile) {
      return Optional.empty();
    }
    Usage.require(check.expect() == null, "Give --expect or --per-file, not both.");
    Usage.require(
        !files.contains(FileOrders.STDIN),
        "--per-file knows a file by its name too, and stdin has none; save it first.");
    SortedMap<String, String> flags = read.stored();
    flags.putAll(schemas.stored());
    return Optional.of(new Job.PerFile(flags, growing));
  }
}
