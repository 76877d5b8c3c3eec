package dev.orderproducer.cluster;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.UnsupportedVersionException;
import org.jspecify.annotations.Nullable;

/** The cluster of one run, and the Admin client through which it is asked. */
public final class Cluster implements AutoCloseable {
  private final ClientSettings settings;
  private final Waiter waiter;
  private @Nullable Future<Admin> admin;

  public Cluster(ClientSettings settings, Waiter waiter) {
    this.settings = settings;
    this.waiter = waiter;
  }

  public ClientSettings settings() {
    return settings;
  }

  public Waiter waiter() {
    return waiter;
  }

  /** Starts to connect in the background. That has no effect on the cluster. */
  public void connect() {
    var unused = connection();
  }

  private Future<Admin> connection() {
    if (admin == null) {
      admin = Waiter.start(() -> Admin.create(settings.admin(waiter.timeout())));
    }
    return admin;
  }

  Admin admin() {
    return waiter.await("a connection to " + settings.bootstrap(), connection());
  }

  /** Asks the cluster, and waits up to the timeout for its answer. */
  public <T> T ask(Function<Admin, Future<T>> question) {
    return await(question.apply(admin()));
  }

  /** The same for a question that the run can do without. */
  public <T> Optional<T> askIfAllowed(Function<Admin, Future<T>> question) {
    try {
      return Optional.of(ask(question));
    } catch (AuthorizationException | UnsupportedVersionException e) {
      return Optional.empty();
    }
  }

  <T> T await(Future<T> answer) {
    return waiter.await("Kafka at " + settings.bootstrap(), answer);
  }

  /** Names the cause of a failure and its cure. May take a few seconds to find them. */
  public String explain(Throwable failure) {
    return new Explanation(this).of(failure);
  }

  @Override
  public void close() {
    Future<Admin> started = admin;
    if (started != null) {
      Waiter.close(() -> Waiter.result(started).close(Duration.ZERO));
    }
  }
}
