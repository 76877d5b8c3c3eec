package dev.orderproducer.guard;

import static dev.orderproducer.guard.Scene.Kind.FEEDS_FIRST_FILE;
import static dev.orderproducer.guard.Scene.Kind.FEEDS_LATER_FILE;
import static dev.orderproducer.guard.Scene.Kind.FIRST_LOAD;
import static dev.orderproducer.guard.Scene.Kind.PLAIN;
import static dev.orderproducer.guard.Scene.Kind.RESUMED_LOAD;
import static dev.orderproducer.testing.LocalRegistry.REGISTRY;
import static dev.orderproducer.testing.Shared.KAFKA;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.testing.Ended;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every guard against every kind of run. A kind that a guard does not apply to has its reason. */
class GuardsIT {
  private static final List<String> BY_FILE = List.of("--once-per", "file");
  private static final String NOTHING_STORED =
      "Nothing is committed that the run could contradict.";
  private static final List<String> BY_CHANGE = List.of("--once-per", "change");
  private static final String NO_CHOICE = "Only a feed takes --once-per.";
  private static final String NO_KEYS_COMPARED = "Only a feed compares keys.";
  private static final String ONE_CHECKPOINT =
      "OtherOrders holds the one input to its one checkpoint.";

  @TempDir Path folder;

  private interface Provocation {
    Ended run(Scene scene) throws IOException;
  }

  private record Row(
      Class<? extends Guard> guard,
      String says,
      Provocation provocation,
      Map<Scene.Kind, String> exempt) {
    Row(Class<? extends Guard> guard, String says, Provocation provocation) {
      this(guard, says, provocation, new EnumMap<>(Scene.Kind.class));
    }

    Row notFor(String why, Scene.Kind... kinds) {
      Stream.of(kinds).forEach(kind -> exempt.put(kind, why));
      return this;
    }

    Row onlyAfterACommit() {
      return notFor(NOTHING_STORED, PLAIN, FIRST_LOAD, FEEDS_FIRST_FILE);
    }

    Row onlyInAFeed(String why) {
      return notFor(why, PLAIN, FIRST_LOAD, RESUMED_LOAD);
    }
  }

