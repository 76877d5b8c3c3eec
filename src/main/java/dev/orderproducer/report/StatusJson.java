package dev.orderproducer.report;

import dev.orderproducer.inspect.Status;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.kafka.OpenTransaction;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.store.RecordFormat;
import dev.orderproducer.store.StoredLoad;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A status, for scripts. */
public record StatusJson(Status status, @Nullable String group, @Nullable String loadId) {
  public JsonObject toJson() {
    return new JsonObject()
        .with("partitions", status.partitions().stream().map(this::partition).toList())
        .with("openTransactions", status.open().stream().map(StatusJson::transaction).toList())
        .with(
            "group",
            group == null ? null : new JsonObject().with("id", group).with("lag", status.lag()))
        .with("load", status.load() == null ? null : load(status.load()));
  }

  private JsonObject partition(Status.Partition partition) {
    return name(partition.name())
        .with("startOffset", partition.start())
        .with("stableOffset", partition.stable())
        .with("highWatermark", partition.highWatermark())
        .with("groupOffset", partition.group())
        .with("lag", group == null ? null : partition.lag())
        .with("lost", group == null ? null : partition.lost());
  }

  private static JsonObject transaction(OpenTransaction open) {
    return new JsonObject()
        .with("transactionalId", open.id())
        .with("ageMs", open.age() == null ? null : open.age().toMillis())
        .with("timeoutMs", open.timeout() == null ? null : open.timeout().toMillis())
        .with("command", open.command())
        .with(
            "partitions",
            open.firstOffsets().entrySet().stream()
                .map(start -> name(start.getKey()).with("firstOffset", start.getValue()))
                .toList());
  }

  private JsonObject load(StoredLoad load) {
    Ledger ledger = load.ledger();
    LoadDetails details = new LoadDetails(ledger);
    return new JsonObject()
        .with("id", loadId)
        .with("committed", ledger.ordersSent())
        .with("heldBack", load.mayBeStale())
        .with("schemas", RecordFormat.toJson(ledger.settings().schemas()))
        .with("flags", JsonObject.of(details.conversionFlags()))
        .with("time", ledger.time())
        .with("rejected", details.rejected())
        .with("partitions", RecordFormat.offsetsToJson(ledger));
  }

  private static JsonObject name(TopicPartition partition) {
    return new JsonObject()
        .with("topic", partition.topic())
        .with("partition", partition.partition());
  }
}
