package dev.orderproducer.diagnose;

import dev.orderproducer.kafka.Acl;
import dev.orderproducer.kafka.Cluster;
import dev.orderproducer.kafka.ClusterTimeoutException;
import dev.orderproducer.kafka.Coordinator;
import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.FailureException;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.lifecycle.StoppedException;
import java.security.cert.CertificateException;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.IllegalSaslStateException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnsupportedSaslMechanismException;

/** Puts a failure into one or two sentences that name the cause and the cure. */
public final class Explanation {
  private final Cluster cluster;
  private final Throwable failure;

  public Explanation(Cluster cluster, Throwable failure) {
    this.cluster = cluster;
    this.failure = failure;
  }

  /** May take a few seconds to find the cause. */
  public String text() {
    Optional<String> library = compressionLibrary();
    if (library.isPresent()) {
      return library.get();
    }
    if (failure instanceof RefusalException) {
      return cluster.settings().placeholders().restoreIn(String.valueOf(failure.getMessage()));
    }
    if (failure instanceof FailureException || failure instanceof StoppedException) {
      return String.valueOf(failure.getMessage());
    }
    return authentication().or(this::authorization).or(this::timeout).orElseGet(this::other);
  }

  /** A step that meets this failure cannot know its cause, so that step's advice would mislead. */
  private Optional<String> compressionLibrary() {
    String unlinked =
        Causes.find(failure, LinkageError.class).map(Throwable::getMessage).orElse("");
    return Stream.of("zstd", "snappy")
        .filter(unlinked::contains)
        .findFirst()
        .map(
            codec ->
                String.format(
                    "Java could not load its %s library from the temporary folder %s. Set"
                        + " java.io.tmpdir to a folder that is writable and not mounted noexec.",
                    codec, System.getProperty("java.io.tmpdir")));
  }

  private Optional<String> authentication() {
    String kafka = "Kafka at " + cluster.settings().bootstrap();
    if (Causes.include(failure, SslAuthenticationException.class)) {
      return Optional.of(tls(kafka));
    }
    if (Causes.include(failure, SaslAuthenticationException.class)) {
      return Optional.of(
          kafka
              + " rejected the SASL login ("
              + detail()
              + "); check the user name and password in sasl.jaas.config.");
    }
    if (Causes.include(failure, UnsupportedSaslMechanismException.class)) {
      return Optional.of(
          kafka + " does not offer this login (" + detail() + "); check sasl.mechanism.");
    }
    if (Causes.include(failure, IllegalSaslStateException.class)) {
      return Optional.of(
          kafka
              + " expects no SASL login; check the port, or use a security.protocol without SASL.");
    }
    return Optional.empty();
  }

  private String tls(String kafka) {
    if (Causes.mention(failure, "No subject alternative")
        || Causes.mention(failure, "No name matching")) {
      return String.format(
          "The certificate of %s is for another host (%s); connect by a name that it lists.",
          kafka, detail());
    }
    if (Causes.include(failure, CertificateException.class)) {
      return String.format(
          "The certificate of %s is not trusted (%s); give its authority in"
              + " ssl.truststore.location.",
          kafka, detail());
    }
    if (detail().matches(".*Received fatal alert: .*(certificate|unknown_ca).*")) {
      return kafka
          + " wants a client certificate that it trusts; give one in ssl.keystore.location.";
    }
    return "The TLS handshake with %s failed (%s); check the ssl settings."
        .formatted(kafka, detail());
  }

  /** The other steps name their own {@link Acl}; a send's denial comes later, in a callback. */
  private Optional<String> authorization() {
    return Causes.find(failure, TopicAuthorizationException.class)
        .map(denial -> Acl.topic("Write", String.join(", ", denial.unauthorizedTopics())).denied());
  }

  private Optional<String> timeout() {
    // The second is what a client says whose network thread has died, as it may on meeting TLS.
    if (!(failure instanceof ClusterTimeoutException
        || Causes.include(failure, TimeoutException.class)
        || Causes.mention(failure, "AdminClient"))) {
      return Optional.empty();
    }
    String seen =
        failure instanceof ClusterTimeoutException
            ? String.valueOf(failure.getMessage())
            : "Kafka timed out: " + detail() + ".";
    Optional<Coordinator> awaited =
        failure instanceof ClusterTimeoutException timeout
            ? timeout.coordinator()
            : Optional.empty();
    Future<Optional<String>> diagnosis =
        Background.start(() -> new Diagnosis(cluster).cause(awaited));
    Deadline deadline = Deadline.after(Diagnosis.LIMIT);
    try {
      if (Background.finishes(diagnosis, () -> deadline.passed() || cluster.stop().requested())) {
        return Optional.of(
            Background.result(diagnosis).map(cause -> seen + " " + cause).orElse(seen));
      }
    } catch (RuntimeException | Error e) {
      failure.addSuppressed(e);
    }
    return Optional.of(seen);
  }

  private String other() {
    if (Causes.include(failure, OutOfMemoryError.class)) {
      return "Java ran out of memory; give it more with -Xmx.";
    }
    if (Causes.include(failure, StackOverflowError.class)) {
      return "Java ran out of stack; give it more with -Xss, or look for a schema that holds"
          + " itself.";
    }
    if (failure instanceof KafkaException) {
      return "Kafka reported: " + detail() + ".";
    }
    return "Unexpected "
        + cluster.settings().secrets().hide(failure.toString())
        + "; --verbose shows where.";
  }

  private String detail() {
    return cluster.settings().secrets().hide(Causes.rootMessage(failure));
  }
}
