package dev.orderproducer.kafka;

import dev.orderproducer.wording.Count;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The two services that need an internal topic, which a small cluster may be unable to create. */
public enum Coordinator {
  TRANSACTION("transaction.state.log.replication.factor", "transaction.state.log.min.isr"),
  GROUP("offsets.topic.replication.factor", null);

  private final String replicas;
  private final @Nullable String minIsr;

  Coordinator(String replicas, @Nullable String minIsr) {
    this.replicas = replicas;
    this.minIsr = minIsr;
  }

  String replicasSetting() {
    return replicas;
  }

  /** Why this coordinator does not answer, if it is for want of brokers. */
  public Optional<String> shortage(Brokers brokers, int count) {
    String isr = minIsr == null ? "" : " and " + minIsr + "=1";
    String cure = "set %s=%s%s in the broker's settings".formatted(replicas, count, isr);
    String has = "The cluster has " + Count.of(count, "broker");
    Optional<Long> wanted = brokers.number(replicas);
    if (wanted.isPresent()) {
      return wanted
          .filter(n -> n > count)
          .map(n -> has + ", but " + this + " needs " + n + "; " + cure + ".");
    }
    return count < 3
        ? Optional.of(
            String.format(
                "%s and %s does not answer. We may not read its settings, but Kafka's defaults need"
                    + " 3 brokers; if they apply, %s.",
                has, this, cure))
        : Optional.empty();
  }

  @Override
  public String toString() {
    return "the " + name().toLowerCase(Locale.ROOT) + " coordinator";
  }
}
