package dev.orderproducer.cluster;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/** The cluster of one run, and the Admin client through which it is asked. */
public final class Cluster implements AutoCloseable {
  private final ClientSettings settings;
  private final Waiter waiter;
  private final ClientLog log;
  private @Nullable Future<Admin> admin;

  public Cluster(ClientSettings settings, Waiter waiter, ClientLog log) {
    this.settings = settings;
    this.waiter = waiter;
    this.log = log;
    log.hide(settings.secrets());
  }

  public ClientSettings settings() {
    return settings;
  }

  public Waiter waiter() {
    return waiter;
  }

  ClientLog log() {
    return log;
  }

  /** The same connection with a shorter wait, and no notes. */
  Cluster impatient(Duration timeout) {
    Cluster impatient = new Cluster(settings, new Waiter(timeout, waiter.stop(), note -> {}), log);
    impatient.admin = connection();
    return impatient;
  }

  /** The same connection for work that a signal must not cut short. */
  public Cluster unstoppable() {
    Cluster unstoppable =
        new Cluster(settings, new Waiter(waiter.timeout(), new Stop(), note -> {}), log);
    unstoppable.admin = connection();
    return unstoppable;
  }

  /** Starts to connect in the background. That has no effect on the cluster. */
  public void connect() {
    var unused = connection();
  }

  private Future<Admin> connection() {
    if (admin == null) {
      admin = Waiter.start(() -> build(() -> Admin.create(settings.admin(waiter.timeout()))));
    }
    return admin;
  }

  /**
   * Builds a client. That reads key stores and loads plug-ins, so it can still find a bad setting.
   */
  public <T> T build(Supplier<T> constructor) {
    try {
      return constructor.get();
    } catch (KafkaException | LinkageError e) {
      throw new UnusableSettings(e, settings.secrets()).explained();
    }
  }

  Admin admin() {
    return waiter.await("a connection to " + settings.bootstrap(), connection());
  }

  /** Asks the cluster, and waits up to the timeout for its answer. */
  public <T> T ask(Function<Admin, Future<T>> question) {
    return waiter.await("Kafka at " + settings.bootstrap(), question.apply(admin()));
  }

  /** The same for a question that goes to a coordinator. */
  public <T> T ask(Coordinator coordinator, Function<Admin, Future<T>> question) {
    return waiter.await(coordinator.toString(), question.apply(admin()));
  }

  /** The same for a question that the run can do without. */
  public <T> Optional<T> askIfAllowed(Function<Admin, Future<T>> question) {
    return ifAllowed(() -> ask(question));
  }

  /** Empty if we lack the right to ask, or the broker is too old to answer. */
  static <T> Optional<T> ifAllowed(Supplier<T> answer) {
    try {
      return Optional.of(answer.get());
    } catch (AuthorizationException | UnsupportedVersionException e) {
      return Optional.empty();
    }
  }

  /** Names the cause of a failure and its cure. May take a few seconds to find them. */
  public String explain(Throwable failure) {
    return new Explanation(this, failure).text();
  }

  @Override
  public void close() {
    Future<Admin> started = admin;
    if (started != null) {
      Waiter.close(() -> Waiter.result(started).close(Duration.ZERO));
    }
  }
}
