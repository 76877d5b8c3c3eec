package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import java.util.List;

/** The properties may show that the orders were meant to have a schema. */
final class PlainTextByMistake implements Guard.OfRun {
  @Override
  public void judge(RunFacts run, List<CheckedInput> inputs) {
    inputs.stream()
        .flatMap(input -> input.summary().requirements().values().stream())
        .flatMap(orders -> run.plainByDefault(orders).stream())
        .distinct()
        .forEach(run.job().schemas()::requirePlainTextAllowed);
  }
}