  private static final List<Row> TABLE =
      List.of(
          new Row(OtherKindOfLoad.class, "--per-file", GuardsIT::otherKindOfLoad)
              .onlyAfterACommit(),
          new Row(ReplacedTopic.class, "deleted and re-created", GuardsIT::replacedTopic)
              .onlyAfterACommit(),
          new Row(
                  OtherEncoding.class,
                  "were plain text",
                  scene ->
                      begun(scene)
                          .run("b=2", "--schema", scene.write("s.json", "{'type':'integer'}")))
              .onlyAfterACommit(),
          new Row(ClosedChoice.class, "no longer knows enough", GuardsIT::closedChoice)
              .onlyInAFeed(NO_CHOICE)
              .onlyAfterACommit(),
          new Row(
                  KeysNotStored.class,
                  "the keys of some are not stored",
                  scene -> scene.on(1, "delete").after("a=1", BY_FILE).run("b=2", BY_CHANGE))
              .onlyInAFeed(NO_CHOICE)
              .onlyAfterACommit(),
          new Row(
                  ChangedFlags.class,
                  "with no --preserve, and this run has --preserve timestamp",
                  scene ->
                      begun(scene)
                          .run(
                              "b=2",
                              "--preserve",
                              "timestamp",
                              scene.isFeed() ? BY_FILE : List.of()))
              .onlyAfterACommit(),
          new Row(
              OtherPartitioner.class,
              "partitioner.class",
              scene ->
                  begun(scene)
                      .run(
                          "b=2",
                          "-X",
                          "partitioner=fnv1a_random",
                          "-X",
                          "partitioner.class=org.apache.kafka.clients.producer.RoundRobinPartitioner")),
          new Row(
                  UnexpectedCount.class,
                  "--expect is 9",
                  scene -> begun(scene).run("b=2", "--expect", 9))
              .notFor("A feed does not take --expect.", FEEDS_FIRST_FILE, FEEDS_LATER_FILE),
          new Row(
                  OtherOrders.class,
                  "does not start with the same",
                  scene -> begun(scene).runFiles(scene.write("first", "b=2")))
              .onlyAfterACommit()
              .notFor("A feed takes new files, and Overlap judges them.", FEEDS_LATER_FILE),
          new Row(MissingKey.class, "has no key", scene -> begun(scene).run("{'value':'2'}"))
              .onlyInAFeed(NO_KEYS_COMPARED),
          new Row(RepeatedKey.class, "in a row above too", scene -> begun(scene).run("b=1 b=2"))
              .onlyInAFeed(NO_KEYS_COMPARED),
          new Row(OtherKeyTypes.class, "field of the key as a string", GuardsIT::otherKeyTypes)
              .onlyInAFeed(NO_KEYS_COMPARED)
              .notFor(
                  "Its first order sets the types, and OverlappingExportsIT has a later row.",
                  FEEDS_FIRST_FILE),
          new Row(OtherColumns.class, "has the columns 'note'", GuardsIT::otherColumns)
              .onlyInAFeed(NO_CHOICE)
              .notFor("The first file sets the columns.", FEEDS_FIRST_FILE),
          new Row(
                  Overlap.class,
                  "Its first row equals",
                  scene -> scene.on(1, "delete").after("a=1 b=1", BY_FILE).run("a=1 c=1", BY_FILE))
              .onlyAfterACommit()
              .notFor(ONE_CHECKPOINT, RESUMED_LOAD),
          new Row(LateOrder.class, "a later order with the key 'a'", GuardsIT::lateOrder)
              .onlyAfterACommit(),
          new Row(ReturnedValue.class, "back to their old values", GuardsIT::returnedValue)
              .onlyAfterACommit()
              .notFor(ONE_CHECKPOINT, RESUMED_LOAD),
          new Row(
                  TwoValues.class,
                  "has another value at",
                  scene -> begun(scene).run("a=1 a=2", BY_CHANGE))
              .onlyInAFeed(NO_CHOICE),
          new Row(MovedKeyColumn.class, "none of its keys is known", GuardsIT::movedKeyColumn)
              .onlyInAFeed("Only a feed may read its rows anew.")
              .onlyAfterACommit(),
          new Row(DroppedFields.class, "--drop-unknown has cut them", GuardsIT::droppedFields)
              .onlyInAFeed(NO_CHOICE)
              .onlyAfterACommit(),
          new Row(
                  UnfitForCompaction.class,
                  "may rightly return",
                  scene -> begunCompacted(scene).run("b=2", "--once-per", "order"))
              .onlyInAFeed("Only a feed skips orders, or has files that may be gone."),
          new Row(
              DumpSequence.class,
              "old value would land last",
              scene ->
                  begunCompacted(scene)
                      .run(
                          "{'key':'k','partition':0,'timestamp':2,'value':'new'}"
                              + " {'key':'k','partition':1,'timestamp':1,'value':'old'}",
                          scene.isFeed() ? BY_FILE : List.of())),
          new Row(
              IgnoredKeys.class,
              "would part orders",
              scene -> begun(scene).run("b=2", "-X", "partitioner.ignore.keys=true")),
          new Row(
              KeySerializer.class,
              "would go out as UTF-8 text",
              scene ->
                  begun(scene)
                      .run(
                          "b=2",
                          "-X",
                          "key.serializer=org.apache.kafka.common.serialization.LongSerializer")),
          new Row(
              PlainTextByMistake.class,
              "name a schema registry's value.serializer",
              scene ->
                  begun(scene)
                      .run(
                          "b=2",
                          "-X",
                          "value.serializer=io.confluent.kafka.serializers.KafkaAvroSerializer")),
          new Row(PlainAmongEncoded.class, "plain text would stop", GuardsIT::plainAmongEncoded),
          new Row(GlueFraming.class, "AWS Glue's framing", GuardsIT::glueFraming),
          new Row(StrayPartition.class, "Compaction would keep both", GuardsIT::strayPartition),
          new Row(UnlikeKeys.class, "would add a second key", GuardsIT::unlikeKeys));

  @Test
  void everyGuardHasItsRow() {
    assertThat(TABLE.stream().<Object>map(Row::guard))
        .containsExactlyElementsOf(Guards.all().stream().<Object>map(Guard::getClass).toList());
    assertThat(TABLE).allMatch(row -> row.exempt().size() < Scene.Kind.values().length);
  }

  @TestFactory
  Stream<DynamicTest> aGuardRefusesEveryKindOfRunThatItAppliesTo() {
    return TABLE.stream()
        .flatMap(
            row ->
                Stream.of(Scene.Kind.values())
                    .filter(kind -> !row.exempt().containsKey(kind))
                    .map(
                        kind ->
                            DynamicTest.dynamicTest(
                                row.guard().getSimpleName() + " " + kind,
                                () -> assertRefuses(row, kind))));
  }

  private void assertRefuses(Row row, Scene.Kind kind) throws IOException {
    Scene scene = new Scene(kind, Files.createTempDirectory(folder, "scene"));
    row.provocation().run(scene).exits(2).says(row.says());
    scene.assertLastRunSentNothing();
  }

  private static Scene begun(Scene scene) throws IOException {
    return scene.on(1, "delete").after("a=1");
  }

  private static Scene begunCompacted(Scene scene) throws IOException {
    return scene.on(1, "compact").after("a=1");
  }

  private static Ended otherKindOfLoad(Scene scene) throws IOException {
    return begun(scene)
        .command(
            scene.write("first", "a=1 b=2"),
            "--format",
            "envelope",
            scene.isFeed() ? List.of() : List.of("--per-file"));
  }

  private static Ended replacedTopic(Scene scene) throws IOException {
    KAFKA.delete(begun(scene).topic);
    return scene.on(1, "delete").run("b=2");
  }

