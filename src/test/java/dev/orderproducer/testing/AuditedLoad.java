package dev.orderproducer.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A load or a feed of files that never change. Order n has the value n. */
public final class AuditedLoad extends AuditedRuns {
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

  public final int orders;
  private final List<Object> input = new ArrayList<>();
  private final int ordersInAFile;

  /** With those that are delivered twice. */
  private int ordersInInput;

  private long splitReads;

  public AuditedLoad(Kafka kafka, Path folder, int orders) throws IOException {
    this(kafka, folder, orders, Delivery.ONE_FILE);
  }

  public AuditedLoad(Kafka kafka, Path folder, int orders, Delivery delivery) throws IOException {
    super(kafka);
    this.orders = orders;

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

  @Override
  List<Object> input() {
    return input;
  }

  @Override
  public Ended consumed(Ended read) {
    List<JsonNode> seen = read.lines().stream().map(Ended::parse).toList();
    boolean isStart = seen.stream().allMatch(order -> order.get("value").asInt() < seen.size());
    Map<Integer, Long> byRun = ordersByRun(seen);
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

  @Override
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
          byRun[runOf(record)]++;
          Integer last = copies[n]++ == 0 ? lastInPartition.put(record.partition(), n) : null;
          reordered[0] += last != null && last > n ? 1 : 0;
        });
    long lost = Arrays.stream(copies).filter(count -> count == 0).count();
    long duplicated = Arrays.stream(copies).map(count -> Math.max(0, count - 1)).sum();
    return new Audit(lost, duplicated, reordered[0], splitReads + liesAbout(byRun, ordersInInput));
  }
}
