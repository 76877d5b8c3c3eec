package dev.orderproducer.cli.options;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.job.Rejects;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.publish.outcome.ReceiptLog;
import dev.orderproducer.report.ReceiptsFile;
import dev.orderproducer.report.RejectsFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags for running a load in production. */
public final class BackfillOptions {
  private static final long DEFAULT_MAX_REJECTS = 100;

  @Option(
      names = "--plan",
      description = "Check against the cluster, and say what a run would do. Writes nothing.")
  public boolean plan;

  @Option(
      names = "--rejects",
      paramLabel = "FILE",
      description = "Set bad orders aside in this file, and commit the rest.")
  @Nullable Path rejects;

  @Option(
      names = "--max-rejects",
      paramLabel = "N",
      converter = FlagTypes.NotNegative.class,
      description = "Refuse the run if more are bad. Default: " + DEFAULT_MAX_REJECTS + ".")
  @Nullable Long maxRejects;

  @Option(
      names = "--receipts",
      paramLabel = "FILE",
      description = "Append where each committed order landed.")
  @Nullable Path receipts;

  @Option(
      names = "--rate",
      paramLabel = "N",
      converter = FlagTypes.Positive.class,
      description = "At most N orders in any second. Needs --load-id.")
  @Nullable Integer rate;

  public void refuseOverwriting(List<Path> filesThatAreRead) {
    List<Path> taken = new ArrayList<>(filesThatAreRead);
    for (Path output : Stream.of(rejects, receipts).filter(Objects::nonNull).toList()) {
      Usage.require(
          !output.toString().equals("-") && !isStandardStream(output),
          output
              + " is this run's stdout or stderr, which has its result or its log; give --rejects"
              + " and --receipts files of their own.");
      Usage.require(
          taken.stream().noneMatch(other -> isSameFile(output, other)),
          output
              + " is also another file of this run; give --rejects and --receipts files of their"
              + " own.");
      taken.add(output);
    }
  }

  private static boolean isStandardStream(Path path) {
    return !isSame(path, Path.of("/dev/null"))
        && (isSame(path, Path.of("/dev/stdout")) || isSame(path, Path.of("/dev/stderr")));
  }

  private static boolean isSameFile(Path a, Path b) {
    return Files.exists(a)
        ? Files.isRegularFile(a) && isSame(a, b)
        : a.toAbsolutePath().normalize().equals(b.toAbsolutePath().normalize());
  }

  private static boolean isSame(Path a, Path b) {
    try {
      return Files.isSameFile(a, b);
    } catch (IOException e) {
      return false;
    }
  }

  public Rejects rejects() {
    Usage.require(rejects != null || maxRejects == null, "--max-rejects needs --rejects.");
    return rejects == null
        ? Rejects.NONE
        : new RejectsFile(rejects, requireNonNullElse(maxRejects, DEFAULT_MAX_REJECTS));
  }

  public ReceiptLog receipts(Optional<Load> load) {
    return receipts == null
        ? ReceiptLog.NONE
        : new ReceiptsFile(receipts, load.map(Load::id).orElse(null));
  }
}
