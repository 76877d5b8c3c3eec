package dev.orderproducer.plan;

import static dev.orderproducer.testing.Shared.KAFKA;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.Kafka;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Partners deliver exports day after day, and cron loads them. The test knows none of the product's
 * rules. It asserts only that no order is in the topic twice, that none is missing after exit 0,
 * and that a partner who keeps to the condition of {@code --once-per} is not refused. {@code
 * -Dfeed.days} and {@code -Dfeed.seed} play more days.
 */
class FeedModelIT {
  private static final int DAYS = Integer.getInteger("feed.days", 20);
  private static final long SEED = Long.getLong("feed.seed", 1);

  /** Which orders a day's export holds, and in which sequence. */
  private enum Export {
    DAILY,
    CUMULATIVE,
    NEWEST_FIRST,
    ROLLING_WINDOW,
    RESORTED
  }

  /** What else happens to the files. */
  private enum Event {
    RENAME,
    COPY,
    REMOVE,
    CORRECT,
    ADD_COLUMN,
    BREAK_ROW,
    MEND_ROWS,
    APPEND,
    ROTATE
  }

  /** One row. Its event tells orders apart where a key has several. */
  private record Line(String key, int event, int price, boolean broken) {
    String identity() {
      return key + "/" + event;
    }

    Line mended() {
      return new Line(key, event, price, false);
    }
  }

  @TempDir Path folder;
  private final Random random = new Random();
  private final String topic = KAFKA.topic();
  private final Map<String, List<Line>> files = new LinkedHashMap<>();
  private final Set<String> withExtraColumn = new HashSet<>();
  private final List<List<Line>> days = new ArrayList<>();
  private final Deque<Event> deck = new ArrayDeque<>();
  private String oncePer;
  private boolean exportsHaveExtraColumn;
  private boolean breaksNextRow;
  private int serial;

  @ParameterizedTest
  @ValueSource(strings = {"key", "order"})
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void aPartnerWhoKeepsToTheConditionIsLoadedOnceAndNeverRefused(String oncePer)
      throws IOException {
    begin(oncePer);
    // Under order, a row that is exported again must be unchanged.
    Set<Event> events = EnumSet.range(Event.RENAME, Event.APPEND);
    events.removeAll(oncePer.equals("order") ? Set.of(Event.CORRECT, Event.ADD_COLUMN) : Set.of());
    for (int day = 0; day < DAYS; day++) {
      deliver(Export.values()[random.nextInt(Export.values().length)]);
      playSome(events);
      if (random.nextInt(5) > 0) {
        load().exits(0);
      }
    }
  }

