package dev.orderproducer.cli.options;

import dev.orderproducer.ledger.Load;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags that name a load. */
public final class LoadOptions {
  @Option(
      names = "--load-id",
      converter = FlagTypes.Name.class,
      paramLabel = "NAME",
      description = "The load's name. Reruns of a load send each order once.")
  @Nullable String id;

  @Mixin LoadTopicOption topic = new LoadTopicOption();

  public Optional<Load> toLoad() {
    Usage.require(id != null || topic.given == null, "--load-topic needs --load-id.");
    return Optional.ofNullable(id).map(name -> new Load(name, topic()));
  }

  public String topic() {
    return topic.name();
  }
}
