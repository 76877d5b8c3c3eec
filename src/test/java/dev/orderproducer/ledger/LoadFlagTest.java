package dev.orderproducer.ledger;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.order.WireFormat;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.FixedFlags;
import dev.orderproducer.testing.LetterLedger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The table of flags: what a load stores, and what it lets a later run change. */
class LoadFlagTest {
  private static final Map<LoadFlag, List<String>> TWO_VALUES =
      Map.of(
          LoadFlag.TRIM, List.of("true", "false"),
          LoadFlag.ENCODING, List.of("UTF-8", "latin1"),
          LoadFlag.TIME_ZONE, List.of("UTC", "Europe/Berlin"));

  /** Takes words such as --quote=none between spaces. */
  private static Flags flags(String typed) {
    Map<String, List<String>> values = new HashMap<>();
    for (String word : typed.isEmpty() ? new String[0] : typed.split(" (?=--)", -1)) {
      String[] parts = (word + (word.contains("=") ? "" : "=")).split("=", 2);
      values.computeIfAbsent(parts[0], name -> new ArrayList<>()).add(parts[1]);
    }
    return Flags.of(values);
  }

  private static Terms terms(Terms.Kind kind, Flags flags) {
    return new Terms(kind, OncePer.FILE, false, true, flags);
  }

  private static Ledger begun(Terms.Kind kind, Flags flags) {
    return Ledger.empty("load").under(terms(kind, flags));
  }

  private static Terms feed(OncePer choice, String flags) {
    return new Terms(Terms.Kind.FEED, choice, false, true, flags(flags));
  }

  private static List<LoadFlag> refused(Ledger ledger, Terms run) {
    return new FlagChanges(ledger, run).refused();
  }

  private static FixedFlags fixed(Terms.Kind kind, String flags) {
    return new FlagChanges(begun(kind, flags(flags)), terms(kind, flags(flags))).fixedFlags();
  }

