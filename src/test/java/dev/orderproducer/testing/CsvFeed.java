package dev.orderproducer.testing;

import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A folder of CSV files with the columns id and n, and a load that sends them plain or as Avro. */
public final class CsvFeed {
  public final String topic;
  public final String id = Kafka.unique("feed");
  public final Path folder;
  private final boolean avro;

  public CsvFeed(Path folder, boolean avro, Map<String, String> config) {
    this.folder = folder;
    this.avro = avro;
    this.topic = KAFKA.topic(1, config);
    if (avro) {
      REGISTRY.register(
          topic + "-value",
          "AVRO",
          "{\"type\":\"record\",\"name\":\"Fed\",\"fields\":[{\"name\":\"id\",\"type\":\"string\"},{\"name\":\"n\",\"type\":\"int\"}]}");
    }
  }

  /**
   * Takes keys between spaces. One that ends in ! is a bad row, and one that ends in * is
   * corrected.
   */
  public Path write(String name, String keys) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(
        folder.resolve(name),
        Stream.of(keys.split(" "))
            .filter(key -> !key.isEmpty())
            .map(this::row)
            .collect(joining("", "id,n\n", "")));
  }

  private String row(String key) {
    return key.replaceAll("[!*]", "")
        + (key.endsWith("!") ? avro ? ",two" : ",1,extra" : key.endsWith("*") ? ",2" : ",1")
        + "\n";
  }

  public List<Object> load(Object... more) {
    return loadAt(KAFKA.bootstrap(), more);
  }

  public List<Object> loadAt(String bootstrap, Object... more) {
    return List.of(
        List.of("-b", bootstrap, "-t", topic),
        avro ? REGISTRY.flags() : List.of(),
        "--format",
        "csv",
        "--key-field",
        "id",
        "--load-id",
        id,
        "--rejects",
        folder.resolve("rejects"),
        "-o",
        "json",
        List.of(more));
  }

  /** A per-file run of these files, which are given between spaces. */
  public Ended run(String names, Object... more) {
    return Invoked.run(load("--per-file", paths(names), more));
  }

  /** The committed keys, between spaces. */
  public String keys() {
    return KAFKA.records(topic).stream()
        .map(record -> Kafka.text(record.key()))
        .collect(joining(" "));
  }

  /** The committed orders of a plain feed, as key=n. */
  public List<String> orders() {
    return KAFKA.records(topic).stream()
        .map(
            record ->
                Kafka.text(record.key())
                    + "="
                    + Ended.parse(Kafka.text(record.value())).get("n").asText())
        .toList();
  }

  /** The text of each row in the rejects file. */
  public List<String> rejects() throws IOException {
    return Files.readAllLines(folder.resolve("rejects")).stream()
        .map(line -> Ended.parse(line).get("text").asText())
        .toList();
  }

  /** The same as {@link #run}, but a bad row refuses its file. */
  public Ended runWithoutRejects(String names, Object... more) {
    List<Object> args = new ArrayList<>(load("--per-file", paths(names), more));
    args.removeAll(List.of("--rejects", folder.resolve("rejects")));
    return Invoked.run(args);
  }

  public List<Path> paths(String names) {
    return Stream.of(names.split(" ")).map(folder::resolve).toList();
  }
}
