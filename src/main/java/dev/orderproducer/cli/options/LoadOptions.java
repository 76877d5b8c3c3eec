package dev.orderproducer.cli.options;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.load.Load;
import java.util.Optional;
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

  public Optional<Load> toLoad() {
    Usage.require(id != null || topic == null, "--load-topic needs --load-id.");
    return Optional.ofNullable(id).map(name -> new Load(name, topic()));
  }

  public String topic() {
    return requireNonNullElse(topic, Load.DEFAULT_TOPIC);
  }
}