  private static Ended closedChoice(Scene scene) throws IOException {
    begun(scene).runFiles(scene.write("first", "b=2"), "--once-per", "key").exits(0);
    return scene.runFiles(scene.write("archived", "a=1"), BY_FILE);
  }

  private static Ended otherKeyTypes(Scene scene) throws IOException {
    List<String> flags =
        List.of("--key-field", "a", "--key-field", "b", "--per-file", "--once-per", "key");
    scene.on(1, "delete").command(scene.write("first.csv", "a,b 1,2"), flags).exits(0);
    return scene.command(scene.write("later.jsonl", "{'a':1,'b':2}"), flags);
  }

  private static Ended otherColumns(Scene scene) throws IOException {
    List<String> flags = List.of("--key-field", "a", "--per-file", "--once-per", "order");
    scene.on(1, "delete").command(scene.write("first.csv", "a,b 1,2"), flags).exits(0);
    return scene.command(scene.write("later.csv", "a,b,note 1,2,x"), flags);
  }

  private static Ended movedKeyColumn(Scene scene) throws IOException {
    List<Object> flags =
        List.of(scene.write("first.csv", "x,y"), "--key-field", "a", "--per-file", "--columns");
    scene.on(1, "delete").command(flags, "a,b").exits(0);
    return scene.command(flags, "b,a");
  }

  private static Ended droppedFields(Scene scene) throws IOException {
    String subject = scene.on(1, "delete").topic + "-value";
    List<Object> flags = List.of(REGISTRY.flags(), "--drop-unknown", BY_CHANGE);
    REGISTRY.register(subject, "AVRO", "\"int\"");
    scene.after("a=1", flags);
    REGISTRY.register(subject, "AVRO", "\"long\"");
    return scene.run("b=2", flags);
  }

  private static Ended lateOrder(Scene scene) throws IOException {
    scene.on(1, "compact");
    if (scene.isFeed()) {
      return scene
          .after("a=2", BY_FILE)
          .runFiles(scene.write("late", "a=1"), scene.folder.resolve("first"), BY_FILE);
    }
    return scene
        .after("{'key':'a'} a=2", "--rejects", scene.folder.resolve("rejects"))
        .runFiles(scene.write("first", "a=1 a=2"));
  }

  private static Ended returnedValue(Scene scene) throws IOException {
    scene.on(1, "compact").after("a=1", BY_FILE).run("a=2", BY_FILE).exits(0);
    return scene.runFiles(
        scene.folder.resolve("first"),
        scene.folder.resolve("later"),
        scene.write("again", "a=1"),
        BY_FILE);
  }

  /** Another writer's record gets a later timestamp and offset than the load's own. */
  private static Ended plainAmongEncoded(Scene scene) throws IOException {
    KAFKA.writeHex(begun(scene).topic, "6b", "000000000702");
    return scene.run("b=2");
  }

  private static Ended glueFraming(Scene scene) throws IOException {
    REGISTRY.register(scene.topic + "-value", "AVRO", "\"string\"");
    scene.on(1, "delete").after("a=1", REGISTRY.flags());
    KAFKA.writeHex(scene.topic, "6b", "0300" + "11".repeat(17));
    return scene.run("b=2", REGISTRY.flags());
  }

  private static Ended strayPartition(Scene scene) throws IOException {
    scene.on(7, "compact").after("a=1");
    Stream.of("6b", "6c", "6d").forEach(key -> KAFKA.writeHex(scene.topic, key, "31"));
    return scene.run("b=2");
  }

  private static Ended unlikeKeys(Scene scene) throws IOException {
    KAFKA.writeHex(
        begunCompacted(scene).topic, HexFormat.of().formatHex("{\"id\":7}".getBytes(UTF_8)), "31");
    return scene.run("b=2");
  }

  @Test
  void anOverrideIsStoredWithItsLoad() throws IOException {
    Scene scene =
        new Scene(FEEDS_LATER_FILE, folder).on(1, "delete").after("a=1", "--schema", "none");
    KAFKA.writeHex(scene.topic, "6b", "000000000702");
    scene.run("b=2").commits();
  }

  @Test
  void aLoadIsNotJudgedByTheShapeOfItsOwnKeys() throws IOException {
    new Scene(RESUMED_LOAD, folder)
        .on(1, "compact")
        .after("{'key':{'id':7},'value':'1'}")
        .run("b=2")
        .commits();
  }

  @Test
  void aLoadThatHasBegunIsOfferedOnlyTheRemedyThatItTakes() throws IOException {
    Scene scene = new Scene(RESUMED_LOAD, folder);
    assertThat(plainAmongEncoded(scene).says("--schema none").err()).doesNotContain("--registry");
    scene.run("b=2", "--schema", "none").commits();
    plainAmongEncoded(new Scene(FIRST_LOAD, folder)).says("--registry", "--schema none");
  }
}
