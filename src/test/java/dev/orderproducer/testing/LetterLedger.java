package dev.orderproducer.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.orderproducer.ledger.Checkpoint;
import dev.orderproducer.ledger.Checkpoints;
import dev.orderproducer.ledger.Coverage;
import dev.orderproducer.ledger.Entry;
import dev.orderproducer.ledger.Flags;
import dev.orderproducer.ledger.Ledger;
import dev.orderproducer.ledger.Match;
import dev.orderproducer.ledger.Matcher;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.SchemaHistory;
import dev.orderproducer.ledger.Tally;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.StopSignal;
import dev.orderproducer.order.BadOrderException;
import dev.orderproducer.order.Order;
import dev.orderproducer.order.OrderEncoder;
import dev.orderproducer.order.OrderSink;
import dev.orderproducer.order.OrderSource;
import dev.orderproducer.order.ReadingRules;
import dev.orderproducer.order.Row;
import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Place;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** A ledger and inputs in which letters stand for orders. It needs no broker and no file. */
public final class LetterLedger {
  private final List<Checkpoint> checkpoints = new ArrayList<>();

  private static Order order(String name) {
    return new Order("orders", name.getBytes(UTF_8), null);
  }

  /**
   * A row that ends in ! cannot be read, and one that ends in ? is an order that no schema takes.
   */
  public static OrderSource input(String path, String rows) {
    return new OrderSource() {
      @Override
      public void read(OrderSink sink) {
        for (String text : rows.split(" ", -1)) {
          Row row = new Row.Plain(new Place(path, 1), text);
          if (text.endsWith("!")) {
            sink.badOrder(row, new Complaint("bad"));
          } else if (!text.isEmpty()) {
            sink.order(order(text), row);
          }
        }
      }

      @Override
      public Optional<Path> path() {
        return Optional.of(Path.of(path));
      }

      @Override
      public String fileName() {
        return path;
      }
    };
  }

  /** Adds the checkpoint that a run of these rows would commit. */
  public LetterLedger loaded(String path, String rows, boolean withKeys) {
    return add(path, rows, withKeys, Checkpoint.State.STORED);
  }

  public LetterLedger planned(String path, String rows) {
    return add(path, rows, true, Checkpoint.State.PLANNED);
  }

  private LetterLedger add(String path, String rows, boolean withKeys, Checkpoint.State state) {
    Tally tally = new Tally(true);
    for (String row : rows.split(" ", -1)) {
      if (row.endsWith("!") || row.endsWith("?")) {
        tally.addReject();
      } else {
        tally.addNew(order(row));
      }
    }
    Coverage coverage = tally.foreseenCoverage();
    Entry entry =
        new Entry(checkpoints.size() + 1, path, path, List.of(tally.firstOrder()), 0, 0, null);
    checkpoints.add(
        new Checkpoint(
            "feed",
            entry.afterSending(coverage.orders(), withKeys),
            coverage,
            new TreeMap<>(Map.of("orders", "id")),
            SchemaHistory.PLAIN,
            ReadingRules.NEWEST,
            null,
            state));
    return this;
  }

  public List<Checkpoint> all() {
    return checkpoints;
  }

  public Checkpoints checkpoints(Terms.Kind kind, OrderSource input) {
    Terms terms = new Terms(kind, OncePer.FILE, false, true, Flags.NONE);
    return new Checkpoints(Ledger.empty("feed").under(terms).with(checkpoints), List.of(input));
  }

  public Match match(Terms.Kind kind, OrderSource input) {
    OrderEncoder schema =
        (order, row) -> {
          if (row.text().endsWith("?")) {
            throw new BadOrderException("it does not fit");
          }
          return order;
        };
    return Matcher.match(
        input, checkpoints(kind, input), (checkpoint, before) -> schema, new StopSignal());
  }
}
