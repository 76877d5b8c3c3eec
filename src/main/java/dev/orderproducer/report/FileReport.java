package dev.orderproducer.report;

import dev.orderproducer.lifecycle.RefusalException;
import dev.orderproducer.plan.FilePlan;
import dev.orderproducer.publish.outcome.FileTotal;
import dev.orderproducer.publish.outcome.Totals;
import dev.orderproducer.wording.Count;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.Strings;

/** A line for each input that the user should hear of. */
final class FileReport {
  private static final int LONG_ADVICE = 200;

  private final Terminal terminal;
  private final boolean namesCopies;
  private final Set<String> advised = new HashSet<>();

  FileReport(Terminal terminal, boolean namesCopies) {
    this.terminal = terminal;
    this.namesCopies = namesCopies;
  }

  void print(Totals totals) {
    for (FileTotal total : totals.inputs()) {
      FilePlan file = total.planned();
      if (totals.isFeed()) {
        whatHappened(total).ifPresent(text -> terminal.note(file.file() + ": " + text + "."));
        file.refusal().ifPresent(refusal -> printRefusal(file, refusal));
      }
      if (file.waitingBytes() > 0 && file.refusal().isEmpty()) {
        terminal.note(
            file.file()
                + ": "
                + Count.of(file.waitingBytes(), "byte")
                + " after the last whole row will wait for the next run.");
      }
    }
  }

  private Optional<String> whatHappened(FileTotal total) {
    FilePlan file = total.planned();
    long toSend = file.input().toSend();
    if (file.waitsForRefusedFile()) {
      return Optional.of(
          "held back, because the topic is compacted and a file before it was refused");
    }
    if (total.committed() > 0) {
      return Optional.of(
          "committed "
              + (total.committed() < toSend ? total.committed() + " of " : "")
              + Count.of(toSend, "order"));
    }
    if (toSend > 0) {
      return Optional.of("has " + Count.of(toSend, "order") + " to send");
    }
    if (file.input().orders() == 0 && file.refusal().isEmpty()) {
      return Optional.of("has no orders");
    }
    return file.sameAs()
        .filter(other -> namesCopies)
        .map(
            other ->
                (total.pending() == 0 ? "already loaded as " : "has the same orders as ") + other);
  }

  /** Many files may be refused for one reason, whose long advice is given once. */
  private void printRefusal(FilePlan file, RefusalException refusal) {
    String why = Strings.CS.removeStart(String.valueOf(refusal.getMessage()), file.file() + ": ");
    boolean isNew = advised.add(why) || why.length() < LONG_ADVICE;
    terminal.error(
        refusal,
        file.file() + (isNew ? ": refused. " + why : ": refused, for the same reason as above."));
  }
}
