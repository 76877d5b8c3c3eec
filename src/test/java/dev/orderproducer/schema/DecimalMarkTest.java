package dev.orderproducer.schema;

import static org.assertj.core.api.Assertions.assertThat;

import dev.orderproducer.order.Row;
import dev.orderproducer.schema.convert.ConversionException;
import dev.orderproducer.schema.convert.ConversionOptions;
import dev.orderproducer.schema.convert.Converter;
import dev.orderproducer.schema.convert.DecimalMark;
import dev.orderproducer.schema.convert.FieldType;
import dev.orderproducer.testing.Ended;
import dev.orderproducer.testing.Invoked;
import dev.orderproducer.testing.SchemaFiles;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.text.NumberFormat;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each number is read by the declared mark, or else by itself. */
class DecimalMarkTest {
  @TempDir Path folder;

  private Ended convert(String type, String format, String text, Object... flags)
      throws IOException {
    Path schema =
        new SchemaFiles(folder)
            .file(
                "n.avsc",
                "{'type':'record','name':'N','fields':[{'name':'id','type':'string'},{'name':'n','type':%s}]}"
                    .formatted(type));
    return Invoked.pipe(
        text,
        "-",
        "--format",
        format,
        "--key-field",
        "id",
        "--dry-run",
        "--schema",
        schema,
        "--rejects",
        folder.resolve("rejects.jsonl"),
        flags);
  }

  private Ended cell(String separator, String number, Object... flags) throws IOException {
    return convert(
        "'double'", "csv", "id%1$sn\na%1$s1\nb%1$s\"%2$s\"\n".formatted(separator, number), flags);
  }

  /** A refusal exits 2 although the run takes rejects. */
  private static String outcome(Ended run) {
    return run.exit() == 2
        ? "refused"
        : run.exits(0).lines().size() == 1
            ? "reject"
            : Ended.parse(run.lines().get(1).substring(2)).get("n").asText();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          19.90       | 19.9    | 19.9    | 19.9    | refused
          19,90       | refused | 19.9    | refused | 19.9
          1.500       | 1.5     | refused | 1.5     | 1500.0
          1,500       | refused | refused | 1500.0  | 1.5
          1.234,50    | refused | refused | refused | 1234.5
          -1,234.50   | refused | refused | -1234.5 | refused
          1'234       | refused | refused | 1234.0  | 1234.0
          0.500       | 0.5     | 0.5     | 0.5     | refused
          1 234.567,8 | reject  | reject  | reject  | reject
          1,23,456    | reject  | reject  | reject  | reject
          """)
  void eachSpellingHasOneOutcome(
      String number, String amongCommas, String elsewhere, String underPoint, String underComma)
      throws IOException {
    assertThat(outcome(cell(",", number))).isEqualTo(amongCommas);
    assertThat(
            outcome(
                convert(
                    "'double'",
                    "json",
                    "{\"id\":\"a\",\"n\":1}\n{\"id\":\"b\",\"n\":\"" + number + "\"}")))
        .isEqualTo(amongCommas);
    for (String separator : List.of(";", "\t", "|")) {
      assertThat(outcome(cell(separator, number))).isEqualTo(elsewhere);
      assertThat(outcome(cell(separator, number, "--decimal-mark", "point"))).isEqualTo(underPoint);
      assertThat(outcome(cell(separator, number, "--decimal-mark", "comma"))).isEqualTo(underComma);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"'int'", "['null','int']", "['null','int','boolean']"})
  void aRefusalShowsBothReadingsAndIsNoRejectInAUnionEither(String type) throws IOException {
    String table = "id,n\na,5\nb,2.000\n";

    convert(type, "csv", table)
        .exits(2)
        .says(
            "stdin:3: n: '2.000'",
            "--decimal-mark point if it is 2, or give --decimal-mark comma if it is 2000");
    assertThat(outcome(convert(type, "csv", table, "--decimal-mark", "point"))).isEqualTo("2");
    assertThat(outcome(convert(type, "csv", table, "--decimal-mark", "comma"))).isEqualTo("2000");
  }

  @Test
  void aJsonNumberIsNotTextEvenInAKey() throws IOException {
    String objects = "{\"id\":\"a\",\"n\":1}\n{\"id\":\"b\",\"n\":1.500}";
    Path key = new SchemaFiles(folder).file("key.avsc", "'double'");

    assertThat(outcome(convert("'double'", "json", objects, "--decimal-mark", "comma")))
        .isEqualTo("1.5");
    Invoked.pipe(
            objects,
            "-",
            "--format",
            "json",
            "--key-field",
            "n",
            "--key-schema",
            key,
            "--decimal-mark",
            "comma",
            "--dry-run")
        .exits(2)
        .says("may be a JSON number");
  }

  /** Java's own formats write the numbers, so the judge knows none of our rules. */
  @ParameterizedTest
  @CsvSource({"en-US, POINT", "de-CH, POINT", "de-DE, COMMA", "fr-FR, COMMA", "pl-PL, COMMA"})
  void randomDecimalsAreReadExactlyOrRefused(String locale, DecimalMark mark)
      throws ConversionException {
    Random random = new Random(locale.hashCode());
    NumberFormat format = NumberFormat.getInstance(Locale.forLanguageTag(locale));
    Converter declared =
        new Converter(
            new ConversionOptions(null, null, mark, ConversionOptions.UnknownFields.REFUSED, false),
            false);
    Converter undeclared = new Converter(ConversionOptions.NONE, false);
    int refused = 0;
    for (int i = 0; i < 5000; i++) {
      BigDecimal number =
          BigDecimal.valueOf(
              random.nextLong() % (long) Math.pow(10, 1 + random.nextInt(12)), random.nextInt(6));
      format.setGroupingUsed(random.nextBoolean());
      format.setMinimumFractionDigits(number.scale());
      format.setMaximumFractionDigits(number.scale());
      String text = format.format(number);
      for (Row.Notation notation : List.of(Row.Notation.CELLS, Row.Notation.NON_COMMA_CELLS)) {
        assertThat(declared.convert(FieldType.Decimal.ANY, text, notation))
            .as(text)
            .isEqualTo(number);
        boolean isTheOneException =
            notation == Row.Notation.CELLS
                && mark == DecimalMark.COMMA
                && text.matches("-?\\d+\\.\\d+");
        try {
          assertThat(undeclared.convert(FieldType.Decimal.ANY, text, notation))
              .as(text)
              .isEqualTo(isTheOneException ? number.movePointLeft(3) : number);
        } catch (ConversionException e) {
          assertThat(e).hasMessageContaining("--decimal-mark " + mark);
          refused++;
        }
      }
    }
    assertThat(refused).isBetween(1, 9000);
  }
}
