package dev.orderproducer.cli.options;

import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.ledger.Load;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --load-topic}. */
public final class LoadTopicOption {
  @Option(
      names = "--load-topic",
      converter = FlagTypes.TopicName.class,
      paramLabel = "TOPIC",
      description = "Where checkpoints live. Default: " + Load.DEFAULT_TOPIC + ".")
  @Nullable String given;

  public String name() {
    return requireNonNullElse(given, Load.DEFAULT_TOPIC);
  }
}
