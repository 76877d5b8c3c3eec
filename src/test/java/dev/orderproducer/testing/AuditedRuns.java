package dev.orderproducer.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The runs of a load under test, and an audit of them against the topic. Each run marks its orders
 * with a header, so every claim can be checked.
 */
public abstract class AuditedRuns {
  /** What went wrong. */
  public record Audit(long lost, long duplicated, long reordered, long lies) {
    public static final Audit CLEAN = new Audit(0, 0, 0, 0);

    public Audit plus(Audit other) {
      return new Audit(
          lost + other.lost,
          duplicated + other.duplicated,
          reordered + other.reordered,
          lies + other.lies);
    }
  }

  public final String id = Kafka.unique("load");
  public final String topic;
  final Kafka kafka;
  final List<Ended> endings = new ArrayList<>();
  final List<Integer> commitEveryByRun = new ArrayList<>();

  AuditedRuns(Kafka kafka) {
    this.kafka = kafka;
    this.topic = kafka.topic(3, Map.of());
  }

  /** The files and flags of the next run. */
  abstract List<Object> input();

  /** Takes a {@code consume -o json} that ran beside the load. Exit 0 claims whole transactions. */
  public abstract Ended consumed(Ended read);

  public abstract Audit audit();

  /** Whether a run has said that all is loaded. */
  public boolean isFinished() {
    return !endings.isEmpty() && endings.get(endings.size() - 1).exit() == 0;
  }

  /** The arguments of the next run, whose ending must then go to {@link #ended}. */
  public List<Object> nextRun(String bootstrap, int commitEvery) {
    commitEveryByRun.add(commitEvery);
    return List.of(
        "-b",
        bootstrap,
        "-t",
        topic,
        input(),
        "--key-separator",
        ":",
        "--load-id",
        id,
        "--commit-every",
        commitEvery,
        "-o",
        "json",
        "-H",
        "run=" + (commitEveryByRun.size() - 1));
  }

  /** Takes the endings in the order in which the runs were started. */
  public Ended ended(Ended run) {
    endings.add(run);
    return run;
  }

  /** Runs the load in the test's JVM, straight at the cluster. */
  public Ended run(int commitEvery, Object... flags) {
    return ended(Invoked.run(nextRun(kafka.bootstrap(), commitEvery), flags));
  }

  static int runOf(ConsumerRecord<byte[], byte[]> record) {
    return Integer.parseInt(Kafka.text(record.headers().lastHeader("run").value()));
  }

  static Map<Integer, Long> ordersByRun(List<JsonNode> envelopes) {
    return envelopes.stream()
        .collect(
            Collectors.groupingBy(
                order -> order.at("/headers/0/value").asInt(),
                TreeMap::new,
                Collectors.counting()));
  }

  /** Counts the runs whose exit code or counts differ from what they have committed. */
  long liesAbout(long[] committedByRun, long ordersInInput) {
    return IntStream.range(0, endings.size())
        .filter(i -> !isTrue(endings.get(i), committedByRun[i], ordersInInput))
        .count();
  }

  private static boolean isTrue(Ended run, long committed, long ordersInInput) {
    return switch (run.exit()) {
      case 0 ->
          claimed(run, "committed") == committed
              && claimed(run, "skipped") + committed == ordersInInput;
      case 3 ->
          claimed(run, "committed") == committed
              && committed > 0
              && claimed(run, "skipped") + committed < ordersInInput;
      case 1, 2, 130, 143 -> committed == 0;
      default -> true;
    };
  }

  private static long claimed(Ended run, String field) {
    return run.json().get(field).asLong();
  }

  public void assertEachOrderOnce() {
    assertThat(audit()).isEqualTo(Audit.CLEAN);
  }
}
