package dev.orderproducer.cli;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.orderproducer.cluster.OpenTransaction;
import dev.orderproducer.inspect.Status;
import dev.orderproducer.load.LoadTopic;
import java.io.IOException;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/** A status, for scripts. */
record StatusJson(Status status, @Nullable String group, @Nullable String loadId)
    implements Terminal.Fields {

  @Override
  public void write(JsonGenerator json) throws IOException {
    json.writeArrayFieldStart("partitions");
    for (Status.Partition partition : status.partitions()) {
      json.writeStartObject();
      name(json, partition.name());
      json.writeNumberField("startOffset", partition.start());
      json.writeNumberField("stableOffset", partition.stable());
      json.writeNumberField("highWatermark", partition.highWatermark());
      json.writeObjectField("groupOffset", partition.group());
      json.writeObjectField("lag", group == null ? null : partition.lag());
      json.writeObjectField("lost", group == null ? null : partition.lost());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeArrayFieldStart("openTransactions");
    for (OpenTransaction open : status.open()) {
      transaction(json, open);
    }
    json.writeEndArray();
    group(json);
    load(json);
  }

  private static void transaction(JsonGenerator json, OpenTransaction open) throws IOException {
    json.writeStartObject();
    json.writeStringField("transactionalId", open.id());
    json.writeObjectField("ageMs", open.age() == null ? null : open.age().toMillis());
    json.writeObjectField("timeoutMs", open.timeout() == null ? null : open.timeout().toMillis());
    json.writeStringField("command", open.command());
    json.writeArrayFieldStart("partitions");
    for (Map.Entry<TopicPartition, Long> start : open.firstOffsets().entrySet()) {
      json.writeStartObject();
      name(json, start.getKey());
      json.writeNumberField("firstOffset", start.getValue());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void group(JsonGenerator json) throws IOException {
    if (group == null) {
      json.writeNullField("group");
      return;
    }
    json.writeObjectFieldStart("group");
    json.writeStringField("id", group);
    json.writeNumberField("lag", status.lag());
    json.writeEndObject();
  }

  private void load(JsonGenerator json) throws IOException {
    LoadTopic.Glance load = status.load();
    if (load == null) {
      json.writeNullField("load");
      return;
    }
    json.writeObjectFieldStart("load");
    json.writeStringField("id", loadId);
    json.writeNumberField("committed", load.committed());
    json.writeBooleanField("heldBack", load.heldBack());
    json.writeEndObject();
  }

  private static void name(JsonGenerator json, TopicPartition partition) throws IOException {
    json.writeStringField("topic", partition.topic());
    json.writeNumberField("partition", partition.partition());
  }
}
