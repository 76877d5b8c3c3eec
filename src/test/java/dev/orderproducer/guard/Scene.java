package dev.orderproducer.guard;

import static dev.orderproducer.testing.Shared.KAFKA;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One kind of run, on a topic and in a folder of its own. Its files hold envelopes. */
final class Scene {
  enum Kind {
    PLAIN,
    FIRST_LOAD,
    RESUMED_LOAD,
    FEEDS_FIRST_FILE,
    FEEDS_LATER_FILE
  }

  final String id = Kafka.unique("guarded");
  final Kind kind;
  final Path folder;
  String topic;
  private String committed = "";
  private List<String> beforeLastRun;

  Scene(Kind kind, Path folder) {
    this.kind = kind;
    this.folder = folder;
    this.topic = Kafka.unique("topic");
  }

  Scene on(int partitions, String cleanupPolicy) {
    KAFKA.create(topic, partitions, Map.of("cleanup.policy", cleanupPolicy));
    return this;
  }

  boolean isFeed() {
    return kind == Kind.FEEDS_FIRST_FILE || kind == Kind.FEEDS_LATER_FILE;
  }

  /** Takes envelopes such as a=1 between spaces, or whole JSON objects with single quotes. */
  Path write(String name, String orders) throws IOException {
    return Files.write(
        folder.resolve(name),
        Stream.of(orders.strip().split(" "))
            .map(
                order ->
                    order
                        .replaceFirst("^(\\w+)=(.*)", "{'key':'$1','value':'$2'}")
                        .replace('\'', '"'))
            .toList());
  }

  /** Commits these orders first, if the kind of run has an earlier one. */
  Scene after(String orders, Object... flags) throws IOException {
    if (kind == Kind.RESUMED_LOAD || kind == Kind.FEEDS_LATER_FILE) {
      runFiles(write("first", orders), flags).exits(0);
      committed = orders;
    }
    return this;
  }

  /** Runs the committed orders again, and these after them. */
  Ended run(String orders, Object... flags) throws IOException {
    return kind == Kind.FEEDS_LATER_FILE
        ? runFiles(folder.resolve("first"), write("later", orders), flags)
        : runFiles(write("first", committed + " " + orders), flags);
  }

  Ended runFiles(Object... args) {
    return command("--format", "envelope", isFeed() ? List.of("--per-file") : List.of(), args);
  }

  Ended command(Object... args) {
    beforeLastRun = KAFKA.uncommitted(topic);
    return Invoked.run(
        KAFKA.flags(topic), kind == Kind.PLAIN ? List.of() : List.of("--load-id", id), args);
  }

  void assertLastRunSentNothing() {
    assertThat(KAFKA.uncommitted(topic)).containsExactlyInAnyOrderElementsOf(beforeLastRun);
  }
}
