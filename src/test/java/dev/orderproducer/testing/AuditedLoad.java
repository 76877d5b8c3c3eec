package dev.orderproducer.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A load under test: its file, the runs made of it, and an audit of both against the topic. Order n
 * has the value n, and each run marks its orders with a header, so every claim can be checked.
 */
public final class AuditedLoad {
  private static final int KEYS = 37;
  private static final int FILES_OF_A_FEED = 24;

  /** How the orders are delivered. */
  public enum Delivery {
    ONE_FILE,
    /** Files whose keys recur. The first comes once more under another name. */
    FEED_BY_FILE,
    /** Each file repeats the second half of the one before it, and each order has its own key. */
    OVERLAPPING_EXPORTS
  }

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
  public final int orders;
  private final Kafka kafka;
  private final List<Object> input = new ArrayList<>();
  private final int ordersInAFile;

  /** With those that are delivered twice. */
  private int ordersInInput;

  private final List<Ended> endings = new ArrayList<>();
  private final List<Integer> commitEveryByRun = new ArrayList<>();
  private long splitReads;

  public AuditedLoad(Kafka kafka, Path folder, int orders) throws IOException {
    this(kafka, folder, orders, Delivery.ONE_FILE);
  }

  public AuditedLoad(Kafka kafka, Path folder, int orders, Delivery delivery) throws IOException {
    this.kafka = kafka;
    this.orders = orders;
    this.topic = kafka.topic(3, Map.of());
    this.ordersInAFile = delivery == Delivery.ONE_FILE ? orders : orders / FILES_OF_A_FEED;
    boolean overlaps = delivery == Delivery.OVERLAPPING_EXPORTS;
    int keys = overlaps ? orders : KEYS;
    for (int from = 0; from < orders; from += ordersInAFile) {
      addFile(
          folder,
          overlaps ? Math.max(0, from - ordersInAFile / 2) : from,
          from + ordersInAFile,
          keys);
    }
    if (delivery == Delivery.FEED_BY_FILE) {
      addFile(folder, 0, ordersInAFile, keys);
    }
    if (delivery != Delivery.ONE_FILE) {
      input.addAll(List.of("--per-file", "--once-per", overlaps ? "key" : "file"));
    }
  }

  private void addFile(Path folder, int from, int to, int keys) throws IOException {
    ordersInInput += to - from;
    input.add(
        Files.write(
            folder.resolve(id + "-" + input.size() + ".txt"),
            IntStream.range(from, to).mapToObj(n -> "k" + n % keys + ":" + n).toList()));
  }

  /** The arguments of the next run, whose ending must then go to {@link #ended}. */
  public List<Object> nextRun(String bootstrap, int commitEvery) {
    commitEveryByRun.add(commitEvery);
    return List.of(
        "-b",
        bootstrap,
        "-t",
        topic,
        input,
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

  /** Takes a {@code consume -o json} that ran beside the load. Exit 0 claims whole transactions. */
  public Ended consumed(Ended read) {
    List<JsonNode> seen = read.lines().stream().map(Ended::parse).toList();
    boolean isStart = seen.stream().allMatch(order -> order.get("value").asInt() < seen.size());
    Map<Integer, Long> byRun =
        seen.stream()
            .collect(
                Collectors.groupingBy(
                    order -> order.at("/headers/0/value").asInt(),
                    TreeMap::new,
                    Collectors.counting()));
    boolean whole = true;
    long at = 0;
    for (Map.Entry<Integer, Long> run : byRun.entrySet()) {
      long end = at + run.getValue();
      while (at < end) {
        at =
            Math.min(
                at + commitEveryByRun.get(run.getKey()), (at / ordersInAFile + 1) * ordersInAFile);
      }
      whole &= at == end;
    }
    splitReads += read.exit() == 0 && !(isStart && whole) ? 1 : 0;
    return read;
  }

  public Audit audit() {
    int[] copies = new int[orders];
    long[] byRun = new long[commitEveryByRun.size()];
    Map<Integer, Integer> lastInPartition = new HashMap<>();
    long[] reordered = {0};
    kafka.read(
        topic,
        "read_committed",
        record -> {
          int n = Integer.parseInt(Kafka.text(record.value()));
          byRun[Integer.parseInt(Kafka.text(record.headers().lastHeader("run").value()))]++;
          Integer last = copies[n]++ == 0 ? lastInPartition.put(record.partition(), n) : null;
          reordered[0] += last != null && last > n ? 1 : 0;
        });
    long lost = Arrays.stream(copies).filter(count -> count == 0).count();
    long duplicated = Arrays.stream(copies).map(count -> Math.max(0, count - 1)).sum();
    return new Audit(
        lost,
        duplicated,
        reordered[0],
        splitReads
            + IntStream.range(0, endings.size())
                .filter(i -> !isTrue(endings.get(i), byRun[i]))
                .count());
  }

  private boolean isTrue(Ended run, long committed) {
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
