package dev.orderproducer.cli.options;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.load.Load;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that name a load. */
public final class LoadOptions {
  @Option(
      names = "--load-id",
      converter = FlagTypes.Name.class,
      paramLabel = "NAME",
      description = "The load's name. Reruns of a load send each order once.")
  @Nullable String id;

  @Option(
      names = "--load-topic",
      converter = FlagTypes.TopicName.class,
      paramLabel = "TOPIC",
      description = "Where checkpoints live. Default: " + Load.DEFAULT_TOPIC + ".")
  @Nullable String topic;

  public @Nullable Load toLoad(@Nullable Integer commitEvery) {
    if (id == null) {
      Usage.require(topic == null, "--load-topic needs --load-id.");
      Usage.require(
          commitEvery == null,
          "--commit-every needs --load-id, so that a part-loaded file can be finished.");
      return null;
    }
    return new Load(
        id,
        requireNonNullElse(topic, Load.DEFAULT_TOPIC),
        commitEvery == null ? Long.MAX_VALUE : commitEvery);
  }
}
