package dev.orderproducer.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.job.CheckOptions;
import dev.orderproducer.job.MissingTopics;
import dev.orderproducer.ledger.Load;
import dev.orderproducer.order.Header;
import dev.orderproducer.publish.CommitOptions;
import dev.orderproducer.publish.TransactionalId;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say how to send. */
public final class TransactionOptions {
  private static final String SAMPLE_ID = "order-producer-1";

  /** What --rate gives, unless --commit-every is given. */
  private static final int COMMITS_A_SECOND = 10;

  @Option(
      names = {"-H", "--header"},
      paramLabel = "NAME=VALUE",
      description = "A header for every order. Repeatable.")
  List<String> headers = new ArrayList<>();

  @Option(names = "--create-topic", description = "Create topics that are missing.")
  boolean createTopic;

  @Option(
      names = "--partitions",
      converter = FlagTypes.Positive.class,
      paramLabel = "N",
      description = "The partitions of a created topic. Default: the broker's.")
  @Nullable Integer partitions;

  @Option(
      names = "--expect",
      converter = FlagTypes.NotNegative.class,
      paramLabel = "N",
      description = "Refuse unless the input holds exactly N orders.")
  @Nullable Long expect;

  @Option(
      names = "--transactional-id",
      converter = FlagTypes.Name.class,
      paramLabel = "ID",
      description = "Default: order-producer-1 for the sample, else a random one.")
  @Nullable String transactionalId;

  @Option(
      names = "--transaction-timeout",
      converter = FlagTypes.Timeout.class,
      paramLabel = "DURATION",
      description = "Default: 60s, plus time for the input's size, plus --hold; at most 15m.")
  @Nullable Duration transactionTimeout;

  @Option(
      names = "--hold",
      paramLabel = "DURATION",
      description = "Wait before the commit, to show an open transaction.")
  Duration hold = Duration.ZERO;

  @Option(names = "--abort", description = "Send, then abort on purpose.")
  boolean abort;

  @Mixin public LoadOptions loadOptions = new LoadOptions();

  @Option(
      names = "--commit-every",
      converter = FlagTypes.Positive.class,
      paramLabel = "N",
      description = "Commit a load after each N orders. A rerun resumes it.")
  @Nullable Integer commitEvery;

  public List<Header> headers() {
    return headers.stream()
        .map(header -> Usage.pair("-H NAME=VALUE", header))
        .map(pair -> new Header(pair.getKey(), pair.getValue().getBytes(UTF_8)))
        .toList();
  }

  public CheckOptions toCheckOptions(boolean sample, BackfillOptions backfill, boolean grouped) {
    Usage.require(!sample || expect == null, "--expect needs orders; name a file, or - for stdin.");
    return new CheckOptions(
        expect, backfill.rejects(), loadOptions.topic(), commitEvery(backfill.rate), grouped);
  }

  public MissingTopics missingTopics(boolean createsAnyway) {
    boolean create = createTopic || createsAnyway;
    Usage.require(partitions == null || create, "--partitions needs --create-topic.");
    return new MissingTopics(create, Optional.ofNullable(partitions));
  }

  public CommitOptions toCommitOptions(boolean sample, BackfillOptions backfill) {
    Integer rate = backfill.rate;
    TransactionalId id =
        loadOptions
            .toLoad()
            .map(load -> idOf(load, sample))
            .orElseGet(() -> idWithoutLoad(sample, rate));
    long every = commitEvery(rate);
    Usage.require(
        rate == null || every <= rate,
        "--rate N waits between transactions, so --commit-every must be at most N.");
    return new CommitOptions(
        id,
        transactionTimeout,
        every,
        rate == null ? OptionalInt.empty() : OptionalInt.of(rate),
        hold,
        abort);
  }

  private long commitEvery(@Nullable Integer rate) {
    return commitEvery != null
        ? commitEvery
        : rate != null ? Math.max(1, rate / COMMITS_A_SECOND) : Long.MAX_VALUE;
  }

  private TransactionalId idOf(Load load, boolean sample) {
    Usage.require(!sample, "--load-id needs orders; name a file, or - for stdin.");
    Usage.require(!abort, "Give --abort or --load-id, not both.");
    Usage.require(
        transactionalId == null || transactionalId.equals(load.transactionalId()),
        "A load's transactional id is always "
            + load.transactionalId()
            + "; leave out --transactional-id.");
    return new TransactionalId(load.transactionalId(), TransactionalId.Origin.LOAD);
  }

  private TransactionalId idWithoutLoad(boolean sample, @Nullable Integer rate) {
    Usage.require(
        commitEvery == null,
        "--commit-every needs --load-id, so that a part-loaded file can be finished.");
    Usage.require(
        rate == null, "--rate commits in parts, as --commit-every does, so it needs --load-id.");
    return transactionalId == null && !sample
        ? TransactionalId.random()
        : new TransactionalId(
            requireNonNullElse(transactionalId, SAMPLE_ID), TransactionalId.Origin.GIVEN);
  }
}
