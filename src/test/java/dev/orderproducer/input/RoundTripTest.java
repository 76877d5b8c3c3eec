package dev.orderproducer.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.orderproducer.lifecycle.Notes;
import dev.orderproducer.order.Header;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderDecoder;
import dev.orderproducer.report.OrderPrinter;
import dev.orderproducer.testing.Ended;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class RoundTripTest {
  private static final Arbitrary<String> TEXT =
      Arbitraries.oneOf(
              Arbitraries.of(
                  ",", ";", "|", "\t", "\"", "\\", "\r", "\n", " ", "é", "😀", "\0", "\uFFFD",
                  "null", "0"),
              Arbitraries.strings().ofMaxLength(3))
          .list()
          .ofMaxSize(6)
          .map(parts -> String.join("", parts));

  private static final Arbitrary<byte[]> BYTES =
      Arbitraries.oneOf(
              Arbitraries.bytes().array(byte[].class).ofMaxSize(40),
              TEXT.map(text -> text.getBytes(UTF_8)))
          .injectNull(0.15);

  @Provide
  Arbitrary<List<Order>> orders() {
    Arbitrary<Header> header =
        Combinators.combine(Arbitraries.oneOf(Arbitraries.just("same"), TEXT), BYTES)
            .as(Header::new);
    return Combinators.combine(
            Arbitraries.just("orders"),
            BYTES,
            BYTES,
            header.list().ofMaxSize(4),
            Arbitraries.integers().greaterOrEqual(0),
            Arbitraries.longs().greaterOrEqual(0))
        .as(Order::new)
        .list()
        .ofMaxSize(20);
  }

  @Property(seed = "1", tries = 300)
  void anyOrdersSurviveEnvelopesOutAndIn(@ForAll("orders") List<Order> orders) {
    ByteArrayOutputStream dump = new ByteArrayOutputStream();
    OrderPrinter printer = new OrderPrinter(dump, true, OrderDecoder.NONE, problem -> {});
    orders.forEach(order -> printer.print(order, 5L));
    printer.flush();
    ReadOptions options =
        new ReadOptions(
            "orders",
            Format.ENVELOPE,
            UTF_8,
            null,
            List.of(),
            false,
            NoCsvFlags.OPTIONS,
            Set.of(ReadOptions.Preserved.values()),
            null,
            false);
    assertThat(read(dump.toByteArray(), options)).usingRecursiveComparison().isEqualTo(orders);
  }

  /** A header with the column "id", and rows with a key there. */
  @Provide
  Arbitrary<List<List<String>>> tables() {
    return Arbitraries.integers()
        .between(0, 4)
        .flatMap(width -> TEXT.list().ofSize(width).list().ofMinSize(1).ofMaxSize(15))
        .map(
            rows -> {
              List<List<String>> table = new ArrayList<>();
              for (List<String> cells : rows) {
                boolean header = table.isEmpty();
                List<String> row = new ArrayList<>(List.of(header ? "id" : "k" + table.size()));
                cells.forEach(cell -> row.add(header ? "c" + row.size() + cell : cell));
                table.add(row);
              }
              return table;
            });
  }

  @Provide
  Arbitrary<Character> separators() {
    return Arbitraries.of(',', ';', '\t', '|');
  }

  @Property(seed = "2", tries = 300)
  void anyTableWrittenAsCsvReadsBackEqual(
      @ForAll("tables") List<List<String>> table,
      @ForAll("separators") char separator,
      @ForAll LineDelimiter lineEnd)
      throws IOException {
    StringWriter text = new StringWriter();
    try (CsvWriter csv =
        CsvWriter.builder().fieldSeparator(separator).lineDelimiter(lineEnd).build(text)) {
      table.forEach(csv::writeRecord);
    }
    List<Order> orders =
        read(
            text.toString().getBytes(UTF_8),
            new ReadOptions(
                null,
                Format.CSV,
                UTF_8,
                null,
                List.of("id"),
                false,
                new CsvOptions(
                    null, '"', 0, List.of(), FooterOptions.NONE, false, NoCsvFlags.SHAPING),
                Set.of(),
                null,
                false));
    assertThat(orders).hasSize(table.size() - 1);
    for (int i = 0; i < orders.size(); i++) {
      JsonNode row = Ended.parse(new String(orders.get(i).value(), UTF_8));
      assertThat(row.fieldNames()).toIterable().containsExactlyElementsOf(table.get(0));
      assertThat(row).extracting(JsonNode::textValue).isEqualTo(table.get(i + 1));
    }
  }

  private static List<Order> read(byte[] input, ReadOptions options) {
    List<Order> orders = new ArrayList<>();
    try (FileOrders source =
        FileOrders.open(
            List.of("-"),
            options,
            FileEnd.ANY,
            () -> new ByteArrayInputStream(input),
            Notes.NONE)) {
      source.read((order, place) -> orders.add(order));
    }
    return orders;
  }
}
