package dev.orderproducer.report;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.store.AllLoads;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What {@code loads} prints. */
public record LoadList(AllLoads found) {
  private static final List<String> FIELDS =
      List.of("id", "file", "orders", "rejected", "topics", "time");

  public JsonObject toJson() {
    return new JsonObject()
        .with("loads", found.checkpoints().stream().map(LoadList::toJson).toList())
        .with("heldBack", found.mayBeStale());
  }

  private static JsonObject toJson(Checkpoint load) {
    return new JsonObject(
        FIELDS,
        Arrays.asList(
            load.loadId(),
            load.entry().name(),
            load.entry().sent(),
            load.coverage().rejected(),
            List.copyOf(load.topicIds().keySet()),
            load.time()));
  }

  public List<String> lines() {
    Stream<List<?>> rows =
        found.checkpoints().stream()
            .map(
                load ->
                    List.of(
                        load.loadId(),
                        Objects.toString(load.entry().name(), "-"),
                        load.entry().sent(),
                        load.coverage().rejected(),
                        String.join(",", load.topicIds().keySet()),
                        Objects.toString(load.time(), "-")));
    return Table.lines(
        Stream.concat(Stream.of(List.of("ID", "FILE", "ORDERS", "REJECTS", "TOPICS", "TIME")), rows)
            .toList(),
        "llrrll");
  }
}
