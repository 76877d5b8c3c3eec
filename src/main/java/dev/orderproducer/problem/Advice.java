package dev.orderproducer.problem;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The remedies for one problem. They become a text only when they are printed, so that those which
 * a load forbids can be dropped first.
 */
public record Advice(List<Choice> choices) {
  public static final Advice NONE = new Advice(List.of());

  /**
   * A remedy in its place in a message.
   *
   * @param link the words that join it to a remedy before it
   */
  public record Choice(String link, Remedy remedy) {}

  public static Advice of(String action) {
    return action.isEmpty() ? NONE : of(new Remedy.Action(action));
  }

  /** Advises another value for a flag. */
  public static Advice flag(String name, String text) {
    return of(new Remedy.Flag(name, Optional.empty(), text));
  }

  /** Advises one value for a flag. */
  public static Advice flag(String name, String value, String text) {
    return of(new Remedy.Flag(name, Optional.of(value), text));
  }

  private static Advice of(Remedy remedy) {
    return new Advice(List.of(new Choice("", remedy)));
  }

  public Advice or(Advice other) {
    return joined(", or ", other);
  }

  public Advice or(String action) {
    return or(of(action));
  }

  public Advice otherwise(Advice other) {
    return joined(", and otherwise ", other);
  }

  public Advice otherwise(String action) {
    return otherwise(of(action));
  }

  /** Adds remedies that are whole sentences. */
  public Advice then(Advice sentences) {
    return joined(" ", sentences);
  }

  public Advice then(String sentence) {
    return then(of(sentence));
  }

  public Advice joined(String link, Advice other) {
    List<Choice> all = new ArrayList<>(choices);
    for (Choice choice : other.choices) {
      all.add(all.size() == choices.size() ? new Choice(link, choice.remedy()) : choice);
    }
    return new Advice(all);
  }

  public Stream<Remedy.Flag> flags() {
    return choices.stream()
        .flatMap(
            choice ->
                choice.remedy() instanceof Remedy.Flag flag ? Stream.of(flag) : Stream.empty());
  }

  public Advice without(FixedFlags fixed) {
    return new Advice(
        choices.stream()
            .filter(choice -> !(choice.remedy() instanceof Remedy.Flag flag && fixed.forbid(flag)))
            .toList());
  }

  public boolean isEmpty() {
    return choices.isEmpty();
  }

  @Override
  public String toString() {
    StringBuilder text = new StringBuilder();
    choices.forEach(
        choice -> text.append(text.isEmpty() ? "" : choice.link()).append(choice.remedy().text()));
    return text.toString();
  }
}
