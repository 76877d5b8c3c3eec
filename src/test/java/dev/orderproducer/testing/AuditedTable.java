package dev.orderproducer.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * A table under {@code --once-per change}, exported on several nights. Each night half of its rows
 * change, often back to an earlier value. The audit replays the topic, and holds it against the
 * table.
 */
public final class AuditedTable extends AuditedRuns {
  private static final int NIGHTS = 7;

  /** After so many runs that failed, the next export arrives although this one is not loaded. */
  private static final int RUNS_OF_A_NIGHT = 3;

  private final Path file;
  private final List<BitSet> tables = new ArrayList<>();
  private final int rows;
  private final List<Integer> nightByRun = new ArrayList<>();
  private final List<Map<Integer, Long>> reads = new ArrayList<>();
  private int night;

  /** About this many orders are sent over all nights. */
  public AuditedTable(Kafka kafka, Path folder, int orders) {
    super(kafka);
    this.file = folder.resolve(id + ".txt");
    this.rows = orders * 2 / (NIGHTS + 1);
    Random random = new Random(orders);
    for (int i = 0; i < NIGHTS; i++) {
      tables.add(BitSet.valueOf(random.longs(rows / Long.SIZE + 1).toArray()));
    }
  }

  public String valueOf(int row, int onNight) {
    return tables.get(onNight).get(row) ? "paid" : "open";
  }

  @Override
  List<Object> input() {
    nightByRun.add(night);
    try {
      Files.write(
          file, IntStream.range(0, rows).mapToObj(row -> row + ":" + valueOf(row, night)).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return List.of(file, "--per-file", "--once-per", "change");
  }

  @Override
  public Ended ended(Ended run) {
    if (night < NIGHTS - 1
        && (run.exit() == 0 || Collections.frequency(nightByRun, night) == RUNS_OF_A_NIGHT)) {
      night++;
    }
    return super.ended(run);
  }

  @Override
  public boolean isFinished() {
    return super.isFinished() && nightByRun.contains(NIGHTS - 1);
  }

  @Override
  public Ended consumed(Ended read) {
    if (read.exit() == 0) {
      reads.add(ordersByRun(read.lines().stream().map(Ended::parse).toList()));
    }
    return read;
  }

  /**
   * A row is lost if the topic has another value after a run that exited 0, and doubled if a run
   * has sent the value that it had. It is reordered if it lands after a later run's, or is not in
   * its own run's export.
   */
  @Override
  public Audit audit() {
    List<ConsumerRecord<byte[], byte[]>> records = new ArrayList<>();
    kafka.read(topic, "read_committed", records::add);
    Map<Integer, Integer> lastRunInPartition = new HashMap<>();
    long reordered = 0;
    for (var record : records) {
      reordered +=
          lastRunInPartition.merge(record.partition(), runOf(record), Math::max) > runOf(record)
              ? 1
              : 0;
    }
    Map<Integer, List<ConsumerRecord<byte[], byte[]>>> byRun =
        records.stream().collect(Collectors.groupingBy(AuditedRuns::runOf));
    String[] values = new String[rows];
    long[] committed = new long[nightByRun.size()];
    long lost = 0;
    long duplicated = 0;
    for (int run = 0; run < committed.length; run++) {
      int ofRun = nightByRun.get(run);
      for (var record : byRun.getOrDefault(run, List.of())) {
        int row = Integer.parseInt(Kafka.text(record.key()));
        String value = Kafka.text(record.value());
        duplicated += value.equals(values[row]) ? 1 : 0;
        reordered += value.equals(valueOf(row, ofRun)) ? 0 : 1;
        values[row] = value;
        committed[run]++;
      }
      if (endings.get(run).exit() == 0) {
        lost +=
            IntStream.range(0, rows)
                .filter(row -> !valueOf(row, ofRun).equals(values[row]))
                .count();
      }
    }
    return new Audit(
        lost, duplicated, reordered, liesAbout(committed, rows) + splitReads(committed));
  }

  private long splitReads(long[] committedByRun) {
    return reads.stream()
        .filter(
            read ->
                read.entrySet().stream()
                    .anyMatch(
                        seen ->
                            seen.getValue() != committedByRun[seen.getKey()]
                                && seen.getValue() % commitEveryByRun.get(seen.getKey()) != 0))
        .count();
  }
}
