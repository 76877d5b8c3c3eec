package dev.orderproducer.guard;

import static java.util.stream.Collectors.joining;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.check.MatchedInput;
import dev.orderproducer.ledger.LoadFlag;
import dev.orderproducer.ledger.OncePer;
import dev.orderproducer.ledger.Shape;
import dev.orderproducer.ledger.Terms;
import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.problem.Advice;
import dev.orderproducer.wording.Quoted;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Where a feed knows an order by its whole row, another set of columns makes every old row look
 * new.
 */
final class OtherColumns implements Guard.OfInput {
  private List<String> ofEarlierFile = List.of();

  @Override
  public void judge(RunFacts run, CheckedInput input) {
    List<String> own = input.keys().shape().map(Shape::columns).orElse(List.of());
    if (run.terms().oncePer().identity != OncePer.Identity.KEY_AND_VALUE || own.isEmpty()) {
      return;
    }
    List<String> usual =
        Stream.of(
                Stream.of(run.ledger().history().columns()),
                MatchedInput.shapesOfCommitted(run.inputs()).map(Shape::columns),
                Stream.of(ofEarlierFile, own))
            .flatMap(sets -> sets)
            .filter(columns -> !columns.isEmpty())
            .findFirst()
            .orElseThrow();
    // Values are compared without regard to the letter case of their outer names only.
    Comparator<String> names =
        run.flags().has(LoadFlag.GROUP_INTO)
            ? Comparator.naturalOrder()
            : String.CASE_INSENSITIVE_ORDER;
    List<String> added = missingIn(usual, own, names);
    List<String> removed = missingIn(own, usual, names);
    if (input.summary().toSend() > 0 && !(added.isEmpty() && removed.isEmpty())) {
      throw RefusalException.provisional(
          "It %s, unlike the feed's other files. Under --once-per order, every row that was sent before would look new."
              .formatted(difference(added, removed)),
          advice(added, removed, run.terms()));
    }
    ofEarlierFile = usual;
  }

  private static List<String> missingIn(
      List<String> set, List<String> columns, Comparator<String> names) {
    Set<String> known = new TreeSet<>(names);
    known.addAll(set);
    return columns.stream().filter(name -> !known.contains(name)).toList();
  }

  private static String difference(List<String> added, List<String> removed) {
    return Stream.of(
            added.isEmpty() ? "" : "has the columns " + Quoted.list(added),
            removed.isEmpty() ? "" : "lacks the columns " + Quoted.list(removed))
        .filter(part -> !part.isEmpty())
        .collect(joining(" and "));
  }

  private static Advice advice(List<String> added, List<String> removed, Terms terms) {
    String archiving = ", and archive the files that the feed has loaded.";
    if (removed.isEmpty()) {
      String flags =
          added.stream()
              .map(name -> "--rename " + Quoted.forShell(name + "="))
              .collect(joining(" "));
      return Advice.flag(
          LoadFlag.RENAME.flag, "Leave the new columns out with " + flags + archiving);
    }
    String pair =
        added.size() == 1 && removed.size() == 1
            ? Quoted.forShell(added.get(0) + "=" + removed.get(0))
            : "NEW=OLD";
    return (added.isEmpty()
            ? Advice.NONE
            : Advice.flag(
                LoadFlag.RENAME.flag,
                "If a column has only been renamed, give --rename " + pair + archiving))
        .then(
            "If a column is gone for good, the feed must start anew. "
                + Refusals.newLoadId(terms)
                + ".");
  }
}
