package dev.orderproducer.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.kafka.TopicReader;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.lifecycle.FailureException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** The last record under each wanted key of the load topic, in the sequence of their writing. */
final class NewestRecords implements TopicReader.Sink {
  private final RecordReader reader;
  private final OlderRecords older;
  private final Predicate<String> wanted;
  private final Predicate<String> keepsOffsets;
  private final Map<String, StoredRecord> readable = new LinkedHashMap<>();
  private final Map<String, FailureException> unreadable = new LinkedHashMap<>();
  private final Map<String, StoredLoad.Write> writes = new HashMap<>();

  NewestRecords(
      String loadTopic,
      OlderRecords older,
      Predicate<String> wanted,
      Predicate<String> keepsOffsets) {
    this.reader = new RecordReader(loadTopic, older);
    this.older = older;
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
      readable.put(key, reader.read(key, record.value(), keepsOffsets.test(key)));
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

  /** The ledger of each load that has a readable record, by its id. */
  SortedMap<String, Ledger> ledgers() {
    SortedMap<String, Ledger> ledgers = new TreeMap<>();
    Map<String, List<Checkpoint>> files = new HashMap<>();
    for (StoredRecord record : readable.values()) {
      if (record instanceof StoredRecord.OfLoad load) {
        ledgers.put(load.ledger().loadId(), load.ledger());
      } else if (record instanceof StoredRecord.OfFile file) {
        files
            .computeIfAbsent(file.checkpoint().loadId(), id -> new ArrayList<>())
            .add(file.checkpoint());
      }
    }
    files.forEach(
        (id, checkpoints) ->
            ledgers.put(id, ledgers.getOrDefault(id, Ledger.empty(id)).with(checkpoints)));
    ledgers.replaceAll((id, ledger) -> older.completed(ledger));
    return ledgers;
  }

  List<FailureException> failures() {
    return List.copyOf(unreadable.values());
  }

  Map<String, StoredLoad.Write> writes() {
    return writes;
  }
}
