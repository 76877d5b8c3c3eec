package dev.orderproducer.load;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.lifecycle.FailureException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The last record under each wanted key of the load topic, in the sequence of their writing. */
final class NewestRecords implements TopicReader.Sink {
  private final RecordFormat format;
  private final Predicate<String> wanted;
  private final Predicate<String> keepsOffsets;
  private final Map<String, StoredRecord> readable = new LinkedHashMap<>();
  private final Map<String, FailureException> unreadable = new LinkedHashMap<>();
  private final Map<String, StoredLoad.Write> writes = new HashMap<>();

  NewestRecords(String loadTopic, Predicate<String> wanted, Predicate<String> keepsOffsets) {
    this.format = new RecordFormat(loadTopic);
    this.wanted = wanted;
    this.keepsOffsets = keepsOffsets;
  }

  @Override
  public void record(ConsumerRecord<byte[], byte[]> record) {
    String key = record.key() == null ? "" : new String(record.key(), UTF_8);
    readable.remove(key);
    unreadable.remove(key);
    writes.remove(key);
    if (record.value() == null || !wanted.test(key)) {
      return;
    }
    if (key.equals(RecordFormat.loadIdIn(key))) {
      writes.put(key, new StoredLoad.Write(record.offset(), record.timestamp()));
    }
    try {
      readable.put(key, format.read(key, record.value(), keepsOffsets.test(key)));
    } catch (FailureException e) {
      // It matters only if no later record replaces it.
      unreadable.put(key, e);
    }
  }

  Set<String> keys() {
    Set<String> keys = new HashSet<>(readable.keySet());
    keys.addAll(unreadable.keySet());
    return keys;
  }

  <T extends StoredRecord> Stream<T> ofType(Class<T> type) {
    return readable.values().stream().filter(type::isInstance).map(type::cast);
  }

  List<FailureException> failures() {
    return List.copyOf(unreadable.values());
  }

  Map<String, StoredLoad.Write> writes() {
    return writes;
  }
}