  /** The columns are one input, and then a feed without --once-per and with each choice. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--topic --key-field --no-key --key-separator --trim --quote --encoding | may never never"
            + " never never never",
        "--set --null --group-into --columns --format --delimiter --skip-lines | may may may may"
            + " never never",
        "--rename | may may may may may never",
        "--date-format --time-zone --message --timestamp-field --preserve | never may may never"
            + " never never",
        "--footer --skip-footer --schema --key-schema | may may may may may may"
      })
  void eachCellOfTheTableHolds(String names, String cells) {
    List<Terms> runs =
        Stream.concat(
                Stream.of(terms(Terms.Kind.ONE_INPUT, Flags.NONE)),
                Stream.of(OncePer.UNSAID, OncePer.KEY, OncePer.CHANGE, OncePer.ORDER, OncePer.FILE)
                    .map(choice -> feed(choice, "")))
            .toList();
    for (String name : names.split(" ", -1)) {
      LoadFlag flag = LoadFlag.named(name).orElseThrow();
      List<Flags> ways =
          Stream.concat(
                  Stream.of(Flags.NONE),
                  TWO_VALUES.getOrDefault(flag, List.of("1", "2")).stream()
                      .map(value -> flags(name + "=" + value)))
              .distinct()
              .toList();
      for (Flags before : ways) {
        for (Flags after : ways) {
          assertThat(runs)
              .as("%s to %s", before, after)
              .map(
                  run ->
                      refused(
                          Ledger.empty("load").under(withFlags(run, before)),
                          withFlags(run, after)))
              .containsExactlyElementsOf(
                  Stream.of(cells.split(" "))
                      .map(
                          cell ->
                              cell.equals("may") || before.equals(after)
                                  ? List.<LoadFlag>of()
                                  : List.of(flag))
                      .toList());
        }
      }
    }
  }

  private static Terms withFlags(Terms run, Flags flags) {
    return new Terms(run.kind(), run.oncePer(), false, true, flags);
  }

  @ParameterizedTest
  @EnumSource(OncePer.class)
  void anyFeedMayGainDropUnknownButNotLoseItOrSetOtherKeys(OncePer choice) {
    String flags = "--key-field=shop --set=Shop=north";
    Ledger ledger = Ledger.empty("load").under(feed(choice, flags));
    assertThat(refused(ledger, feed(choice, flags + " --drop-unknown"))).isEmpty();
    assertThat(refused(ledger.under(feed(choice, flags + " --drop-unknown")), feed(choice, flags)))
        .containsExactly(LoadFlag.DROP_UNKNOWN);
    assertThat(refused(ledger, feed(choice, flags.replace("north", "south"))))
        .containsExactly(LoadFlag.SET);
  }

  @ParameterizedTest
  @EnumSource(OncePer.class)
  void anyFeedMayGainADecimalMarkAndThenKeepsItLikeAnyConversion(OncePer choice) {
    Terms comma = feed(choice, "--decimal-mark=comma");
    Ledger ledger = Ledger.empty("load").under(feed(choice, ""));

    assertThat(refused(ledger, comma)).isEmpty();
    assertThat(refused(ledger.under(comma), feed(choice, "--decimal-mark=point")).isEmpty())
        .isEqualTo(choice == OncePer.UNSAID || choice == OncePer.KEY);
  }

  @Test
  void aKeySchemaFixesTheConversionAndOrdersWithoutKeysFixAll() {
    Ledger plain = Ledger.empty("load").under(feed(OncePer.KEY, ""));
    Terms changed = feed(OncePer.KEY, "--null=x --time-zone=UTC");
    SchemaHistory typedKeys =
        new SchemaHistory(
            List.of(new SchemaUse("t", WireFormat.Part.KEY, true, null, null, 1, null, 0)));
    assertThat(
            refused(
                plain.with(plain.settings().after(new TreeMap<>(Map.of("t", "id")), typedKeys)),
                changed))
        .containsExactly(LoadFlag.TIME_ZONE);
    assertThat(refused(plain.with(new LetterLedger().loaded("a", "a", false).all()), changed))
        .containsExactly(LoadFlag.NULL, LoadFlag.TIME_ZONE);
  }

  @ParameterizedTest
  @CsvSource({
    "KEY, --null=x, ORDER FILE",
    "KEY, --time-zone=UTC, ''",
    "ORDER, --rename=a=b, FILE",
    "CHANGE, '', UNSAID KEY ORDER FILE"
  })
  void aChangeClosesTheChoicesThatCouldNotFollowIt(OncePer choice, String flags, String closed) {
    Ledger ledger = Ledger.empty("load").under(feed(OncePer.KEY, "")).under(feed(choice, flags));
    assertThat(ledger.history().closedChoices().stream().map(OncePer::name).collect(joining(" ")))
        .isEqualTo(closed);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--key-field=id --rename=a=b --time-zone=UTC --encoding=latin1 | --format=lines | []",
        "--key-field=id --quote=none | --key-field=id | [QUOTE]",
        "--key-field=id | --key-field=sku | [KEY_FIELD]",
        "--key-field=a --key-field=b | '' | [KEY_FIELD]",
        "--format=envelope | '' | [FORMAT]",
        "--topic=a | --topic=b | [TOPIC]"
      })
  void tombstonesNeedOnlyTheFeedsKeysAndStoreNoFlag(
      String ofTable, String ofTombstones, String expected) {
    Ledger ledger = Ledger.empty("load").under(feed(OncePer.CHANGE, ofTable));
    Terms deleting = feed(OncePer.CHANGE, (ofTombstones + " --tombstones").strip());
    assertThat(refused(ledger, deleting)).hasToString(expected);
    assertThat(ledger.under(deleting)).isEqualTo(ledger);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "--encoding=latin1 | --encoding=ISO-8859-1",
        "--format=CSV | --format=csv",
        "--quote=NONE | --quote=none",
        "--skip-footer=0 --skip-lines=00 | ''",
        "--columns=a, b --columns=c | --columns=a,b,c",
        "--rename=b=x --rename=a=y | --rename=a=y --rename=b=x",
        "--preserve=timestamp,partition | --preserve=partition --preserve=timestamp",
        "--delimiter=\t --no-key | --delimiter=\\t --no-key"
      })
  void twoSpellingsOfOneMeaningAreNoChange(String one, String other) {
    assertThat(flags(one)).isEqualTo(flags(other));
  }

  @Test
  void flagsArePrintedAsTheyAreTyped() {
    Flags flags =
        flags(
            "--quote=none --trim=false --key-field=a --key-field=order no --delimiter=\t --no-key");
    assertThat(
            flags.asTyped(
                List.of(
                    LoadFlag.QUOTE,
                    LoadFlag.TRIM,
                    LoadFlag.KEY_FIELD,
                    LoadFlag.DELIMITER,
                    LoadFlag.NO_KEY,
                    LoadFlag.SET)))
        .isEqualTo(
            "--quote none --no-trim --key-field a --key-field 'order no' --delimiter '\\t' --no-key"
                + " and no --set");
  }

  @Test
  void anOverrideStaysUntilAnotherIsGiven() {
    Ledger feed = begun(Terms.Kind.FEED, flags("--schema=none --key-schema=id:1"));
    assertThat(feed.under(terms(Terms.Kind.FEED, flags("--key-schema=id:2"))).settings().flags())
        .isEqualTo(flags("--schema=none --key-schema=id:2"));
  }

  @Test
  void aRemedyThatTheLoadWouldRefuseIsNotOffered() {
    Advice flags =
        Advice.flag("--skip-lines", "give --skip-lines 1")
            .or(Advice.flag("--quote", "none", "give --quote none"))
            .or(Advice.flag("--drop-unknown", "give --drop-unknown"));
    Complaint complaint = new Complaint("it is odd", flags);
    assertThat(complaint.within(fixed(Terms.Kind.ONE_INPUT, ""))).isEqualTo(complaint);
    assertThat(complaint.within(fixed(Terms.Kind.FEED, "")))
        .hasToString(
            "it is odd; mend the file, since load load cannot change its --skip-lines or --quote,"
                + " or give --drop-unknown");
    assertThat(
            complaint
                .advising(Advice.of("delete it").or(flags))
                .within(fixed(Terms.Kind.FEED, "--quote=none")))
        .hasToString(
            "it is odd; delete it, or give --quote none, or give --drop-unknown; load load cannot"
                + " change its --skip-lines");
  }

  @Test
  void oneValueWithACommaDiffersFromTwoValues() {
    assertThat(
            refused(
                begun(Terms.Kind.FEED, flags("--set=a=1,b=2")),
                terms(Terms.Kind.FEED, flags("--set=a=1 --set=b=2"))))
        .containsExactly(LoadFlag.SET);
  }
}
