package dev.orderproducer.report;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.store.AllLoads;
import dev.orderproducer.store.ListedLoad;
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
        .with("loads", found.loads().stream().map(LoadList::toJson).toList())
        .with("heldBack", found.mayBeStale());
  }

  private static JsonObject toJson(ListedLoad load) {
    return new JsonObject(
        FIELDS,
        Arrays.asList(
            load.id(),
            load.file(),
            load.ordersSent(),
            load.rejected(),
            List.copyOf(load.topics()),
            load.time()));
  }

  public List<String> lines() {
    Stream<List<?>> rows =
        found.loads().stream()
            .map(
                load ->
                    List.of(
                        load.id(),
                        Objects.toString(load.file(), "-"),
                        load.ordersSent(),
                        load.rejected(),
                        String.join(",", load.topics()),
                        Objects.toString(load.time(), "-")));
    return Table.lines(
        Stream.concat(Stream.of(List.of("ID", "FILE", "ORDERS", "REJECTS", "TOPICS", "TIME")), rows)
            .toList(),
        "llrrll");
  }
}
