package dev.orderproducer.cli.options;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.check.TargetTopics;
import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.load.Load;
import dev.orderproducer.order.Header;
import dev.orderproducer.publish.PublishOptions;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that say how to send. */
public final class TransactionOptions {
  private static final String SAMPLE_ID = "order-producer-1";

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

  @Mixin LoadOptions loadOptions = new LoadOptions();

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

  public PublishOptions toPublishOptions(
      boolean sample, String topic, BackfillOptions backfill, Runnable lastLook) {
    Usage.require(
        backfill.rate == null || (commitEvery != null && commitEvery <= backfill.rate),
        "--rate N waits between transactions, so it needs --load-id and --commit-every of at most"
            + " N.");
    Load load = loadOptions.toLoad(commitEvery);
    Usage.require(!sample || load == null, "--load-id needs orders; name a file, or - for stdin.");
    Usage.require(!sample || expect == null, "--expect needs orders; name a file, or - for stdin.");
    Usage.require(load == null || !abort, "Give --abort or --load-id, not both.");
    boolean create = createTopic || (sample && topic.equals(ReadOptions.DEFAULT_TOPIC));
    Usage.require(partitions == null || create, "--partitions needs --create-topic.");
    return new PublishOptions(
        id(sample, load),
        !sample && load == null && transactionalId == null,
        create ? new TargetTopics.NewTopics(partitions) : null,
        transactionTimeout,
        expect,
        hold,
        abort,
        load,
        backfill.rate,
        backfill.plan,
        backfill.rejects(),
        backfill.receipts(),
        lastLook);
  }

  private String id(boolean sample, @Nullable Load load) {
    if (load != null) {
      Usage.require(
          transactionalId == null || transactionalId.equals(load.transactionalId()),
          "A load's transactional id is always "
              + load.transactionalId()
              + "; leave out --transactional-id.");
      return load.transactionalId();
    }
    if (transactionalId != null) {
      return transactionalId;
    }
    return sample
        ? SAMPLE_ID
        : "order-producer-" + HexFormat.of().toHexDigits(new SecureRandom().nextLong());
  }
}
