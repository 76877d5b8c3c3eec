package dev.orderproducer.report;

import dev.orderproducer.json.JsonObject;
import dev.orderproducer.load.Checkpoint;
import dev.orderproducer.load.Checkpoints;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;

/** What {@code loads} prints. */
public record LoadList(Checkpoints.Snapshot found) {
  private Stream<Checkpoint> checkpoints() {
    return found.files().stream()
        .filter(checkpoint -> checkpoint.input().perFile() == null)
        .sorted(Comparator.comparing(Checkpoint::id));
  }

  public JsonObject toJson() {
    return new JsonObject()
        .with(
            "loads",
            checkpoints()
                .map(
                    one ->
                        new JsonObject()
                            .with("id", one.id())
                            .with("file", one.input().file())
                            .with("orders", one.orders())
                            .with("rejected", one.rejected())
                            .with("topics", List.copyOf(one.topicIds().keySet()))
                            .with("time", one.time()))
                .toList())
        .with("heldBack", found.heldBack());
  }

  public List<String> lines() {
    Stream<List<?>> rows =
        checkpoints()
            .map(
                one ->
                    List.of(
                        one.id(),
                        Objects.toString(one.input().file(), "-"),
                        one.orders(),
                        one.rejected(),
                        String.join(",", one.topicIds().keySet()),
                        Objects.toString(one.time(), "-")));
    return Table.lines(
        Stream.concat(Stream.of(List.of("ID", "FILE", "ORDERS", "REJECTS", "TOPICS", "TIME")), rows)
            .toList(),
        "llrrll");
  }
}
