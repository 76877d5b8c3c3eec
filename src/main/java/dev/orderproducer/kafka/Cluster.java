package dev.orderproducer.kafka;

import dev.orderproducer.lifecycle.Background;
import dev.orderproducer.lifecycle.Causes;
import dev.orderproducer.lifecycle.Deadline;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.settings.ClientSettings;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.DisconnectException;
import org.apache.kafka.common.errors.TimeoutException;
import org.jspecify.annotations.Nullable;

/** The cluster of one run, and the Admin client through which it is asked. */
public final class Cluster implements AutoCloseable {
  private static final Duration ID_WAIT = Duration.ofSeconds(1);

  private final ClientSettings settings;
  private final Duration timeout;
  private final StopSignal stop;
  private final Notes notes;
  private @Nullable Future<Admin> admin;
  private volatile boolean answered;

  public Cluster(ClientSettings settings, Duration timeout, StopSignal stop, Notes notes) {
    this.settings = settings;
    this.timeout = timeout;
    this.stop = stop;
    this.notes = notes;
  }

  public ClientSettings settings() {
    return settings;
  }

  /** This signal ends every wait for the cluster. */
  public StopSignal stop() {
    return stop;
  }

  public Notes notes() {
    return notes;
  }

  public Topics topics() {
    return new Topics(this);
  }

  /** How long each wait for the cluster may last. */
  public Duration timeout() {
    return timeout;
  }

  /**
   * The same connection, for a background call whose caller heeds the signal and tells the user.
   */
  public Cluster inBackground(Duration eachWait) {
    Cluster other = new Cluster(settings, eachWait, new StopSignal(), Notes.NONE);
    other.admin = connection();
    return other;
  }

  /** Starts to connect in the background. That has no effect on the cluster. */
  public void connect() {
    var unused = connection();
  }

  private synchronized Future<Admin> connection() {
    if (admin == null) {
      admin = Background.start(() -> settings.build(() -> Admin.create(settings.admin(timeout))));
    }
    return admin;
  }

  Admin admin() {
    return await("a connection to " + settings.bootstrap(), null, connection());
  }

  /** Asks the cluster, and waits up to the timeout for its answer. */
  public <T> T ask(Function<Admin, Future<T>> question) {
    T answer = await("Kafka at " + settings.bootstrap(), null, question.apply(admin()));
    answered = true;
    return answer;
  }

  /**
   * Only reports need the id, so this waits just a moment, and not at all for a cluster that has
   * never answered.
   */
  public Optional<String> id() {
    if (!answered) {
      return Optional.empty();
    }
    try {
      return Optional.ofNullable(
          inBackground(ID_WAIT).ask(client -> client.describeCluster().clusterId()));
    } catch (RuntimeException e) {
      return Optional.empty();
    }
  }

  public void requirePinnedId() {
    settings
        .property(ClientSettings.CLUSTER_ID)
        .ifPresent(
            pinned -> {
              String id = ask(client -> client.describeCluster().clusterId());
              if (!pinned.equals(id)) {
                throw new RefusalException(
                    "The cluster at %s has the id %s, but %s is %s; check --bootstrap and the properties."
                        .formatted(settings.bootstrap(), id, ClientSettings.CLUSTER_ID, pinned));
              }
            });
  }

  /** Asks a question that goes to a coordinator. */
  public <T> T ask(Coordinator coordinator, Function<Admin, Future<T>> question) {
    T answer = await(coordinator, question.apply(admin()));
    answered = true;
    return answer;
  }

  /** Asks a question that the run can do without. Empty if the cluster answers with an error. */
  public <T> Optional<T> askOptional(Function<Admin, Future<T>> question) {
    return unlessRefused(() -> ask(question), reason -> {});
  }

  void noteLostCheck(String consequence, ApiException reason) {
    notes.note(
        "%s Kafka answered: %s."
            .formatted(consequence, settings.secrets().hide(Causes.rootMessage(reason))));
  }

  /**
   * Hosted clusters refuse questions with errors of their own choosing, so every error that a
   * broker answers counts. Silence and a rejected login are no answers, and still end the run.
   */
  static <T> Optional<T> unlessRefused(Supplier<T> answer, Consumer<ApiException> onRefusal) {
    try {
      return Optional.of(answer.get());
    } catch (AuthenticationException | TimeoutException | DisconnectException e) {
      throw e;
    } catch (ApiException e) {
      onRefusal.accept(e);
      return Optional.empty();
    }
  }

  /** Waits for any client's call to a coordinator. */
  public <T> T await(Coordinator coordinator, Future<T> call) {
    return await(coordinator.toString(), coordinator, call);
  }

  public boolean finishes(String awaited, Future<?> call, BooleanSupplier giveUp) {
    return Background.finishes(call, giveUp, awaited, notes);
  }

  private <T> T await(String awaited, @Nullable Coordinator coordinator, Future<T> call) {
    Deadline deadline = Deadline.after(timeout);
    boolean finished = finishes(awaited, call, () -> stop.requested() || deadline.passed());
    stop.check();
    if (!finished) {
      throw new ClusterTimeoutException(awaited, timeout, coordinator);
    }
    return Background.result(call);
  }

  @Override
  public void close() {
    Future<Admin> started = admin;
    if (started != null) {
      Background.close(() -> Background.result(started).close(Duration.ZERO));
    }
  }
}
