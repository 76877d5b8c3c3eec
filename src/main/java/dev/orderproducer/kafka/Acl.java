package dev.orderproducer.kafka;

import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.FailureException;
import java.util.function.Supplier;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;

/** A right that a step needs. Kafka's denials do not say which operation was denied. */
public record Acl(String operation, String resourceType, String name) {

  public static Acl topic(String operation, String name) {
    return new Acl(operation, "Topic", name);
  }

  public static Acl group(String operation, String name) {
    return new Acl(operation, "Group", name);
  }

  public static Acl transactionalId(String name) {
    return new Acl("Write", "TransactionalId", name);
  }

  /** Runs a step, and names this right if Kafka denies it. */
  public <T> T neededFor(Supplier<T> step) {
    try {
      return step.get();
    } catch (KafkaException e) {
      if (Causes.include(e, AuthorizationException.class)) {
        throw new FailureException(denied(), e);
      }
      throw e;
    }
  }

  public void neededToRun(Runnable step) {
    var unused =
        neededFor(
            () -> {
              step.run();
              return true;
            });
  }

  public String denied() {
    return "Access denied: grant this principal %s on %s %s."
        .formatted(operation, resourceType, name);
  }
}
