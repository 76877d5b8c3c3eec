package dev.orderproducer.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.problem.Advice;
import dev.orderproducer.problem.Complaint;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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

  @ParameterizedTest
  @EnumSource(LoadFlag.class)
  void aFlagThatIsChangedAddedOrLeftOutIsRefusedAsItsRoleSays(LoadFlag flag) {
    List<String> values = TWO_VALUES.getOrDefault(flag, List.of("1", "2"));
    Flags one = Flags.of(Map.of(flag.flag, List.of(values.get(0))));
    boolean shapesOrders = flag.role == LoadFlag.Role.KEY || flag.role == LoadFlag.Role.ROW;
    for (Terms.Kind kind : Terms.Kind.values()) {
      boolean isFree =
          kind == Terms.Kind.PLAIN
              || flag.role == LoadFlag.Role.OVERRIDE
              || (kind == Terms.Kind.ONE_INPUT && shapesOrders);
      assertThat(begun(kind, one).flagsChangedBy(terms(kind, one))).isEmpty();
      assertThat(begun(kind, one).flagsChangedBy(terms(kind, Flags.NONE)))
          .isEqualTo(isFree ? List.of() : List.of(flag));
      assertThat(begun(kind, Flags.NONE).flagsChangedBy(terms(kind, one)))
          .isEqualTo(isFree || flag.role == LoadFlag.Role.ADDITION ? List.of() : List.of(flag));
      Flags other = Flags.of(Map.of(flag.flag, List.of(values.get(1))));
      assertThat(begun(kind, one).flagsChangedBy(terms(kind, other)))
          .isEqualTo(isFree || other.equals(one) ? List.of() : List.of(flag));
    }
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
    Complaint complaint =
        new Complaint(
            "it is odd",
            Advice.flag("--skip-footer", "give --skip-footer 1")
                .or(Advice.flag("--skip-footer", "0", "give --skip-footer 0"))
                .or(Advice.flag("--drop-unknown", "give --drop-unknown")));
    assertThat(complaint.within(begun(Terms.Kind.ONE_INPUT, Flags.NONE).fixedFlags()))
        .isEqualTo(complaint);
    assertThat(complaint.within(begun(Terms.Kind.FEED, Flags.NONE).fixedFlags()))
        .hasToString(
            "it is odd; mend the file, since load load cannot change its --skip-footer, or give"
                + " --skip-footer 0, or give --drop-unknown");
    assertThat(
            complaint
                .within(begun(Terms.Kind.FEED, flags("--skip-footer=2")).fixedFlags())
                .toString())
        .doesNotContain("--skip-footer 0");
  }

  @Test
  void oneValueWithACommaDiffersFromTwoValues() {
    assertThat(
            begun(Terms.Kind.FEED, flags("--set=a=1,b=2"))
                .flagsChangedBy(terms(Terms.Kind.FEED, flags("--set=a=1 --set=b=2"))))
        .containsExactly(LoadFlag.SET);
  }
}
