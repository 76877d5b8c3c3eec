package dev.orderproducer.cli;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.load.Load;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that name a load. */
final class LoadOptions {
  @Option(
      names = "--load-id",
      paramLabel = "NAME",
      description = "The load's name. Reruns of a load send each order once.")
  @Nullable String id;

  @Option(
      names = "--load-topic",
      paramLabel = "TOPIC",
      description = "Where checkpoints live. Default: " + Load.DEFAULT_TOPIC + ".")
  @Nullable String topic;

  @Nullable Load toLoad(@Nullable Long commitEvery) {
    if (id == null) {
      Usage.require(topic == null, "--load-topic needs --load-id.");
      Usage.require(
          commitEvery == null,
          "--commit-every needs --load-id, so that a part-loaded file can be finished.");
      return null;
    }
    Usage.require(!id.isBlank(), "--load-id needs a name.");
    Usage.require(commitEvery == null || commitEvery > 0, "--commit-every must be at least 1.");
    return new Load(
        id,
        Usage.topic("--load-topic", requireNonNullElse(topic, Load.DEFAULT_TOPIC)),
        requireNonNullElse(commitEvery, Long.MAX_VALUE));
  }
}
