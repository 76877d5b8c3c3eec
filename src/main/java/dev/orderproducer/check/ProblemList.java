package dev.orderproducer.check;

import dev.orderproducer.problem.Complaint;
import dev.orderproducer.problem.Problem;
import dev.orderproducer.wording.Count;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Counts the problems of one read, and keeps the first few. One that many rows share is listed
 * once.
 */
public final class ProblemList {
  public static final int LISTED = 10;

  private record Numbered(long number, Problem problem) {}

  private static final class Kind {
    final List<Numbered> first = new ArrayList<>();
    long count;

    /** Either every row has it, or so many do that the flag which it advises must be the cure. */
    boolean isShared(long rows) {
      return count > 1
          && (count == rows
              || (count > LISTED
                  && first.get(0).problem().complaint().advice().flags().findAny().isPresent()));
    }

    Numbered withCount() {
      Problem problem = first.get(0).problem();
      Complaint complaint = problem.complaint();
      return new Numbered(
          first.get(0).number(),
          new Problem(
              problem.place(),
              new Complaint(
                  complaint.cause() + " (the first of " + Count.of(count, "such order") + ")",
                  complaint.advice())));
    }
  }

  private final Map<String, Kind> kinds = new HashMap<>();
  private long count;

  void add(Problem problem) {
    String name = problem.complaint().kind();
    Kind kind =
        kinds.size() < LISTED ? kinds.computeIfAbsent(name, unused -> new Kind()) : kinds.get(name);
    if (kind != null && kind.count++ < LISTED) {
      kind.first.add(new Numbered(count, problem));
    }
    count++;
  }

  long count() {
    return count;
  }

  /** A problem that rows share counts as one. */
  long distinctCount(long rows) {
    return count
        - kinds.values().stream()
            .filter(kind -> kind.isShared(rows))
            .mapToLong(kind -> kind.count - 1)
            .sum();
  }

  List<Problem> listed(long rows) {
    return kinds.values().stream()
        .flatMap(kind -> kind.isShared(rows) ? Stream.of(kind.withCount()) : kind.first.stream())
        .sorted(Comparator.comparingLong(Numbered::number))
        .limit(LISTED)
        .map(Numbered::problem)
        .toList();
  }
}
