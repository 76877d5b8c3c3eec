package dev.orderproducer.guard.look;

import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.order.WireFormat;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** The newest committed records of one partition, which are read from its end backwards. */
final class Tail {
  static final int MAX_RECORDS = 50;

  /** If a partition ends in tombstones, a value is sought this many offsets further back. */
  private static final int PAST_TOMBSTONES = 2000;

  final TopicPartition partition;
  private final long start;
  private final long end;
  private final NavigableMap<Long, SeenRecord> newest = new TreeMap<>();
  private @Nullable SeenRecord newestWithValue;
  private long readFrom;
  private long recordCount;
  private long recordBytes;

  Tail(TopicPartition partition, long start, long end) {
    this.partition = partition;
    this.start = start;
    this.end = end;
    this.readFrom = end;
  }

  long offsets() {
    return end - start;
  }

  /** The first offset that has been read, or is being read. */
  long readFrom() {
    return readFrom;
  }

  void goBack(long offsets) {
    readFrom = Math.max(start, readFrom - offsets);
  }

  void add(ConsumerRecord<byte[], byte[]> record) {
    SeenRecord seen = SeenRecord.of(record);
    recordCount++;
    recordBytes += TopicReader.toOrder(record).size();
    newest.put(seen.offset(), seen);
    if (newest.size() > MAX_RECORDS) {
      newest.pollFirstEntry();
    }
    if (seen.has(WireFormat.Part.VALUE)
        && (newestWithValue == null || newestWithValue.offset() < seen.offset())) {
      newestWithValue = seen;
    }
  }

  long meanRecordBytes() {
    return recordBytes / Math.max(1, recordCount);
  }

  boolean hasValue() {
    return newestWithValue != null;
  }

  boolean isDone(long wantedRecords) {
    return readFrom == start
        || (recordCount >= wantedRecords && (hasValue() || end - readFrom > PAST_TOMBSTONES));
  }

  /** The newest record that has a value comes first, so that messages quote it. */
  Stream<SeenRecord> records() {
    long offsetOfFirst = newestWithValue == null ? -1 : newestWithValue.offset();
    return Stream.concat(
        Stream.ofNullable(newestWithValue),
        newest.values().stream().filter(seen -> seen.offset() != offsetOfFirst));
  }
}
