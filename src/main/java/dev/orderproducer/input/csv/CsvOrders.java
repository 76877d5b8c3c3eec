package dev.orderproducer.input.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.orderproducer.input.ReadOptions;
import dev.orderproducer.input.text.RawLines;
import dev.orderproducer.input.text.TextFile;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.Place;
import dev.orderproducer.order.Row;
import dev.orderproducer.run.FailureException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes orders of the rows under one header, and stands for the row that it was last given. */
final class CsvOrders implements Row {
  private final TextFile file;
  private final CsvHeader header;
  private final String topic;
  private final List<Integer> columns;
  private final List<String> names;
  private final RowAsJson values;
  private final @Nullable RowAsJson keys;
  private CsvRow row = new CsvRow(0, 0, List.of());
  private final RawLines rawLines;

  CsvOrders(TextFile file, CsvHeader header, RawLines rawLines, ReadOptions options) {
    this.rawLines = rawLines;
    this.file = file;
    this.header = header;

    this.topic = options.topicOrDefault();
    this.columns = header.namedColumns();
    this.names = columns.stream().map(header.names()::get).toList();
    this.values = new RowAsJson(columns, names);
    this.keys =
        header.keyColumns().size() < 2
            ? null
            : new RowAsJson(header.keyColumns(), options.keyNames());
  }

  Order order(CsvRow row) throws BadOrderException {
    this.row = row;
    String problem = header.problemWith(row);
    byte[] value = problem == null ? values.write(row) : null;
    if (value == null) {
      throw new BadOrderException(
          requireNonNullElse(problem, Order.TOO_LARGE + " as JSON; shorten the row"));
    }
    return new Order(topic, key(), value);
  }

  private byte @Nullable [] key() {
    if (keys != null) {
      return keys.write(row);
    }
    return header.keyColumns().isEmpty()
        ? null
        : row.cell(header.keyColumns().get(0)).getBytes(UTF_8);
  }

  @Override
  public Place place() {
    return file.at(row.line());
  }

  @Override
  public String text() {
    return later().text();
  }

  /** The same row for a problem that is reported after the reader has gone on. */
  Row later() {
    Place place = place();
    long lastLine = row.lastLine();
    return new Row() {
      @Override
      public Place place() {
        return place;
      }

      @Override
      public String text() {
        try {
          return rawLines.between(place.line(), lastLine);
        } catch (IOException e) {
          throw new FailureException(place + ": cannot read it again (" + e.getMessage() + ").", e);
        }
      }
    };
  }

  @Override
  public Notation notation() {
    return header.separator() == ';' ? Notation.SEMICOLON_CELLS : Notation.CELLS;
  }

  @Override
  public JsonObject cells() {
    List<@Nullable Object> cells = new ArrayList<>(columns.size());
    for (int i = 0; i < columns.size(); i++) {
      cells.add(row.cell(columns.get(i)));
    }
    return new JsonObject(names, cells);
  }
}
