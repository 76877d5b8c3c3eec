package dev.orderproducer.schema.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.orderproducer.json.Json;
import dev.orderproducer.json.JsonObject;
import dev.orderproducer.order.Row;
import dev.orderproducer.schema.convert.FieldType.Chosen;
import dev.orderproducer.schema.convert.FieldType.Simple;
import dev.orderproducer.schema.convert.FieldType.Union;
import dev.orderproducer.wording.Quoted;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the one branch of a union that fits every field of a value. */
final class Unions {
  /** How one choice ended. */
  private record Choice(
      @Nullable Chosen chosen, @Nullable ConversionException failure, List<String> dropped) {}

  private record Question(Union union, Converter.Leeway leeway) {}

  private final Converter converter;

  /** Without it, unions inside each other would try an order's parts exponentially often. */
  private IdentityHashMap<Object, Map<Question, Choice>> known = new IdentityHashMap<>();

  Unions(Converter converter) {
    this.converter = converter;
  }

  void forget() {
    if (!known.isEmpty()) {
      known = new IdentityHashMap<>();
    }
  }

  Object choose(Union union, @Nullable Object input, Row.Notation notation, Converter.Leeway leeway)
      throws ConversionException {
    List<FieldType> branches = union.branches();
    int nullBranch = branches.indexOf(Simple.NULL);
    boolean isCell = input instanceof String && Converter.isCells(notation);
    if (input == null
        || (isCell
            && input instanceof String text
            && Converter.isNullWord(text.strip())
            && branches.stream().noneMatch(branch -> Converter.takesAsText(branch, text)))) {
      if (nullBranch < 0) {
        throw new ConversionException("it is null, which the schema does not allow");
      }
      return new Chosen(nullBranch, null);
    }
    if (branches.size() == 2 && nullBranch >= 0 && wrapped(union, input, notation) < 0) {
      return new Chosen(
          1 - nullBranch, converter.convert(branches.get(1 - nullBranch), input, notation, leeway));
    }
    if (converter.keepsJsonTypes() && !Converter.isCells(notation)) {
      // The bytes are the same in any branch, and the validator says whether one fits.
      return converter.verbatim(input);
    }
    if (isCell && input instanceof String text && text.startsWith("{") && isWrapping(union, text)) {
      return choose(union, Converter.parse(text.getBytes(UTF_8)), Row.Notation.JSON, leeway);
    }
    Choice choice =
        input instanceof JsonObject || input instanceof List
            ? remembered(union, input, notation, leeway)
            : search(union, input, notation, leeway);
    if (choice.chosen() == null) {
      throw requireNonNull(choice.failure());
    }
    converter.dropped.addAll(choice.dropped());
    return choice.chosen();
  }

  private static boolean isWrapping(Union union, String cell) {
    try {
      return wrapped(union, Json.parse(cell.getBytes(UTF_8)), Row.Notation.JSON) >= 0;
    } catch (IOException e) {
      return false;
    }
  }

  /** The branch that an object of one field names, as in {"string":"hi"}, or -1. */
  private static int wrapped(Union union, @Nullable Object input, Row.Notation notation) {
    if (!(input instanceof JsonObject object)
        || object.size() != 1
        || Converter.isCells(notation)) {
      return -1;
    }
    int exact = union.names().indexOf(object.name(0));
    List<String> alike =
        union.names().stream().filter(name -> name.endsWith("." + object.name(0))).toList();
    return exact < 0 && alike.size() == 1 ? union.names().indexOf(alike.get(0)) : exact;
  }

  private Choice remembered(
      Union union, Object input, Row.Notation notation, Converter.Leeway leeway) {
    Question question = new Question(union, leeway);
    Map<Question, Choice> answers = known.computeIfAbsent(input, unused -> new HashMap<>());
    Choice choice = answers.get(question);
    if (choice == null) {
      choice = search(union, input, notation, leeway);
      answers.put(question, choice);
    }
    return choice;
  }

  private Choice search(Union union, Object input, Row.Notation notation, Converter.Leeway most) {
    List<Choice> misfits = new ArrayList<>();
    for (Converter.Leeway leeway : EnumSet.range(Converter.Leeway.NONE, most)) {
      List<Choice> tried = new ArrayList<>();
      int named = wrapped(union, input, notation);
      if (named >= 0) {
        tried.add(attempt(union, named, ((JsonObject) input).value(0), notation, leeway));
      }
      for (int branch = 0; branch < union.branches().size(); branch++) {
        FieldType type = union.branches().get(branch);
        if (type != Simple.NULL && (named < 0 || Converter.hasParts(type))) {
          tried.add(attempt(union, branch, input, notation, leeway));
        }
      }
      List<Choice> fits = tried.stream().filter(choice -> choice.chosen() != null).toList();
      if (!fits.isEmpty()) {
        return fits.size() == 1 || areAlike(union, fits) ? fits.get(0) : tie(union, fits);
      }
      misfits = tried;
    }
    if (misfits.size() == 1) {
      return misfits.get(0);
    }
    String reasons =
        misfits.stream()
            .map(choice -> String.valueOf(requireNonNull(choice.failure()).getMessage()))
            .map(reason -> reason.length() > 200 ? reason.substring(0, 200) + "..." : reason)
            .distinct()
            .limit(4)
            .collect(joining("; or "));
    return new Choice(
        null,
        new ConversionException("it fits no branch of the union (" + reasons + ")"),
        List.of());
  }

  private Choice attempt(
      Union union,
      int branch,
      @Nullable Object input,
      Row.Notation notation,
      Converter.Leeway leeway) {
    int before = converter.dropped.size();
    try {
      Object value = converter.convert(union.branches().get(branch), input, notation, leeway);
      return new Choice(
          new Chosen(branch, value),
          null,
          List.copyOf(converter.dropped.subList(before, converter.dropped.size())));
    } catch (ConversionException e) {
      return new Choice(null, e, List.of());
    } finally {
      converter.dropped.subList(before, converter.dropped.size()).clear();
    }
  }

  /** Where JSON is what is sent, branches that give the same JSON are no tie. */
  private boolean areAlike(Union union, List<Choice> fits) {
    return converter.keepsJsonTypes()
        && fits.stream()
                .map(
                    choice ->
                        new String(Json.toBytes(new PlainJson().of(union, choice.chosen())), UTF_8))
                .distinct()
                .count()
            == 1;
  }

  private static Choice tie(Union union, List<Choice> fits) {
    List<Integer> branches =
        fits.stream().map(choice -> requireNonNull(choice.chosen()).branch()).toList();
    String message =
        union.names().isEmpty()
            ? "it can be read as "
                + branches.stream()
                    .map(branch -> Scalars.describe(union.branches().get(branch)))
                    .collect(joining(" or as "))
                + "; give the orders as JSON, which tells them apart"
            : "it fits the branches "
                + Quoted.list(branches.stream().map(union.names()::get).toList())
                + " alike; wrap it in the right one's name, as {\"NAME\": ...}, or name a whole"
                + " order's record with --message";
    return new Choice(null, new ConversionException(message), List.of());
  }
}
