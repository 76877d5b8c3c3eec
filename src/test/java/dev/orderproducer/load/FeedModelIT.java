package dev.orderproducer.load;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.CsvFeed;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Launched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Random days of a feed, beside a model of docs/loads.md that knows rows by their keys. {@code
 * -Dfeed.days} and {@code -Dfeed.seed} play more of them.
 */
class FeedModelIT {
  private static final int DAYS = Integer.getInteger("feed.days", 25);
  private static final long SEED = Long.getLong("feed.seed", 1);

  private enum Event {
    APPEND,
    HALF_A_LINE,
    BREAK,
    MEND,
    DELETE_A_REJECT,
    RENAME,
    COPY,
    ROTATE,
    CORRECT,
    CHANGE_A_FLAG,
    KILL,
    TWO_RUNS
  }

  private record Stored(String file, List<String> orders, List<String> rejects) {}

  @TempDir Path folder;
  private final Random random = new Random();

  /** Oldest first, with rows as {@link CsvFeed#write} takes them. Copies never change. */
  private final Map<String, List<String>> files = new LinkedHashMap<>();

  private final List<Stored> checkpoints = new ArrayList<>();
  private final List<String> sent = new ArrayList<>();
  private CsvFeed feed;
  private boolean growing;
  private String live = "log";
  private boolean halfALine;
  private int names;

  @ParameterizedTest
  @CsvSource({"true, false", "false, true"})
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void noOrderIsDoubledOrLostAndOnlyTheRulesRefuse(boolean growing, boolean avro) throws Exception {
    this.growing = growing;
    this.feed = new CsvFeed(folder, avro, Map.of());
    random.setSeed(2 * SEED + (growing ? 1 : 0));
    files.put(live, new ArrayList<>(List.of("k" + names++)));
    runAndCompare();
    List<Event> deck = new ArrayList<>();
    for (int day = 0; day < DAYS; day++) {
      for (int i = random.nextInt(3); i >= 0; i--) {
        if (deck.isEmpty()) {
          deck.addAll(List.of(Event.values()));
          deck.addAll(List.of(Event.APPEND, Event.BREAK, Event.BREAK, Event.MEND));
          Collections.shuffle(deck, random);
        }
        play(deck.remove(0));
      }
      runAndCompare();
    }
  }

  private void play(Event event) throws Exception {
    List<String> originals =
        files.keySet().stream().filter(name -> !name.startsWith("copy")).toList();
    String name = originals.get(random.nextInt(originals.size()));
    switch (event) {
      case APPEND -> append("");
      case BREAK -> append("!");
      case HALF_A_LINE -> halfALine = growing;
      case MEND, DELETE_A_REJECT ->
          originals.stream()
              .map(files::get)
              .filter(rows -> !having(rows, true).isEmpty())
              .findFirst()
              .ifPresent(
                  rows -> {
                    List<String> bad = having(rows, true);
                    int at = rows.indexOf(bad.get(random.nextInt(bad.size())));
                    String mended = rows.remove(at).replace("!", "");
                    rows.addAll(at, event == Event.MEND ? List.of(mended) : List.of());
                  });
      case RENAME -> {
        String next = rename(name);
        live = name.equals(live) ? next : live;
      }
      case COPY -> files.put("copy" + names++, List.copyOf(files.get(name)));
      case ROTATE -> {
        var unused = rename(live);
        live = growing ? live : "file" + names++;
        files.put(live, new ArrayList<>(List.of("k" + names++)));
      }
      case CORRECT -> {
        runAndCompare();
        List<String> rows = files.get(name);
        List<String> original = List.copyOf(rows);
        String last = having(rows, false).get(having(rows, false).size() - 1);
        // A growing file with another first order is a new one, as after a rotation.
        rows.replaceAll(
            row -> row.equals(last) && !(growing && row.equals(original.get(0))) ? row + "*" : row);
        runAndCompare();
        Collections.copy(rows, original);
      }
      case CHANGE_A_FLAG -> {
        append("");
        Invoked.run(arguments(), "--key-field", "n").exits(2).says("Nothing was sent");
      }
      case KILL -> {
        append("");
        Launched run = Launched.jar(arguments(), "--hold", "50ms").awaitText("Holding");
        Thread.sleep(random.nextInt(250));
        run.kill();
        settle();
      }
      case TWO_RUNS -> {
        append("");
        List<Object> arguments = arguments();
        Stream.of(Invoked.start(arguments), Invoked.start(arguments)).forEach(Invoked::end);
        settle();
      }
    }
  }

