package dev.orderproducer.guard;

import dev.orderproducer.check.CheckedInput;
import dev.orderproducer.guard.look.Question;
import dev.orderproducer.guard.look.TopicLook;
import dev.orderproducer.ledger.FlagChanges;
import dev.orderproducer.lifecycle.RefusalException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The guards of one run. */
public final class Guards {
  private final RunFacts run;
  private final List<Guard> guards = all();

  public Guards(RunFacts run) {
    this.run = run;
  }

  /** Every guard, in the sequence in which they are asked. Some remember a run's earlier inputs. */
  static List<Guard> all() {
    return List.of(
        new OtherKindOfLoad(),
        new ReplacedTopic(),
        new OtherEncoding(),
        new ClosedChoice(),
        new KeysNotStored(),
        new ChangedFlags(),
        new OtherPartitioner(),
        new UnexpectedCount(),
        new OtherOrders(),
        new MissingKey(),
        new RepeatedKey(),
        new OtherKeyTypes(),
        new OtherColumns(),
        new Overlap(),
        new LateOrder(),
        new ReturnedValue(),
        new TwoValues(),
        new MovedKeyColumn(),
        new DroppedFields(),
        new UnfitForCompaction(),
        new DumpSequence(),
        new IgnoredKeys(),
        new KeySerializer(),
        new PlainTextByMistake(),
        new PlainAmongEncoded(),
        new GlueFraming(),
        new StrayPartition(),
        new UnlikeKeys());
  }

  public void judgeLedger() {
    ask(Guard.OfLedger.class, guard -> guard.judge(run));
  }

  public void judge(CheckedInput input) {
    ask(Guard.OfInput.class, guard -> guard.judge(run, input));
  }

  public void judgeRun(List<CheckedInput> inputs) {
    ask(Guard.OfRun.class, guard -> guard.judge(run, inputs));
  }

  /** Starts to read the newest records of these inputs' topics in the background. */
  public TopicLook startLook(List<CheckedInput> inputs) {
    List<Question> questions =
        Questions.of(run, inputs).stream()
            .filter(question -> question.topic().exists())
            .filter(question -> ofType(Guard.OfTopic.class).anyMatch(guard -> guard.asks(question)))
            .toList();
    return TopicLook.start(
        run.cluster(),
        questions,
        inputs.stream().flatMap(input -> input.schemasUsed().uses().stream()).distinct().toList());
  }

  public void judgeTopics(TopicLook look) {
    look.await(
        (question, newest) ->
            ask(
                Guard.OfTopic.class,
                guard -> {
                  if (guard.asks(question)) {
                    guard.judge(question, newest);
                  }
                }));
  }

  private <T extends Guard> Stream<T> ofType(Class<T> type) {
    return guards.stream().filter(type::isInstance).map(type::cast);
  }

  private <T extends Guard> void ask(Class<T> type, Consumer<T> question) {
    try {
      ofType(type).forEach(question);
    } catch (RefusalException e) {
      RefusalException refusal = e.within(new FlagChanges(run.ledger(), run.terms()).fixedFlags());
      // A verbose run tells every problem when it is found, and lists none at the end.
      refusal.problems().forEach(problem -> run.cluster().notes().problem(problem.toString()));
      throw refusal;
    }
  }
}