  @Test
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void withoutTheFlagAnyPartnerMayBeRefusedButIsNeverDoubled() throws IOException {
    begin("");
    int loaded = 0;
    for (int day = 0; day < DAYS; day++) {
      deliver(
          random.nextBoolean()
              ? Export.DAILY
              : Export.values()[random.nextInt(Export.values().length)]);
      playSome(EnumSet.range(Event.RENAME, Event.APPEND));
      Ended run = load();
      loaded += run.json().get("committed").asInt();
      run.json().get("files").forEach(file -> removeIfRefused(file));
    }
    assertThat(loaded).isPositive();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  @Timeout(value = 1, unit = TimeUnit.HOURS)
  void oncePerFileCopiesAppendsRotationAndMendsAreNeverDoubled(boolean growing) throws IOException {
    begin("file");
    // The partner has a spare copy of a loaded log that has a bad row, and has grown since.
    breaksNextRow = true;
    files.put("log", newLines());
    load(growing ? List.of("--growing") : List.of()).exits(0);
    play(Event.COPY, "log");
    play(Event.APPEND, "log");
    int loaded = 0;
    for (int day = 0; day < DAYS; day++) {
      playSome(
          EnumSet.of(Event.COPY, Event.APPEND, Event.ROTATE, Event.BREAK_ROW, Event.MEND_ROWS));
      loaded += load(growing ? List.of("--growing") : List.of()).json().get("committed").asInt();
    }
    assertThat(loaded).isPositive();
  }

  private void begin(String oncePer) {
    this.oncePer = oncePer;
    random.setSeed(SEED * 31 + oncePer.hashCode());
  }

  private void removeIfRefused(JsonNode file) {
    if (file.get("outcome").asText().equals("refused")) {
      files.remove(Path.of(file.get("file").asText()).getFileName().toString());
    }
  }

  private List<Line> newLines() {
    List<Line> lines = new ArrayList<>();
    for (int i = random.nextInt(3); i >= 0; i--) {
      boolean keysRecur = oncePer.equals("order") || oncePer.equals("file");
      lines.add(
          new Line("k" + (keysRecur ? random.nextInt(4) : serial), serial++, 1, breaksNextRow));
      breaksNextRow = false;
    }
    // A file with no good row at all is refused, as a sign of wrong flags.
    lines.add(random.nextInt(lines.size() + 1), new Line("k" + serial, serial++, 1, false));
    return lines;
  }

  private void deliver(Export export) {
    days.add(newLines());
    int from =
        export == Export.DAILY
            ? days.size() - 1
            : export == Export.ROLLING_WINDOW ? Math.max(0, days.size() - 3) : 0;
    List<Line> lines =
        days.subList(from, days.size()).stream()
            .flatMap(List::stream)
            .collect(toCollection(ArrayList::new));
    if (export == Export.NEWEST_FIRST) {
      Collections.reverse(lines);
    } else if (export == Export.RESORTED) {
      Collections.shuffle(lines, random);
    }
    String name = random.nextBoolean() ? "latest" : "export" + serial++;
    files.remove(name);
    files.put(name, lines);
    if (exportsHaveExtraColumn) {
      withExtraColumn.add(name);
    }
  }

  private void playSome(Set<Event> events) {
    for (int i = random.nextInt(3); i >= 0 && !files.isEmpty(); i--) {
      if (deck.isEmpty()) {
        List<Event> shuffled = new ArrayList<>(events);
        Collections.shuffle(shuffled, random);
        deck.addAll(shuffled);
      }
      play(deck.remove(), List.copyOf(files.keySet()).get(random.nextInt(files.size())));
    }
  }

  private void play(Event event, String name) {
    List<Line> lines = files.get(name);
    switch (event) {
      case RENAME -> files.put("renamed" + serial++, files.remove(name));
      case COPY -> files.put("copy" + serial++, new ArrayList<>(lines));
      case REMOVE -> files.keySet().removeIf(other -> other.equals(name) && files.size() > 1);
      case CORRECT -> {
        int at = random.nextBoolean() ? 0 : random.nextInt(lines.size());
        Line old = lines.get(at);
        lines.set(at, new Line(old.key(), old.event(), old.price() + 1, old.broken()));
      }
      case ADD_COLUMN -> exportsHaveExtraColumn = true;
      case BREAK_ROW -> breaksNextRow = true;
      case MEND_ROWS -> anyWithBrokenRow().orElse(lines).replaceAll(Line::mended);
      case APPEND -> files.get(oncePer.equals("file") ? "log" : name).addAll(newLines());
      case ROTATE -> {
        files.put("log." + serial++, files.remove("log"));
        files.put("log", newLines());
      }
    }
  }

  private Optional<List<Line>> anyWithBrokenRow() {
    List<List<Line>> broken =
        files.values().stream()
            .filter(lines -> lines.stream().anyMatch(Line::broken))
            .collect(toCollection(ArrayList::new));
    Collections.shuffle(broken, random);
    return broken.stream().findFirst();
  }

  private Ended load(Object... flags) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (Map.Entry<String, List<Line>> file : files.entrySet()) {
      Path path =
          Files.writeString(
              folder.resolve(file.getKey()),
              csv(file.getValue(), withExtraColumn.contains(file.getKey())));
      paths.add(
          Files.setLastModifiedTime(
              path, FileTime.from(Instant.now().minusSeconds(files.size() - paths.size()))));
    }
    Ended run =
        Invoked.run(
            KAFKA.flags(topic),
            paths,
            "--format",
            "csv",
            "--key-field",
            "id",
            "--load-id",
            topic,
            "--per-file",
            oncePer.isEmpty() ? List.of() : List.of("--once-per", oncePer),
            "--rejects",
            folder.resolve("rejects"),
            "--commit-every",
            2 + random.nextInt(9),
            "-o",
            "json",
            flags);

    List<String> inTopic =
        KAFKA.records(topic).stream()
            .map(
                record ->
                    Kafka.text(record.key())
                        + "/"
                        + Ended.parse(Kafka.text(record.value())).get("event").asInt())
            .toList();
    assertThat(run.exit()).as(run.err()).isIn(0, 2, 3);
    assertThat(inTopic).as("%s%n%s", files, run.err()).doesNotHaveDuplicates();
    if (run.exit() == 0) {
      assertThat(inTopic)
          .as("%s%n%s", files, run.err())
          .containsAll(
              files.values().stream()
                  .flatMap(List::stream)
                  .filter(line -> !line.broken())
                  .map(Line::identity)
                  .toList());
    }
    return run;
  }

  private static String csv(List<Line> lines, boolean extraColumn) {
    String extra = extraColumn ? ",note" : "";
    return lines.stream()
        .map(
            line ->
                "%s,%d,%d%s%s\n"
                    .formatted(
                        line.key(),
                        line.event(),
                        line.price(),
                        extra,
                        line.broken() ? ",stray" : ""))
        .collect(joining("", "id,event,price" + extra + "\n", ""));
  }
}