  private void append(String mark) {
    files.get(live).addAll(List.of("k" + names++ + mark, "k" + names++));
    halfALine = false;
  }

  private String rename(String name) {
    String next = "file" + names++;
    files.put(next, files.remove(name));
    return next;
  }

  private static List<String> having(List<String> rows, boolean bad) {
    return rows.stream().filter(row -> row.endsWith("!") == bad).toList();
  }

  private List<Object> arguments() throws IOException {
    List<Path> paths = new ArrayList<>();
    for (Map.Entry<String, List<String>> file : files.entrySet()) {
      Path path = feed.write(file.getKey(), String.join(" ", file.getValue()));
      Files.writeString(
          path, halfALine && file.getKey().equals(live) ? "half,1" : "", StandardOpenOption.APPEND);
      paths.add(Files.setLastModifiedTime(path, FileTime.fromMillis(1000L * paths.size())));
    }
    return feed.load(
        paths,
        "--per-file",
        "--commit-every",
        1 + random.nextInt(3),
        growing ? List.of("--growing") : List.of());
  }

  /** Which stale copies a run refuses depends on how far the last one got. */
  private void settle() throws IOException {
    Invoked.run(arguments());
    files.forEach(this::expectedOutcome);
  }

  private void runAndCompare() throws IOException {
    Ended run = Invoked.run(arguments());
    List<String> expected =
        files.entrySet().stream()
            .map(file -> expectedOutcome(file.getKey(), file.getValue()))
            .toList();
    assertThat(run.json().get("files").findValuesAsText("outcome"))
        .as("%s%n%s", files, run.err())
        .isEqualTo(expected);
    run.exits(!expected.contains("refused") ? 0 : expected.contains("committed") ? 3 : 2);
    assertThat(feed.keys().split(" "))
        .doesNotHaveDuplicates()
        .containsExactlyElementsOf(sent)
        .containsAll(
            files.values().stream()
                .flatMap(rows -> having(rows, false).stream())
                .map(row -> row.replace("*", ""))
                .toList());
  }

  private String expectedOutcome(String name, List<String> rows) {
    List<String> good = having(rows, false);
    if (checkpoints.stream().anyMatch(stored -> stored.orders().equals(good))) {
      return "already-loaded";
    }
    Stored earlier =
        checkpoints.stream()
            .filter(stored -> stored.orders().get(0).equals(good.get(0)))
            .max(Comparator.comparing(stored -> stored.orders().size()))
            .or(
                () ->
                    checkpoints.stream()
                        .filter(stored -> stored.file().equals(name) && !growing)
                        .reduce((older, newer) -> newer))
            .orElse(new Stored("", List.of(), List.of()));
    List<String> withoutMends =
        good.stream()
            .filter(row -> earlier.orders().contains(row) || !earlier.rejects().contains(row + "!"))
            .toList();
    if (Collections.indexOfSubList(withoutMends, earlier.orders()) != 0) {
      return "refused";
    }
    good.stream().filter(row -> !earlier.orders().contains(row)).forEach(sent::add);
    checkpoints.removeIf(stored -> stored.equals(earlier) && stored.file().equals(name));
    checkpoints.add(new Stored(name, good, having(rows, true)));
    return "committed";
  }
}
